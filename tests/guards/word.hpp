// SPIR-V's operations on one scalar, of which some bits may be unknown.
#pragma once

#include <cstdint>
#include <stdexcept>

namespace woad::test::guards {

// The SPIR-V did something undefined, or something that the interpreter does not know.
struct Trap : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Word {
  uint32_t bits = 0;  // 0 where unknown.
  uint32_t unknown = 0;
  bool operator==(const Word&) const = default;
};
constexpr Word kUnknown{0, UINT32_MAX};

inline Word common_bits(Word a, Word b) {
  const uint32_t unknown = a.unknown | b.unknown | (a.bits ^ b.bits);
  return {a.bits & ~unknown, unknown};
}

// `op` is an opcode, or this plus an instruction of GLSL.std.450.
constexpr uint32_t kExtended = 100000;
Word compute(uint32_t op, Word a, Word b, Word c);

}  // namespace woad::test::guards
