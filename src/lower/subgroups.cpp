// A read from a lane that is absent or inactive is undefined in the target, and could show what another shader left
// in its registers. It gives zero instead. A ballot says which lanes are active; a count of them would not, since a
// fragment shader's lanes may have gaps.
#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

ValueId source_lane(Lowerer& l, Op op, ValueId operand) {
  if (op == Op::kSubgroupBroadcast || op == Op::kSubgroupShuffle) return operand;
  const Op step = op == Op::kSubgroupShuffleUp ? Op::kSubtract : op == Op::kSubgroupShuffleDown ? Op::kAdd : Op::kXor;
  return l.binary(step, l.load(builtin_input(l, ir::BuiltinValue::kSubgroupInvocationId)), operand);
}

ValueId is_active(Lowerer& l, ValueId lane) {
  const ValueId ballot = l.emit(Op::kSubgroupBallot, ir::basic_type(Scalar::kU32, 4), {l.number(TypeId::kBool, 1)});
  const ValueId word = l.component(ballot, l.binary(Op::kShiftRight, lane, 5));
  const ValueId bit = l.binary(Op::kShiftLeft, l.u32(1), l.binary(Op::kAnd, lane, 31));
  return l.compare(Op::kNotEqual, l.binary(Op::kAnd, word, bit), 0);
}

}  // namespace

ValueId lower_lane_read(Lowerer& l, const ir::Inst& inst, ValueId value, ValueId operand) {
  operand = l.as_unsigned(operand);
  if (!l.target.robustness) return l.emit(inst.op, inst.type, {value, operand});
  operand = l.binary(Op::kAnd, operand, kMostLanes - 1);
  const ValueId result = l.emit(inst.op, inst.type, {value, operand});
  ValueId lane = source_lane(l, inst.op, operand);
  ValueId exists = ValueId::kNone;
  if (inst.op == Op::kSubgroupShuffleUp || inst.op == Op::kSubgroupShuffleDown) {
    exists = l.compare(Op::kLess, lane, kMostLanes);
    lane = l.binary(Op::kAnd, lane, kMostLanes - 1);
  }
  const ValueId active = is_active(l, lane);
  return l.select(exists == ValueId::kNone ? active : l.binary(Op::kAnd, exists, active), result, l.zero(inst.type));
}

}  // namespace woad::lower
