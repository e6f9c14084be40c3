// Literals with as few characters as give the same value.
#pragma once

#include <array>
#include <string_view>

#include "ir/constants.hpp"

namespace woad::minify {

// The abstract float with the fewest digits that becomes `value` when it is converted to `scalar`.
double fewest_digits(double value, ir::Scalar scalar);

// The letter that gives a literal this type, or nothing.
std::string_view suffix_of(ir::Scalar scalar);

// How much of its type a literal must show.
enum class Shows : uint8_t {
  kNothing,  // Its context converts it.
  kKind,     // A float must not read as an integer.
  kType,     // It needs its suffix.
};

class Literal {
 public:
  // Empty for the lowest i32 with its suffix, and the lowest abstract integer: no literal can be negated to give them.
  Literal(const ir::Constants& constants, ir::ConstId scalar, Shows shows, bool was_hex = false);
  Literal(double value, ir::Scalar scalar, Shows shows) { add_float(value, scalar, shows); }

  [[nodiscard]] std::string_view text() const { return {letters_.data(), size_}; }

 private:
  void add(std::string_view text);
  void add_integer(int64_t value, int base = 10);
  void add_zeros(int count);
  void add_float(double value, ir::Scalar scalar, Shows shows);

  std::array<char, 32> letters_{};
  uint32_t size_ = 0;
};

}  // namespace woad::minify
