#include "lower/overrides.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "base/wording.hpp"

namespace woad::lower {
namespace {

using ir::ConstId;
using ir::Op;
using ir::TypeId;
using ir::ValueId;

std::string spell_overrides(const ir::Module& module) {
  if (module.overrides.empty()) return "the module has no overrides";
  std::vector<std::string> items;
  for (const ir::Override& item : module.overrides) {
    items.push_back(
        woad::format("`{}`{}", module.names[item.name], item.id == kNoIndex ? "" : woad::format(" (@id {})", item.id)));
  }
  return "the module's overrides are " + spell_list(items);
}

}  // namespace

Overrides::Overrides(const ir::Module& source, ir::Module& out, Pipeline& pipeline, Diagnostics& diagnostics)
    : source_(source),
      out_(out),
      values_(pipeline.override_values),
      leaves_open_(pipeline.leaves_open),
      diagnostics_(diagnostics),
      evaluator_(out) {}

// WebGPU "to WGSL type": integers as Web IDL's [EnforceRange], and floats by way of its `float`.
ConstId Overrides::convert(const ir::Override& target, double value) {
  const TypeId type = target.type;
  ConstId result = ConstId::kNone;
  if (type == TypeId::kBool) {
    if (std::isfinite(value)) result = out_.constants.boolean(value != 0);
  } else if (ir::is_integer(ir::scalar_of(type))) {
    if (std::fabs(value) < 0x1p40) {
      result = evaluator_.convert(out_.constants.integer(TypeId::kAbstractInt, static_cast<int64_t>(value)), type);
    }
  } else if (std::fabs(value) < 0x1.ffffffp127) {
    const auto single = static_cast<float>(std::clamp<double>(value, -FLT_MAX, FLT_MAX));
    result = evaluator_.convert(out_.constants.floating(TypeId::kF32, single), type);
  }
  if (result == ConstId::kNone) {
    diagnostics_.error(source_.span(target), Code::kBadOverrideValue,
                       "{} is out of the range of `{}`, the type of the override `{}`", value, source_.spell(type),
                       source_.names[target.name]);
  }
  return result;
}

void Overrides::supply(const Directory& directory, std::span<const Override> given) {
  for (const Override& item : given) {
    if (const auto id = directory.find_override(item.key)) {
      const ConstId value = convert(source_.overrides[*id], item.value);
      if (value != ConstId::kNone) given_[raw(*id)] = ir::make_value(value);
    } else if (!diagnostics_.is_full()) {
      ClosestName closest(item.key);
      for (const ir::Override& other : source_.overrides) closest.consider(source_.names[other.name]);
      const Report report = diagnostics_.error({}, Code::kUnknownOverride, "there is no override `{}`", item.key);
      report.note({}, "{}", spell_overrides(source_));
      if (!closest.best().empty()) report.help("did you mean `{}`?", closest.best());
    }
  }
}

ConstId Overrides::known(ValueId value) const {
  if (ir::kind_of(value) != ir::ValueKind::kOverride) return ir::as_constant(value);
  return values_.find(ir::index_of(value)).value_or(ConstId::kNone);
}

bool Overrides::is_pending(ValueId value) const {
  return ir::kind_of(value) == ir::ValueKind::kOverride && !values_.find(ir::index_of(value));
}

// An initializer that the host replaces is not evaluated, nor the right of `&&` or `||` when the left decides.
std::span<const ValueId> Overrides::needed_operands(const ir::Inst& inst) {
  if (inst.op == Op::kOverride) {
    const ValueId& value =
        given_.find(inst.detail) ? given_[inst.detail] : source_.overrides[ir::OverrideId{inst.detail}].initializer;
    return {&value, value != ValueId::kNone ? 1U : 0U};
  }
  const auto operands = source_.override_code.operands(inst);
  if (inst.op != Op::kLogicalAnd && inst.op != Op::kLogicalOr) return operands;
  const ConstId left = known(operands[0]);
  const bool needs_right = left != ConstId::kNone && out_.constants.as_bool(left) == (inst.op == Op::kLogicalAnd);
  return operands.first(needs_right ? 2 : 1);
}

ConstId Overrides::compute(const ir::Inst& inst) {
  operands_.clear();
  for (const ValueId operand : needed_operands(inst)) operands_.push_back(known(operand));
  if (operands_.empty()) return ConstId::kNone;  // `require_values` has reported it.
  if (std::find(operands_.begin(), operands_.end(), ConstId::kNone) != operands_.end()) return ConstId::kNone;
  if (inst.op == Op::kOverride || inst.op == Op::kLogicalAnd || inst.op == Op::kLogicalOr) return operands_.back();
  const ConstId result = evaluator_.evaluate({inst.op, inst.type, inst.detail, operands_});
  if (result == ConstId::kNone) {
    diagnostics_.error(Span::at(inst.position), Code::kOverrideEvaluation, "with these overrides, {}",
                       evaluator_.error());
  }
  return result;
}

// An override needs a value even where it is not evaluated, unless it may stay open.
void Overrides::require_values(ValueId root) {
  visit_expressions(source_, root, is_accessed_, [&](const ir::Inst& inst) {
    if (inst.op != Op::kOverride) return;
    const ir::Override& item = source_.overrides[ir::OverrideId{inst.detail}];
    if (leaves_open_) {
      values_.insert(ir::index_of(item.value), ir::as_constant(given_.find(inst.detail).value_or(ValueId::kNone)));
      return;
    }
    if (!needed_operands(inst).empty()) return;
    const bool is_first = !diagnostics_.has_errors();
    const Report report =
        diagnostics_.error(source_.span(item), Code::kMissingOverride,
                           "the override `{}` has no default, so it needs a value", source_.names[item.name]);
    if (is_first) report.note({}, "{}", spell_overrides(source_));
  });
}

// With its own stack, since chains of overrides may be long.
ConstId Overrides::evaluate(ValueId value) {
  if (!is_pending(value)) return known(value);
  require_values(value);
  stack_.push_back(value);
  while (!stack_.empty()) {
    const ValueId next = stack_.back();
    const size_t depth = stack_.size();
    if (is_pending(next)) {
      const ir::Inst& inst = source_.override_code[next];
      for (const ValueId operand : needed_operands(inst)) {
        if (is_pending(operand)) stack_.push_back(operand);
      }
      if (stack_.size() != depth) continue;
      values_.insert(ir::index_of(next), compute(inst));
    }
    stack_.pop_back();
  }
  return known(value);
}

}  // namespace woad::lower
