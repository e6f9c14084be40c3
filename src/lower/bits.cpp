// Functions on the bits of integers, and the integer dot products.
#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

ValueId byte_shifts(Lowerer& l, bool descending) {
  std::array<ir::ConstId, 4> shifts{};
  for (size_t i = 0; i < 4; ++i) {
    shifts[i] = ir::as_constant(l.u32(static_cast<uint32_t>(8 * (descending ? 3 - i : i))));
  }
  return ir::make_value(l.out.constants.composite(ir::basic_type(Scalar::kU32, 4), shifts));
}

ValueId reduce(Lowerer& l, Op op, ValueId vector) {
  ValueId total = l.member(vector, 0);
  for (uint32_t i = 1; i < ir::rows_of(l.type_of(vector)); ++i) total = l.binary(op, total, l.member(vector, i));
  return total;
}

ValueId integer_dot(Lowerer& l, ValueId a, ValueId b) { return reduce(l, Op::kAdd, l.binary(Op::kMultiply, a, b)); }

// Each byte goes to the top of its component and back, which extends its sign if it has one.
ValueId unpack_bytes(Lowerer& l, ValueId word, Scalar scalar) {
  const TypeId words = ir::basic_type(Scalar::kU32, 4);
  const ValueId copies = l.widen(word, words);
  return l.binary(Op::kShiftRight, l.bitcast(l.binary(Op::kShiftLeft, copies, byte_shifts(l, true)), scalar),
                  l.number(words, 24));
}

ValueId pack_bytes(Lowerer& l, ValueId vector) {
  const ValueId bytes = l.binary(Op::kAnd, l.as_unsigned(vector), UINT8_MAX);
  return reduce(l, Op::kOr, l.binary(Op::kShiftLeft, bytes, byte_shifts(l, false)));
}

// The last two operands of `extractBits` and `insertBits`.
void confine_bit_field(Lowerer& l, ValueId& offset, ValueId& count) {
  offset = l.binary(Op::kMin, offset, 32);
  count = l.binary(Op::kMin, count, l.binary(Op::kSubtract, l.u32(32), offset));
}

// `firstLeadingBit` and `firstTrailingBit` of 0 are all ones, from which both counts come out as 32.
ValueId count_zeros(Lowerer& l, Op op, ValueId value) {
  if (l.target.counts_zeros) return l.assume(l.emit(op, l.type_of(value), {value}), {0, 32});
  const ValueId bits = l.as_unsigned(value);
  const TypeId type = l.type_of(bits);
  const ValueId found =
      l.emit(op == Op::kCountLeadingZeros ? Op::kFirstLeadingBit : Op::kFirstTrailingBit, type, {bits});
  const ValueId count =
      op == Op::kCountLeadingZeros ? l.binary(Op::kSubtract, l.number(type, 31), found) : l.binary(Op::kMin, found, 32);
  return l.bitcast(l.assume(count, {0, 32}), ir::scalar_of(l.type_of(value)));
}

}  // namespace

std::optional<ValueId> lower_bit_function(Lowerer& l, const ir::Inst& inst, std::span<ValueId> operands) {
  switch (inst.op) {
    case Op::kExtractBits: confine_bit_field(l, operands[1], operands[2]); break;
    case Op::kInsertBits: confine_bit_field(l, operands[2], operands[3]); break;
    case Op::kCountLeadingZeros:
    case Op::kCountTrailingZeros: return count_zeros(l, inst.op, operands[0]);
    case Op::kDot:
      if (ir::is_float(ir::scalar_of(inst.type))) break;
      return integer_dot(l, operands[0], operands[1]);
    case Op::kDot4I8Packed:
    case Op::kDot4U8Packed: {
      const ValueId left = unpack_bytes(l, operands[0], ir::scalar_of(inst.type));
      return integer_dot(l, left, unpack_bytes(l, operands[1], ir::scalar_of(inst.type)));
    }
    case Op::kUnpack4xI8:
    case Op::kUnpack4xU8: return unpack_bytes(l, operands[0], ir::scalar_of(inst.type));
    case Op::kPack4xI8:
    case Op::kPack4xU8: return pack_bytes(l, operands[0]);
    case Op::kPack4xU8Clamp: return pack_bytes(l, l.binary(Op::kMin, operands[0], UINT8_MAX));
    case Op::kPack4xI8Clamp: {
      const TypeId type = l.type_of(operands[0]);
      return pack_bytes(l, l.emit(Op::kClamp, type, {operands[0], l.number(type, INT8_MIN), l.number(type, INT8_MAX)}));
    }
    default: break;
  }
  return std::nullopt;
}

}  // namespace woad::lower
