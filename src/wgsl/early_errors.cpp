// WGSL evaluates what it can when the module or the pipeline is made, and there `1 / 0` or an overflow is an error,
// even in a branch that never runs. Such an operation gets an operand from a `let`, which is known only at run time.
#include <cmath>

#include "ir/builtins.hpp"
#include "wgsl/folder.hpp"

namespace woad::wgsl {
namespace {

using ir::Op;
using ir::TypeId;
using ir::ValueId;

// The operands that WGSL checks as soon as it knows them all, whatever the others are.
struct CheckedOperands {
  uint32_t first = 0;
  uint32_t count = 0;
  std::string_view name;
};

CheckedOperands checked_operands(Op op, TypeId type) {
  switch (op) {
    case Op::kIndex: return {1, 1, "index"};
    case Op::kDivide:
    case Op::kRemainder: return {1, ir::is_integer(ir::scalar_of(type)) ? 1U : 0U, "divisor"};
    case Op::kShiftLeft:
    case Op::kShiftRight: return {1, 1, "shift"};
    case Op::kClamp: return {1, 2, "bound"};
    case Op::kSmoothstep: return {0, 2, "edge"};
    case Op::kExtractBits: return {1, 2, "bits"};
    case Op::kInsertBits: return {2, 2, "bits"};
    case Op::kLdexp: return {1, 1, "exponent"};
    default: return {1, op >= Op::kSubgroupShuffle && op <= Op::kSubgroupShuffleXor ? 1U : 0U, "lane"};
  }
}

}  // namespace

// A constant is after its elements.
Folder::Folder(ir::Module& work) : work_(work), evaluator_(work) {
  is_finite_.reserve(work.constants.size());
  for (uint32_t index = 0; index < work.constants.size(); ++index) {
    const ir::ConstId id{index};
    const ir::Constant& constant = work.constants[id];
    const ir::Type& type = work.types[constant.type];
    const bool is_scalar = constant.form == ir::Constant::Form::kScalar;
    const uint32_t count = is_scalar ? 0 : constant.form == ir::Constant::Form::kSplat ? 1 : type.count;
    bool holds = !is_scalar || !ir::is_float(type.scalar) || std::isfinite(work.constants.as_float(id));
    for (uint32_t i = 0; i < count; ++i) holds &= is_finite(work.constants.element(id, i));
    is_finite_.push_back(holds);
  }
}

bool Folder::is_early(ValueId value) const {
  if (ir::is_inst(value)) return work_.code[value].position == kIsOverrideExpression;
  return ir::is_constant(value) ? is_finite(ir::as_constant(value)) : !ir::is_runtime(value);
}

// For some values of the overrides among its operands, and not by the rules of `checked_operands`.
bool Folder::may_fail(Op op, TypeId type, std::span<const ValueId> operands) const {
  const ir::Scalar scalar = work_.types[type].scalar;
  switch (op) {
    case Op::kConvert: return scalar == ir::Scalar::kF16;
    case Op::kBitcast:
    case Op::kAdd:
    case Op::kSubtract:
    case Op::kMultiply: return ir::is_float(scalar);
    case Op::kDivide:
    case Op::kRemainder:
      return ir::is_float(scalar) || !ir::is_scalar(type) || !ir::is_constant(operands[1]) ||
             work_.constants.as_integer(ir::as_constant(operands[1])) < 0;
    case Op::kShiftLeft: return true;
    case Op::kAbs:
    case Op::kMin:
    case Op::kMax: return false;
    default: return op > Op::kSelect;
  }
}

// One of them is enough.
void Folder::delay(std::span<ValueId> operands, std::string_view name) {
  const auto open = std::ranges::find_if_not(operands, ir::is_constant);
  ValueId& operand = open != operands.end() ? *open : operands.back();
  operand = add(Op::kLet, work_.type_of(operand), {&operand, 1}, raw(work_.names.intern(name)));
}

void Folder::guard_operand_rules(Op op, TypeId type, std::span<ValueId> operands) {
  const CheckedOperands rule = checked_operands(op, type);
  const auto checked = operands.subspan(rule.first, rule.count);
  if (checked.empty() || !std::ranges::all_of(checked, [&](ValueId value) { return is_early(value); })) return;
  constants_.assign(operands.size(), ir::ConstId::kNone);
  for (uint32_t i = rule.first; i < rule.first + rule.count; ++i) constants_[i] = ir::as_constant(operands[i]);
  const bool are_known = std::ranges::all_of(checked, ir::is_constant);
  if (!are_known || !evaluator_.check_operands({op, type, 0, constants_}, work_.type_of(operands[0]))) {
    delay(checked, rule.name);
  }
}

ValueId Folder::add_guarded(Op op, TypeId type, std::span<ValueId> operands, uint32_t detail) {
  const ir::OpInfo& row = ir::info(op);
  if (op == Op::kIndex || row.has(ir::kChecksOperands)) guard_operand_rules(op, type, operands);
  const bool is_evaluated = (ir::is_structural(op) || row.has(ir::kConst)) && !operands.empty() &&
                            std::ranges::all_of(operands, [&](ValueId value) { return is_early(value); });
  if (!is_evaluated) return add(op, type, operands, detail);
  if (std::ranges::all_of(operands, ir::is_constant)) {
    constants_.clear();
    for (const ValueId operand : operands) constants_.push_back(ir::as_constant(operand));
    const ir::ConstId result = evaluator_.evaluate({op, type, detail, constants_});
    if (result != ir::ConstId::kNone) return ir::make_value(result);
  } else if (!may_fail(op, type, operands)) {
    const ValueId result = add(op, type, operands, detail);
    work_.code.insts.back().position = kIsOverrideExpression;
    return result;
  }
  delay(operands, "operand");
  return add(op, type, operands, detail);
}

}  // namespace woad::wgsl
