// IEEE 754 binary16, which C++20 has no type for.
#pragma once

#include <cmath>
#include <cstdint>

namespace woad {

inline constexpr double kMaxF16 = 65504;

// Rounds to nearest, ties to even. `value` is finite; too large a one gives infinity.
inline uint16_t f16_bits(double value) {
  const uint32_t sign = std::signbit(value) ? 0x8000 : 0;
  const double magnitude = std::fabs(value);
  if (magnitude >= 65520) return static_cast<uint16_t>(sign | 0x7C00U);
  const int exponent = magnitude < 0x1p-14 ? -14 : std::ilogb(magnitude);
  // The significand's leading bit, and any carry out of it, add to the exponent field.
  const auto significand = static_cast<uint32_t>(std::nearbyint(std::ldexp(magnitude, 10 - exponent)));
  return static_cast<uint16_t>(sign | ((static_cast<uint32_t>(exponent + 14) << 10) + significand));
}

inline double f16_value(uint16_t bits) {
  const int exponent = (bits >> 10) & 0x1F;
  const int fraction = bits & 0x3FF;
  double magnitude = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 0x1F) magnitude = fraction == 0 ? HUGE_VAL : std::nan("");
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

}  // namespace woad
