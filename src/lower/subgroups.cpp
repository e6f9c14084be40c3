// A read from a lane that the subgroup does not have is undefined in the target, and could show other data.
#include "lower/lowerer.hpp"

namespace woad::lower {

ValueId lower_lane_read(Lowerer& l, const ir::Inst& inst, ValueId value, ValueId lane) {
  lane = l.as_unsigned(lane);
  const auto read = [&](ValueId from) { return l.emit(inst.op, inst.type, {value, from}); };
  if (!l.target.robustness) return read(lane);

  const auto input = [&](ir::BuiltinValue builtin) { return l.load(builtin_input(l, builtin)); };
  ValueId exists = ValueId::kNone;
  if (inst.op == Op::kSubgroupShuffleUp) {
    exists = l.compare(Op::kLessEqual, lane, input(ir::BuiltinValue::kSubgroupInvocationId));
  } else {
    ValueId lanes = input(ir::BuiltinValue::kSubgroupSize);
    // The size of a subgroup is a power of two.
    if (inst.op == Op::kSubgroupShuffle || inst.op == Op::kSubgroupShuffleXor) {
      return read(l.binary(Op::kAnd, lane, l.binary(Op::kSubtract, lanes, 1)));
    }
    if (inst.op == Op::kSubgroupShuffleDown) lanes = l.binary(Op::kSubtract, lanes, input(ir::BuiltinValue::kSubgroupInvocationId));
    exists = l.compare(Op::kLess, lane, lanes);
  }
  const ValueId result = read(lane);
  return l.select(exists, result, l.zero(inst.type));
}

}  // namespace woad::lower
