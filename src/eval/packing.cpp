#include <algorithm>
#include <bit>
#include <cmath>

#include "base/half.hpp"
#include "eval/functions.hpp"

namespace woad::eval {
namespace {

using ir::Op;
using ir::Scalar;
using ir::TypeId;

// The components side by side in `total` bits, the first lowest.
template <typename Encode>
uint64_t join(const Numbers& numbers, uint32_t total, Encode encode) {
  const uint32_t width = total / numbers.size();
  uint64_t bits = 0;
  for (uint32_t i = 0; i < numbers.size(); ++i) {
    bits |= (static_cast<uint64_t>(encode(numbers[i])) & ((uint64_t{1} << width) - 1)) << (i * width);
  }
  return bits;
}

template <typename Encode>
Numbers pack(const Numbers& numbers, Encode encode) {
  return {TypeId::kU32, {Number{Scalar::kU32, static_cast<int64_t>(join(numbers, 32, encode))}}};
}

Numbers pack_normalized(const Numbers& numbers, double lowest, double scale) {
  return pack(numbers, [&](const Number& n) {
    return static_cast<int64_t>(std::floor(0.5 + scale * std::clamp(n.real, lowest, 1.0)));
  });
}

Numbers pack_clamped(const Numbers& numbers, int64_t lowest, int64_t highest) {
  return pack(numbers, [&](const Number& n) { return std::clamp(n.integer, lowest, highest); });
}

// Field `index` of the `count` in a 32-bit word.
int64_t field(const Numbers& word, uint32_t index, uint32_t count, bool is_signed) {
  const uint32_t width = 32 / count;
  const uint32_t at_top = word[0].bits() << (32 - width * (index + 1));
  return Arithmetic::wrap(is_signed ? Scalar::kI32 : Scalar::kU32, at_top).integer >> (32 - width);
}

Numbers unpack_normalized(Arithmetic& math, TypeId type, const Numbers& word, bool is_signed, double scale) {
  return generate(type, [&](uint32_t i) {
    const auto value = static_cast<double>(field(word, i, ir::rows_of(type), is_signed));
    return math.round(Scalar::kF32, std::max(value / scale, -1.0));
  });
}

Numbers packed_dot(TypeId type, const Numbers& a, const Numbers& b) {
  Number total = {ir::scalar_of(type)};
  const bool is_signed = type == TypeId::kI32;
  for (uint32_t i = 0; i < 4; ++i) total.integer += field(a, i, 4, is_signed) * field(b, i, 4, is_signed);
  return {type, {total}};
}

uint32_t encode(const Number& number) {
  if (number.type == Scalar::kF16) return f16_bits(number.real);
  return number.is_float() ? std::bit_cast<uint32_t>(static_cast<float>(number.real)) : number.bits();
}

Number decode(Arithmetic& math, Scalar type, uint32_t bits) {
  if (type == Scalar::kF16) return math.round(type, f16_value(static_cast<uint16_t>(bits)));
  return type == Scalar::kF32 ? math.round(type, std::bit_cast<float>(bits)) : Arithmetic::wrap(type, bits);
}

Numbers bitcast(Arithmetic& math, TypeId type, const Numbers& from) {
  const Scalar scalar = ir::scalar_of(type);
  if (from.size() == ir::rows_of(type)) {
    return generate(type, [&](uint32_t i) { return decode(math, scalar, encode(from[i])); });
  }
  const uint32_t width = scalar == Scalar::kF16 ? 16 : 32;
  const uint64_t bits = join(from, width * ir::rows_of(type), encode);
  return generate(type, [&](uint32_t i) { return decode(math, scalar, static_cast<uint32_t>(bits >> (i * width))); });
}

}  // namespace

std::optional<Numbers> evaluate_packing(Arithmetic& math, Op op, TypeId type, std::span<const Numbers> operands) {
  const Numbers& a = operands[0];
  switch (op) {
    case Op::kBitcast: return bitcast(math, type, a);
    case Op::kDot4I8Packed:
    case Op::kDot4U8Packed: return packed_dot(type, a, operands[1]);
    case Op::kPack4x8Snorm: return pack_normalized(a, -1, INT8_MAX);
    case Op::kPack4x8Unorm: return pack_normalized(a, 0, UINT8_MAX);
    case Op::kPack2x16Snorm: return pack_normalized(a, -1, INT16_MAX);
    case Op::kPack2x16Unorm: return pack_normalized(a, 0, UINT16_MAX);
    case Op::kPack4xI8:
    case Op::kPack4xU8: return pack(a, encode);
    case Op::kPack4xI8Clamp: return pack_clamped(a, INT8_MIN, INT8_MAX);
    case Op::kPack4xU8Clamp: return pack_clamped(a, 0, UINT8_MAX);
    case Op::kPack2x16Float: return pack(a, [&](const Number& n) { return encode(math.convert(n, Scalar::kF16)); });
    case Op::kUnpack4x8Snorm: return unpack_normalized(math, type, a, true, INT8_MAX);
    case Op::kUnpack4x8Unorm: return unpack_normalized(math, type, a, false, UINT8_MAX);
    case Op::kUnpack2x16Snorm: return unpack_normalized(math, type, a, true, INT16_MAX);
    case Op::kUnpack2x16Unorm: return unpack_normalized(math, type, a, false, UINT16_MAX);
    case Op::kUnpack4xI8: return generate(type, [&](uint32_t i) { return Number{Scalar::kI32, field(a, i, 4, true)}; });
    case Op::kUnpack4xU8:
      return generate(type, [&](uint32_t i) { return Number{Scalar::kU32, field(a, i, 4, false)}; });
    case Op::kUnpack2x16Float: {
      const Numbers halves = bitcast(math, ir::basic_type(Scalar::kF16, 2), a);
      return generate(type, [&](uint32_t i) { return math.convert(halves[i], Scalar::kF32); });
    }
    default: return std::nullopt;
  }
}

}  // namespace woad::eval
