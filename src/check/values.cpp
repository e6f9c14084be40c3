#include <algorithm>
#include <utility>

#include "check/explain.hpp"
#include "syntax/number.hpp"

namespace woad::check {
namespace {

using ir::ValueKind;
using Component = ir::Pattern::Component;

bool can_evaluate(Op op) { return ir::info(op).has(ir::kConst) || ir::is_structural(op); }

// WGSL "const Expressions": what is not evaluated has no errors of evaluation, but must still have a type.
Operand evaluation_failed(Checker& c, ExprId at, TypeId type) {
  if (c.evaluator.is_exhausted()) {
    return std::exchange(c.is_exhaustion_reported, true) ? Report()
                                                         : c.error(at, Code::kPastLimit, "{}", c.evaluator.error());
  }
  if (c.is_unevaluated) return constant(c, at, c.module.constants.zero(c.module.types, type));
  const Report report = c.error(at, Code::kConstEvaluation, "{}", c.evaluator.error());
  const bool is_literal = c.tree[c.tree[at].token].kind == TokenKind::kInteger;
  if (!report.is_kept() || !is_literal || type != TypeId::kI32) return report;
  const auto literal = syntax::parse_integer(c.text(c.tree[at].token));
  return literal && literal->value <= UINT32_MAX ? wrap(c, report, at, "", "u", "make it a `u32`", false) : report;
}

// The abstract type `type` with another component type.
TypeId with_scalar(Checker& c, TypeId type, Scalar scalar) {
  if (ir::is_basic(type)) return ir::with_scalar(type, scalar);
  const TypeId first = with_scalar(c, c.module.types.part(type, 0), scalar);
  if (c[type].kind == TypeKind::kArray) return c.module.types.array(first, ir::Extent::fixed(c[type].count));
  const bool is_frexp = ir::is_integer(ir::scalar_of(c.module.types.part(type, 1)));
  return result_struct(c, is_frexp ? Component::kFrexpResult : Component::kModfResult, first);
}

}  // namespace

Operand apply(Checker& c, ExprId at, Op op, TypeId type, std::span<const Operand> operands, uint32_t detail) {
  ValueKind earliest = can_evaluate(op) ? ValueKind::kConstant : ValueKind::kInst;
  for (const Operand& operand : operands) earliest = std::min(earliest, ir::kind_of(operand.value));

  if (earliest == ValueKind::kConstant || op == Op::kIndex || ir::info(op).has(ir::kChecksOperands)) {
    ScratchList<ir::ConstId> known(c.constant_stack);
    for (const Operand& operand : operands) known.add(ir::as_constant(operand.value));
    const eval::Operation operation = {op, type, detail, known.items()};
    if (earliest == ValueKind::kConstant) {
      const ir::ConstId result = c.evaluator.evaluate(operation);
      return result != ir::ConstId::kNone ? Operand{ir::make_value(result), type, at} : evaluation_failed(c, at, type);
    }
    if (!c.evaluator.check_operands(operation, operands[0].type) && !c.is_unevaluated) {
      return evaluation_failed(c, at, type);
    }
  }

  const ValueKind kind = earliest == ValueKind::kOverride ? earliest : ValueKind::kInst;
  ir::Code& code = kind == ValueKind::kOverride ? c.module.override_code : c.module.code;
  ValueId* next = code.add_blank(op, type, operands.size(), detail, c.position(at));
  for (const Operand& operand : operands) *next++ = operand.value;
  return {ir::make_value(kind, size32(code.insts) - 1), type, at};
}

// WGSL "Conversion Rank".
bool converts_automatically(Checker& c, TypeId from, TypeId to) {
  if (from == to) return true;
  const Scalar scalar = c[to].scalar;
  return c[from].has(ir::kAbstract) && (ir::conversions_of(c[from].scalar) & ir::only(scalar)) != 0 &&
         with_scalar(c, from, scalar) == to;
}

Operand convert_abstract(Checker& c, Operand operand, TypeId type, ExprId written) {
  if (!operand.ok() || type == TypeId::kError) return {};
  if (!converts_automatically(c, operand.type, type)) return report_mismatch(c, operand, type, written);
  const ir::ConstId result = c.evaluator.convert(ir::as_constant(operand.value), type);
  if (result == ir::ConstId::kNone) return evaluation_failed(c, operand.expr, type);
  const Operand converted = {ir::make_value(result), type, operand.expr};
  if (c.records != nullptr) record_conversion(c, operand, converted);
  return converted;
}

TypeId concretization(Checker& c, TypeId type) {
  if (!c[type].has(ir::kAbstract)) return type;
  return with_scalar(c, type, ir::preferred(ir::conversions_of(c[type].scalar) & ~ir::kAbstracts));
}

Operand require_integer(Checker& c, Operand operand, std::string_view what) {
  if (!operand.ok() || operand.type == TypeId::kU32) return operand;
  if (operand.type == TypeId::kI32 || operand.type == TypeId::kAbstractInt) return convert(c, operand, TypeId::kI32);
  const Report report =
      c.error(operand.expr, Code::kNotInteger, "{} must be `i32` or `u32`, not {}", what, quote(c, operand));
  return ir::is_scalar(operand.type) ? advise_on_conversion(c, report, operand, TypeId::kI32) : report;
}

Report report_too_late(Checker& c, const Operand& operand, ValueKind latest, std::string_view what) {
  const Report report = c.error(operand.expr, Code::kNotConstant, "{} must be {}", what,
                                latest == ValueKind::kConstant ? "a constant" : "made of constants and overrides");
  if (!report.is_kept()) return report;
  // The ids before an expression are its operands, back to where its text begins.
  const uint32_t begin = c.span(operand.expr).begin;
  ExprId culprit = ExprId::kNone;
  for (uint32_t id = raw(operand.expr); id != kNoIndex && c.position(ExprId{id}) >= begin; --id) {
    const DeclId decl = c.resolution.targets[ExprId{id}];
    if (decl == DeclId::kNone) continue;
    const ValueId value = c.entities[decl].value;
    if (c.tree[decl].kind == DeclKind::kFunction || ir::kind_of(value) < latest) culprit = ExprId{id};
  }
  if (culprit == ExprId::kNone) return report;
  const Decl& decl = c.tree[c.resolution.targets[culprit]];
  const std::string_view why =
      decl.kind == DeclKind::kFunction   ? "is a function of the module, which runs only with the shader"
      : decl.kind == DeclKind::kOverride ? "is an `override`, whose value the host sets later"
      : decl.kind == DeclKind::kLet      ? "is a `let`, which is computed as the shader runs, unlike a `const`"
                                         : "has no value until the shader runs";
  return report.note(c.span(decl.name), "`{}` {}", c.text(decl.name), why);
}

Operand require_early(Checker& c, Operand operand, ValueKind latest, std::string_view what) {
  return !operand.ok() || ir::kind_of(operand.value) >= latest ? operand : report_too_late(c, operand, latest, what);
}

TypeId result_struct(Checker& c, Component which, TypeId first_member) {
  return c.result_structs.memoize(pair_key(which, first_member), [&] {
    const auto make = [&](std::string_view name, std::string_view first, std::string_view second,
                          TypeId second_member) {
      Names& names = c.module.names;
      std::array<ir::Member, 2> members = {
          {{names.intern(first), first_member}, {names.intern(second), second_member}}};
      return c.module.types.add_struct(names.intern(name), members);
    };
    if (which == Component::kModfResult) return make("__modf_result", "fract", "whole", first_member);
    if (which == Component::kExchangeResult) {
      return make("__atomic_compare_exchange_result", "old_value", "exchanged", TypeId::kBool);
    }
    const Scalar exponent = ir::is_abstract(ir::scalar_of(first_member)) ? Scalar::kAbstractInt : Scalar::kI32;
    return make("__frexp_result", "fract", "exp", ir::with_scalar(first_member, exponent));
  });
}

}  // namespace woad::check
