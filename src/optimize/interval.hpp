// Integer ranges, and what each operation does to them.
#pragma once

#include <algorithm>
#include <span>

#include "ir/op.hpp"
#include "ir/types.hpp"

namespace woad::optimize {

// The numbers from `low` to `high`, both included. That of a vector holds every component, and true is 1.
struct Interval {
  int64_t low;
  int64_t high;

  static constexpr Interval single(int64_t value) { return {value, value}; }
  [[nodiscard]] constexpr bool is_single() const { return low == high; }
  [[nodiscard]] constexpr bool is_empty() const { return low > high; }
  [[nodiscard]] constexpr bool contains(Interval other) const { return low <= other.low && other.high <= high; }
  constexpr bool operator==(const Interval&) const = default;
};

inline constexpr Interval kAnyNumber = {INT64_MIN, INT64_MAX};

constexpr Interval hull(Interval a, Interval b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }
constexpr Interval overlap(Interval a, Interval b) { return {std::max(a.low, b.low), std::min(a.high, b.high)}; }

// Floats have no ranges: drivers may assume that there is no NaN, so nothing about a float is sure.
constexpr bool has_range(ir::TypeId type) {
  return ir::is_basic(type) && (ir::is_integer(ir::scalar_of(type)) || ir::scalar_of(type) == ir::Scalar::kBool);
}

// All that a type with a range can hold.
constexpr Interval range_of_type(ir::TypeId type) {
  if (ir::scalar_of(type) == ir::Scalar::kI32) return {INT32_MIN, INT32_MAX};
  return {0, ir::scalar_of(type) == ir::Scalar::kBool ? 1 : int64_t{UINT32_MAX}};
}

// The products of two ranges, without wrapping. The bounds saturate far outside of every type.
Interval product(Interval a, Interval b);

// What an instruction of lowered IR can give. Its result and all its operands have ranges.
Interval result_range(ir::Op op, ir::TypeId type, std::span<const Interval> operands);

}  // namespace woad::optimize
