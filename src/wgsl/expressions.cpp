// Expressions, with no more parentheses than WGSL or a reader needs.
#include "base/format.hpp"
#include "wgsl/printer.hpp"

namespace woad::wgsl {
namespace {

constexpr std::string_view kComponents = "xyzw";

Binds binds_of(Op op) {
  if (ir::is_comparison(op)) return Binds::kComparison;
  if (op == Op::kAdd || op == Op::kSubtract) return Binds::kSum;
  return op >= Op::kMultiply && op <= Op::kRemainder ? Binds::kProduct : Binds::kAny;
}

Op short_circuit(Op op, TypeId type) {
  if (type != TypeId::kBool) return op;
  return op == Op::kAnd ? Op::kLogicalAnd : op == Op::kOr ? Op::kLogicalOr : op;
}

}  // namespace

// An override without a name stands for its initializer.
ValueId Printer::resolve(ValueId value) const {
  while (ir::kind_of(value) == ir::ValueKind::kOverride && override_names_[ir::index_of(value)].empty() &&
         work_.override_code[value].op == Op::kOverride) {
    value = module_.overrides[ir::OverrideId{work_.override_code[value].detail}].initializer;
  }
  return value;
}

Printer::Operation Printer::inlined(ValueId value) const {
  if (!ir::is_inst(value)) value = resolve(value);
  const uint32_t at = ir::index_of(value);
  if (ir::is_inst(value)) {
    return plan_.notes[at].placement == Plan::Placement::kInline ? operation_of(code_, code_[value]) : Operation{};
  }
  const bool is_inline = ir::kind_of(value) == ir::ValueKind::kOverride && override_names_[at].empty();
  return is_inline ? operation_of(work_.override_code, work_.override_code[value]) : Operation{};
}

void Printer::expression(ValueId value, Binds context) {
  if (ir::is_constant(value)) return constant(ir::as_constant(value), context);
  if (ir::is_pointer(work_.type_of(value)) && !code_.is(value, Op::kParameter)) {
    out_ << '&';
    return reference(value, Binds::kPostfix);
  }
  if (const Operation operation = inlined(value); operation.op != Op::kNothing) return expression(operation, context);
  out_ << (ir::is_inst(value) ? locals_[ir::index_of(value)] : override_names_[ir::index_of(resolve(value))]);
}

void Printer::reference(ValueId pointer, Binds context) {
  if (!ir::is_inst(pointer)) return void(out_ << global_names_[ir::as_global(pointer)]);
  const Inst& inst = code_[pointer];
  const std::string_view name = locals_[ir::index_of(pointer)];
  if (inst.op == Op::kParameter) return parenthesize(Binds::kUnary, context, [&] { out_ << '*' << name; });
  is_variable(inst.op) ? void(out_ << name) : part(operation_of(code_, inst));
}

// Of a value, or of what a pointer points to.
void Printer::part(const Operation& operation) {
  const TypeId base = work_.type_of(operation.operands[0]);
  const TypeId whole = ir::store_type(base);
  ir::is_pointer(base) ? reference(operation.operands[0], Binds::kPostfix)
                       : expression(operation.operands[0], Binds::kPostfix);
  if (operation.op == Op::kIndex && !ir::is_constant(operation.operands[1])) {
    // Either sign will do.
    const Operation index = inlined(operation.operands[1]);
    const bool is_recast = index.op == Op::kConvert && ir::is_integer(ir::scalar_of(work_.type_of(index.operands[0])));
    out_ << '[';
    expression(is_recast ? index.operands[0] : operation.operands[1]);
    return void(out_ << ']');
  }
  const int64_t index = operation.op == Op::kIndex ? work_.constants.as_integer(ir::as_constant(operation.operands[1]))
                                                   : operation.detail;
  if (ir::is_vector(whole)) {
    out_ << '.';
    for (uint32_t i = 0; i < ir::rows_of(ir::store_type(operation.type)); ++i) {
      out_ << kComponents[ir::swizzle_component(static_cast<uint32_t>(index), i)];
    }
  } else if (work_.types[whole].kind == TypeKind::kStruct) {
    type(whole);
    out_ << '.' << member_names_[first_members_[raw(whole)] + operation.detail];
  } else {
    out_ << '[' << index << (index > INT32_MAX ? "u]" : "]");
  }
}

// `f(a < b, c > d)` would have a template list.
void Printer::arguments(std::span<const ValueId> values) {
  out_ << '(';
  for (size_t i = 0; i < values.size(); ++i) {
    if (i != 0) out_ << ", ";
    const bool may_open_list = i + 1 < values.size() && work_.types[work_.type_of(values[i])].has(ir::kHasBool);
    expression(values[i], may_open_list ? Binds::kSum : Binds::kAny);
  }
  out_ << ')';
}

void Printer::expression(const Operation& operation, Binds context) {
  switch (operation.op) {
    case Op::kLoad: return reference(operation.operands[0], context);
    case Op::kLet: return expression(operation.operands[0], context);
    case Op::kIndex:
    case Op::kMember:
    case Op::kSwizzle: return part(operation);
    case Op::kNot: return negated(operation.operands[0], context);
    case Op::kNegate:
    case Op::kComplement:
      return parenthesize(Binds::kUnary, context, [&] {
        out_ << ir::info(operation.op).name;
        expression(operation.operands[0], Binds::kPostfix);
      });
    case Op::kConstruct:
    case Op::kConvert: out_ << type(operation.type); break;
    case Op::kBitcast: out_ << "bitcast<" << type(operation.type) << '>'; break;
    case Op::kCall: out_ << function_names_[ir::FunctionId{operation.detail}]; break;
    default:
      if (ir::is_operator(operation.op)) return infix(operation, context);
      out_ << ir::info(operation.op).name;
  }
  arguments(operation.operands);
}

// A mask reads best in hexadecimal.
void Printer::operand_of(Op op, ValueId value, Binds context) {
  constexpr int64_t kLeastMask = 0x40;
  const TypeId type = op >= Op::kAnd && op <= Op::kXor && ir::is_constant(value) ? work_.type_of(value) : TypeId::kVoid;
  const int64_t bits =
      type == TypeId::kU32 || type == TypeId::kI32 ? work_.constants.as_integer(ir::as_constant(value)) : 0;
  if (bits < kLeastMask) return expression(value, context);
  out_ << woad::format("{:#x}{}", bits, type == TypeId::kU32 ? "u" : "");
}

void Printer::infix(const Operation& operation, Binds context) {
  const Op op = short_circuit(operation.op, operation.type);
  const Binds own = binds_of(op);
  const bool is_logical = op == Op::kLogicalAnd || op == Op::kLogicalOr;
  const Binds tighter = own != Binds::kAny || is_logical ? static_cast<Binds>(raw(own) + 1) : Binds::kUnary;
  const auto is_chained = [&](ValueId operand) {
    const Operation inner = inlined(operand);
    return short_circuit(inner.op, inner.type) == op && (is_logical || (op >= Op::kAnd && op <= Op::kXor));
  };
  parenthesize(own, context, [&] {
    operand_of(op, operation.operands[0], own >= Binds::kSum || is_chained(operation.operands[0]) ? own : tighter);
    out_ << ' ' << ir::info(op).name << ' ';
    operand_of(op, operation.operands[1], is_logical && is_chained(operation.operands[1]) ? own : tighter);
  });
}

// An ordering of floats has no opposite, for NaN's sake.
void Printer::negated(ValueId condition, Binds context) {
  constexpr std::array kOpposites = {Op::kNotEqual, Op::kEqual,     Op::kGreaterEqual,
                                     Op::kGreater,  Op::kLessEqual, Op::kLess};
  if (ir::is_constant(condition)) {
    return void(out_ << (work_.constants.as_bool(ir::as_constant(condition)) ? "false" : "true"));
  }
  Operation inner = inlined(condition);
  if (inner.op == Op::kNot) return expression(inner.operands[0], context);
  if (ir::is_comparison(inner.op) &&
      !(ir::is_ordering(inner.op) && ir::is_float(ir::scalar_of(work_.type_of(inner.operands[0]))))) {
    inner.op = kOpposites[raw(inner.op) - raw(Op::kEqual)];
    return infix(inner, context);
  }
  parenthesize(Binds::kUnary, context, [&] {
    out_ << '!';
    expression(condition, Binds::kPostfix);
  });
}

// Of two that are printed in one statement: whether they read the same, and one may stand for both.
bool Printer::is_same(ValueId a, ValueId b) const {
  if (a == b) return true;
  if (!ir::is_inst(a) || !ir::is_inst(b) || plan_.notes[ir::index_of(a)].conduct.is_ordered()) return false;
  const Operation first = inlined(a);
  const Operation second = inlined(b);
  return first.op != Op::kNothing && first.op == second.op && first.type == second.type &&
         first.detail == second.detail &&
         std::ranges::equal(first.operands, second.operands, [&](ValueId x, ValueId y) { return is_same(x, y); });
}

// Without its `;`.
void Printer::assignment(ValueId pointer, ValueId value) {
  reference(pointer, Binds::kAny);
  const Operation change = inlined(value);
  const bool is_arithmetic = change.op >= Op::kAdd && change.op <= Op::kShiftRight && change.type != TypeId::kBool;
  const Operation old = is_arithmetic ? inlined(change.operands[0]) : Operation{};
  if (old.op != Op::kLoad || !is_same(old.operands[0], pointer)) {
    out_ << " = ";
    return expression(value);
  }
  const ConstId step = ir::as_constant(change.operands[1]);
  if ((change.type == TypeId::kI32 || change.type == TypeId::kU32) && change.op <= Op::kSubtract &&
      step != ConstId::kNone && work_.constants.as_integer(step) == 1) {
    return void(out_ << (change.op == Op::kAdd ? "++" : "--"));
  }
  out_ << ' ' << ir::info(change.op).name << "= ";
  operand_of(change.op, change.operands[1], Binds::kAny);
}

}  // namespace woad::wgsl
