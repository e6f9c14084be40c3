#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "eval/functions.hpp"
#include "ir/builtins.hpp"

namespace woad::eval {
namespace {

using ir::Op;
using ir::Scalar;

// NaN or an infinity outside the function's domain.
double real_function(Op op, double x, double y) {
  switch (op) {
    case Op::kAcos: return std::acos(x);
    case Op::kAcosh: return std::acosh(x);
    case Op::kAsin: return std::asin(x);
    case Op::kAsinh: return std::asinh(x);
    case Op::kAtan: return std::atan(x);
    case Op::kAtanh: return std::atanh(x);
    case Op::kAtan2: return std::atan2(x, y);
    case Op::kCeil: return std::ceil(x);
    case Op::kCos: return std::cos(x);
    case Op::kCosh: return std::cosh(x);
    case Op::kDegrees: return x * (180 / std::numbers::pi);
    case Op::kExp: return std::exp(x);
    case Op::kExp2: return std::exp2(x);
    case Op::kFloor: return std::floor(x);
    case Op::kFract: return x - std::floor(x);
    case Op::kInverseSqrt: return 1 / std::sqrt(x);
    case Op::kLog: return std::log(x);
    case Op::kLog2: return std::log2(x);
    case Op::kPow: return x < 0 || (x == 0 && y <= 0) ? std::nan("") : std::pow(x, y);
    case Op::kRadians: return x * (std::numbers::pi / 180);
    case Op::kRound: return std::nearbyint(x);
    case Op::kSaturate: return std::clamp(x, 0.0, 1.0);
    case Op::kSin: return std::sin(x);
    case Op::kSinh: return std::sinh(x);
    case Op::kSqrt: return std::sqrt(x);
    case Op::kStep: return x <= y ? 1 : 0;
    case Op::kTan: return std::tan(x);
    case Op::kTanh: return std::tanh(x);
    default: assert(op == Op::kTrunc); return std::trunc(x);
  }
}

Number apply_real_function(Arithmetic& math, Op op, std::span<const Number> operands) {
  const double value = real_function(op, operands.front().real, operands.back().real);
  if (!std::isfinite(value)) {
    math.fail("`{}({}{})` has no finite value", ir::info(op).name, operands[0].text(),
              operands.size() == 2 ? ", " + operands[1].text() : "");
  }
  return math.round(operands[0].type, value);
}

Number shift_left(Arithmetic& math, const Number& value, int64_t count) {
  if (value.is_zero()) return value;
  if (count < 64) {
    const Number shifted =
        Arithmetic::wrap(value.type, static_cast<int64_t>(static_cast<uint64_t>(value.integer) << count));
    if (shifted.integer >> count == value.integer) return shifted;
  }
  math.fail("{} << {} is out of the range of {}", value.integer, count, ir::kScalarNames[raw(value.type)]);
  return value;
}

uint32_t reverse_bits(uint32_t bits) {
  uint32_t reversed = 0;
  for (int i = 0; i < 32; ++i) reversed |= (bits >> i & 1) << (31 - i);
  return reversed;
}

// `check_operands` has seen to it that the field lies within 32 bits.
int64_t extract_bits(const Number& value, int64_t offset, int64_t count) {
  if (count == 0) return 0;
  const uint32_t at_top = value.bits() << (32 - offset - count);
  return Arithmetic::wrap(value.type, at_top).integer >> (32 - count);
}

int64_t insert_bits(const Number& value, const Number& field, int64_t offset, int64_t count) {
  const uint64_t mask = ((uint64_t{1} << count) - 1) << offset;
  return static_cast<int64_t>((value.bits() & ~mask) | (uint64_t{field.bits()} << offset & mask));
}

std::optional<int64_t> bit_function(Op op, std::span<const Number> operands) {
  const Number& a = operands.front();
  const int64_t b = operands.back().integer;
  switch (op) {
    case Op::kNot: return a.integer ^ 1;
    case Op::kComplement: return ~a.integer;
    case Op::kLogicalAnd:
    case Op::kAnd: return a.integer & b;
    case Op::kLogicalOr:
    case Op::kOr: return a.integer | b;
    case Op::kXor: return a.integer ^ b;
    case Op::kShiftRight: return a.integer >> std::min<int64_t>(b, 63);
    case Op::kCountLeadingZeros: return std::countl_zero(a.bits());
    case Op::kCountOneBits: return std::popcount(a.bits());
    case Op::kCountTrailingZeros: return std::countr_zero(a.bits());
    case Op::kFirstLeadingBit: return 31 - std::countl_zero(a.integer < 0 ? ~a.bits() : a.bits());
    case Op::kFirstTrailingBit: return a.is_zero() ? -1 : std::countr_zero(a.bits());
    case Op::kReverseBits: return reverse_bits(a.bits());
    case Op::kExtractBits: return extract_bits(a, operands[1].integer, b);
    case Op::kInsertBits: return insert_bits(a, operands[1], operands[2].integer, b);
    default: return std::nullopt;
  }
}

Number mix(Arithmetic& math, const Number& from, const Number& to, const Number& factor) {
  return math.add(math.multiply(from, math.subtract(Arithmetic::whole(factor, 1), factor)), math.multiply(to, factor));
}

Number smoothstep(Arithmetic& math, const Number& low, const Number& high, const Number& x) {
  Number t = math.divide(math.subtract(x, low), math.subtract(high, low));
  t.real = std::clamp(t.real, 0.0, 1.0);
  return math.round(t.type, t.real * t.real * (3 - 2 * t.real));
}

}  // namespace

Number evaluate_component(Arithmetic& math, Op op, Scalar type, std::span<const Number> operands) {
  const Number& a = operands[0];
  const Number& b = operands[operands.size() > 1 ? 1 : 0];
  const Number zero = {a.type};
  switch (op) {
    case Op::kNegate: return Arithmetic::negate(a);
    case Op::kAdd: return math.add(a, b);
    case Op::kSubtract: return math.subtract(a, b);
    case Op::kMultiply: return math.multiply(a, b);
    case Op::kDivide: return math.divide(a, b);
    case Op::kRemainder: return math.remainder(a, b);
    case Op::kShiftLeft: return shift_left(math, a, b.integer);
    case Op::kEqual: return Arithmetic::boolean(a == b);
    case Op::kNotEqual: return Arithmetic::boolean(a != b);
    case Op::kLess: return Arithmetic::boolean(a < b);
    case Op::kLessEqual: return Arithmetic::boolean(!(b < a));
    case Op::kGreater: return Arithmetic::boolean(b < a);
    case Op::kGreaterEqual: return Arithmetic::boolean(!(a < b));
    case Op::kSelect: return operands[2].is_zero() ? a : b;
    case Op::kAbs: return a < zero || std::signbit(a.real) ? Arithmetic::negate(a) : a;
    case Op::kSign: return Arithmetic::whole(a, a < zero ? -1 : zero < a ? 1 : 0);
    case Op::kMax: return std::max(a, b);
    case Op::kMin: return std::min(a, b);
    case Op::kClamp: return std::min(std::max(a, b), operands[2]);
    case Op::kFma: return math.add(math.multiply(a, b), operands[2]);
    case Op::kMix: return mix(math, a, b, operands[2]);
    case Op::kSmoothstep: return smoothstep(math, a, b, operands[2]);
    case Op::kLdexp: return math.round(type, std::ldexp(a.real, static_cast<int>(std::max<int64_t>(b.integer, -4096))));
    case Op::kQuantizeToF16: return math.convert(math.convert(a, Scalar::kF16), type);
    default: break;
  }
  if (const auto bits = bit_function(op, operands)) return Arithmetic::wrap(type, *bits);
  return apply_real_function(math, op, operands);
}

}  // namespace woad::eval
