// The OpGroupNonUniform instructions, and the built-in masks.
#include "lift/reader.hpp"

namespace woad::lift {
namespace {

using ir::BuiltinValue;

constexpr TypeId kBallot = ir::basic_type(Scalar::kU32, 4);
constexpr uint32_t kLaneInputs =
    1U << raw(BuiltinValue::kSubgroupInvocationId) | 1U << raw(BuiltinValue::kSubgroupSize);

ValueId lane(Reader& r) { return passed_input(r, BuiltinValue::kSubgroupInvocationId); }
ValueId next_lane(Reader& r) { return apply(r, Op::kAdd, {lane(r), u32(r, 1)}); }
ValueId word_starts(Reader& r) { return construct(r, kBallot, {u32(r, 0), u32(r, 32), u32(r, 64), u32(r, 96)}); }

// The ballot of the lanes before `end`.
ValueId lanes_before(Reader& r, ValueId end) {
  const ValueId starts = word_starts(r);
  const ValueId counts = apply(r, Op::kSubtract, {apply(r, Op::kMax, {splat(r, end, 4), starts}), starts});
  const ValueId one = number(r, kBallot, 1);
  const ValueId some = apply(r, Op::kSubtract, {apply(r, Op::kShiftLeft, {one, counts}), one});
  return select(r, apply(r, Op::kLess, {counts, number(r, kBallot, 32)}), some, number(r, kBallot, UINT32_MAX));
}
ValueId all_lanes(Reader& r) { return lanes_before(r, passed_input(r, BuiltinValue::kSubgroupSize)); }

ValueId ballot_bit(Reader& r, ValueId ballot, ValueId index) {
  const ValueId word = element(r, ballot, apply(r, Op::kDivide, {index, u32(r, 32)}));
  const ValueId bit = apply(r, Op::kExtractBits, {word, apply(r, Op::kRemainder, {index, u32(r, 32)}), u32(r, 1)});
  return apply(r, Op::kNotEqual, {bit, u32(r, 0)});
}

ValueId count_bits(Reader& r, ValueId ballot, uint32_t scan) {
  const ValueId lanes = scan == spv::GroupOperationReduce          ? all_lanes(r)
                        : scan == spv::GroupOperationInclusiveScan ? lanes_before(r, next_lane(r))
                                                                   : lanes_before(r, lane(r));
  return apply(r, Op::kDot,
               {apply(r, Op::kCountOneBits, {apply(r, Op::kAnd, {ballot, lanes})}), number(r, kBallot, 1)});
}

ValueId find_bit(Reader& r, ValueId ballot, bool is_lowest) {
  const ValueId bits = apply(r, Op::kAnd, {ballot, all_lanes(r)});
  const ValueId within = apply(r, is_lowest ? Op::kFirstTrailingBit : Op::kFirstLeadingBit, {bits});
  const ValueId places = apply(r, Op::kAdd, {within, word_starts(r)});
  const ValueId is_empty = apply(r, Op::kEqual, {bits, zero(r, kBallot)});
  const ValueId found = select(r, is_empty, number(r, kBallot, is_lowest ? UINT32_MAX : 0), places);
  ValueId best = member(r, found, 0);
  for (uint32_t i = 1; i < 4; ++i) best = apply(r, is_lowest ? Op::kMin : Op::kMax, {best, member(r, found, i)});
  return best;
}

// WGSL moves and combines only numbers, so a bool goes as 0 or 1.
ValueId apply_to_numbers(Reader& r, Op op, ValueId operand, ValueId other = ValueId::kNone) {
  const bool is_bool = r[r.type_of(operand)].scalar == Scalar::kBool;
  const std::array operands = {is_bool ? convert(r, operand, Scalar::kU32) : operand, other};
  const ValueId result = apply(r, op, std::span(operands).first(other == ValueId::kNone ? 1 : 2));
  return is_bool ? convert(r, result, Scalar::kBool) : result;
}

ValueId quad_broadcast(Reader& r, ValueId operand, ValueId index) {
  if (ir::is_constant(index)) return apply_to_numbers(r, Op::kQuadBroadcast, operand, index);
  ValueId result = apply_to_numbers(r, Op::kQuadBroadcast, operand, u32(r, 0));
  for (uint32_t i = 1; i < 4; ++i) {
    const ValueId from_lane = apply_to_numbers(r, Op::kQuadBroadcast, operand, u32(r, i));
    result = select(r, apply(r, Op::kEqual, {index, u32(r, i)}), from_lane, result);
  }
  return result;
}

ValueId move(Reader& r, Instruction instruction) {
  const spv::Op op = instruction.op();
  const ValueId operand = value(r, instruction[3]);
  const ValueId index = integers(r, instruction[4], Scalar::kU32);
  if (op == spv::OpGroupNonUniformQuadBroadcast) return quad_broadcast(r, operand, index);
  if (op == spv::OpGroupNonUniformQuadSwap) {
    constexpr std::array kSwaps = {Op::kQuadSwapX, Op::kQuadSwapY, Op::kQuadSwapDiagonal};
    const uint32_t direction = known_integer(r, index).value_or(kNoIndex);
    return direction < kSwaps.size() ? apply_to_numbers(r, kSwaps[direction], operand) : wrong_types(r);
  }
  const bool needs_shuffle = op == spv::OpGroupNonUniformBroadcast && !ir::is_constant(index);
  return apply_to_numbers(r, needs_shuffle ? Op::kSubgroupShuffle : core_meaning(op).op, operand, index);
}

ValueId reduce(Reader& r, Instruction instruction) {
  constexpr uint32_t kLogicalToBitwise = spv::OpGroupNonUniformLogicalAnd - spv::OpGroupNonUniformBitwiseAnd;
  const uint32_t code = instruction.op();
  Meaning meaning = core_meaning(code >= spv::OpGroupNonUniformLogicalAnd ? code - kLogicalToBitwise : code);
  const uint32_t scan = instruction[3];
  if (scan > spv::GroupOperationExclusiveScan) return unsupported(r, "a clustered subgroup operation");
  if (scan != spv::GroupOperationReduce) {
    const bool is_inclusive = scan == spv::GroupOperationInclusiveScan;
    if (meaning.op == Op::kSubgroupAdd) {
      meaning.op = is_inclusive ? Op::kSubgroupInclusiveAdd : Op::kSubgroupExclusiveAdd;
    } else if (meaning.op == Op::kSubgroupMul) {
      meaning.op = is_inclusive ? Op::kSubgroupInclusiveMul : Op::kSubgroupExclusiveMul;
    } else {
      return unsupported(r, "a subgroup scan that is not a sum or a product");
    }
  }
  return apply_to_numbers(r, meaning.op,
                          meaning.sign ? integers(r, instruction[4], *meaning.sign) : value(r, instruction[4]));
}

}  // namespace

uint32_t inputs_for_subgroup_operation(spv::Op op) {
  const bool reads_ballot = op >= spv::OpGroupNonUniformInverseBallot && op <= spv::OpGroupNonUniformBallotFindMSB;
  return reads_ballot && op != spv::OpGroupNonUniformBallotBitExtract ? kLaneInputs : 0;
}

uint32_t inputs_for_subgroup_mask(uint32_t builtin) {
  return builtin >= spv::BuiltInSubgroupEqMask && builtin <= spv::BuiltInSubgroupLtMask ? kLaneInputs : 0;
}

ValueId subgroup_mask(Reader& r, uint32_t builtin) {
  const bool counts_own = builtin != spv::BuiltInSubgroupLtMask && builtin != spv::BuiltInSubgroupGeMask;
  const ValueId before = lanes_before(r, counts_own ? next_lane(r) : lane(r));
  if (builtin == spv::BuiltInSubgroupLtMask || builtin == spv::BuiltInSubgroupLeMask) return before;
  return apply(r, Op::kXor, {before, builtin == spv::BuiltInSubgroupEqMask ? lanes_before(r, lane(r)) : all_lanes(r)});
}

ValueId lift_subgroup_operation(Reader& r, Instruction instruction) {
  const spv::Op op = instruction.op();
  if (known_integer(r, instruction[2]) != spv::ScopeSubgroup) return corrupt(r, "a group is not the subgroup");
  const auto ballot = [&](uint32_t at) { return value(r, instruction[at], kBallot); };
  switch (op) {
    case spv::OpGroupNonUniformElect: return apply(r, Op::kSubgroupElect, {});
    case spv::OpGroupNonUniformAll:
    case spv::OpGroupNonUniformAny:
    case spv::OpGroupNonUniformBallot: return apply(r, core_meaning(op).op, {value(r, instruction[3])});
    case spv::OpGroupNonUniformAllEqual: {
      const ValueId own = value(r, instruction[3]);
      const ValueId is_same = apply(r, Op::kEqual, {own, apply_to_numbers(r, Op::kSubgroupBroadcastFirst, own)});
      return apply(r, Op::kSubgroupAll, {ir::is_scalar(r.type_of(own)) ? is_same : apply(r, Op::kAll, {is_same})});
    }
    case spv::OpGroupNonUniformBroadcastFirst:
      return apply_to_numbers(r, Op::kSubgroupBroadcastFirst, value(r, instruction[3]));
    case spv::OpGroupNonUniformInverseBallot:
    case spv::OpGroupNonUniformBallotBitExtract: {
      const ValueId bits = ballot(3);
      const bool is_own = op == spv::OpGroupNonUniformInverseBallot;
      return ballot_bit(r, bits, is_own ? lane(r) : integers(r, instruction[4], Scalar::kU32));
    }
    case spv::OpGroupNonUniformBallotBitCount: return count_bits(r, ballot(4), instruction[3]);
    case spv::OpGroupNonUniformBallotFindLSB:
    case spv::OpGroupNonUniformBallotFindMSB: return find_bit(r, ballot(3), op == spv::OpGroupNonUniformBallotFindLSB);
    default: break;
  }
  const bool reduces = op >= spv::OpGroupNonUniformIAdd && op <= spv::OpGroupNonUniformLogicalXor;
  return reduces ? reduce(r, instruction) : move(r, instruction);
}

}  // namespace woad::lift
