// Sixteen bytes of text at a time, in the vector instructions that the compiler has for its target.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace woad {

// Signed, so that bytes outside ASCII are below all others. A comparison gives all ones in each byte where it holds.
using Bytes [[gnu::vector_size(16)]] = signed char;
inline constexpr uint32_t kBytes = sizeof(Bytes);

inline Bytes load_bytes(const char* text) {
  Bytes bytes;
  std::memcpy(&bytes, text, sizeof bytes);
  return bytes;
}

inline bool is_any(Bytes matches) {
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(matches);
  return (halves[0] | halves[1]) != 0;
}

// The index of the first byte that is set; kBytes if none is.
inline uint32_t first_of(Bytes matches) {
  const auto zeros = [](uint64_t half) {
    return static_cast<uint32_t>(std::endian::native == std::endian::little ? std::countr_zero(half)
                                                                            : std::countl_zero(half));
  };
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(matches);
  return (halves[0] != 0 ? zeros(halves[0]) : 64 + zeros(halves[1])) / 8;
}

// The first byte from `at` on that `stops` picks. There must be one, and `kBytes` of readable memory from there.
template <typename Stops>
const char* find_byte(const char* at, Stops stops) {
  for (;; at += kBytes) {
    const Bytes matches = stops(load_bytes(at));
    if (is_any(matches)) return at + first_of(matches);
  }
}

}  // namespace woad
