#include "optimize/interval.hpp"

#include <bit>
#include <numeric>

namespace woad::optimize {
namespace {

using ir::Op;

constexpr Interval kShiftCounts = {0, 31};

// For a function that is monotonic in each operand.
template <typename Function>
Interval corners(Interval a, Interval b, Function function) {
  const auto [low, high] =
      std::minmax({function(a.low, b.low), function(a.low, b.high), function(a.high, b.low), function(a.high, b.high)});
  return {low, high};
}

Interval powers_of_two(Interval counts) { return {int64_t{1} << counts.low, int64_t{1} << counts.high}; }

Interval verdict(bool always, bool never) { return {always ? 1 : 0, never ? 0 : 1}; }

// A remainder has the dividend's sign, is no larger than it, and is smaller than the divisor.
Interval remainder(Interval a, Interval b) {
  const int64_t most = std::max({-b.low, b.high, int64_t{1}}) - 1;
  return {std::clamp<int64_t>(a.low, -most, 0), std::clamp<int64_t>(a.high, 0, most)};
}

// These also serve bools.
Interval bitwise(Op op, Interval a, Interval b, bool is_bool) {
  if (op == Op::kAnd) {
    if (a.low < 0 && b.low < 0) return kAnyNumber;
    return {is_bool ? a.low & b.low : 0, std::min(a.low < 0 ? b.high : a.high, b.low < 0 ? a.high : b.high)};
  }
  if (a.low < 0 || b.low < 0) return kAnyNumber;
  const int64_t all_bits = (int64_t{1} << std::bit_width(static_cast<uint64_t>(a.high | b.high))) - 1;
  return {op == Op::kOr ? std::max(a.low, b.low) : 0, std::min(all_bits, a.high + b.high)};
}

Interval unary(Op op, Interval a) {
  switch (op) {
    case Op::kNegate: return {-a.high, -a.low};
    case Op::kNot: return {1 - a.high, 1 - a.low};
    case Op::kAbs: return {std::max({a.low, -a.high, int64_t{0}}), std::max(-a.low, a.high)};
    case Op::kSign: return {-1, 1};
    case Op::kCountOneBits: return {0, 32};
    case Op::kFirstLeadingBit:
    case Op::kFirstTrailingBit: return {a.low > 0 ? 0 : -1, 31};
    case Op::kAll:
    case Op::kAny:
    case Op::kBitcast:
    case Op::kConstruct:
    case Op::kMember:
    case Op::kSwizzle: return a;
    default: return kAnyNumber;
  }
}

Interval binary(Op op, Interval a, Interval b, bool is_bool) {
  switch (op) {
    case Op::kAdd: return {a.low + b.low, a.high + b.high};
    case Op::kSubtract: return {a.low - b.high, a.high - b.low};
    case Op::kMultiply: return product(a, b);
    case Op::kDivide: return b.low > 0 ? corners(a, b, std::divides()) : kAnyNumber;
    case Op::kRemainder: return remainder(a, b);
    case Op::kAnd:
    case Op::kOr:
    case Op::kXor: return bitwise(op, a, b, is_bool);
    case Op::kShiftLeft: return kShiftCounts.contains(b) ? product(a, powers_of_two(b)) : kAnyNumber;
    case Op::kShiftRight:
      return kShiftCounts.contains(b) ? corners(a, b, [](int64_t x, int64_t count) { return x >> count; }) : kAnyNumber;
    case Op::kMin: return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Op::kMax: return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Op::kEqual: return verdict(a.is_single() && a == b, overlap(a, b).is_empty());
    case Op::kNotEqual: return verdict(overlap(a, b).is_empty(), a.is_single() && a == b);
    case Op::kLess: return verdict(a.high < b.low, a.low >= b.high);
    case Op::kLessEqual: return verdict(a.high <= b.low, a.low > b.high);
    case Op::kGreater: return verdict(a.low > b.high, a.high <= b.low);
    case Op::kGreaterEqual: return verdict(a.low >= b.high, a.high < b.low);
    case Op::kIndex: return a;
    case Op::kConstruct:
    case Op::kInsert: return hull(a, b);
    default: return kAnyNumber;
  }
}

Interval unwrapped_range(Op op, ir::TypeId type, std::span<const Interval> operands) {
  if (operands.size() == 1) return unary(op, operands[0]);
  if (operands.size() == 2) return binary(op, operands[0], operands[1], ir::scalar_of(type) == ir::Scalar::kBool);
  switch (op) {
    case Op::kSelect: return hull(operands[0], operands[1]);
    case Op::kClamp: return binary(Op::kMin, binary(Op::kMax, operands[0], operands[1], false), operands[2], false);
    case Op::kConstruct: return std::accumulate(operands.begin(), operands.end(), operands[0], hull);
    case Op::kExtractBits:
      if (ir::scalar_of(type) == ir::Scalar::kI32 || !kShiftCounts.contains(operands[2])) return kAnyNumber;
      return {0, powers_of_two(operands[2]).high - 1};
    default: return kAnyNumber;
  }
}

}  // namespace

Interval product(Interval a, Interval b) {
  // A double is exact as far as a product matters, and cannot overflow.
  return corners(a, b, [](int64_t x, int64_t y) {
    return static_cast<int64_t>(std::clamp(static_cast<double>(x) * static_cast<double>(y), -0x1p40, 0x1p40));
  });
}

// Arithmetic wraps, so a range that leaves the type at all says nothing.
Interval result_range(Op op, ir::TypeId type, std::span<const Interval> operands) {
  const Interval all = range_of_type(type);
  const Interval range = unwrapped_range(op, type, operands);
  return all.contains(range) ? range : all;
}

}  // namespace woad::optimize
