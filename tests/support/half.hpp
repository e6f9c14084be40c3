// The bits of an f16.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace woad::test {

// Exact for the normal numbers that f16 has, and zero.
inline uint16_t to_half(float number) {
  const auto bits = std::bit_cast<uint32_t>(number);
  const uint32_t sign = bits >> 31 << 15;
  return number == 0 ? sign : sign | (((bits & 0x7FFFFFFF) >> 13) - ((127 - 15) << 10));
}

inline float from_half(uint32_t bits) {
  const auto exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<float>(bits & 1023);
  const float size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  return bits >> 15 != 0 ? -size : size;
}

}  // namespace woad::test
