// WGSL "Numeric Literals": where one ends, and its value.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace woad::syntax {

struct NumberToken {
  const char* end;
  bool is_float;
  bool has_leading_zero;  // Where the grammar allows none.
};

// `text` ends in a zero byte, and starts with a digit, or a dot and a digit.
NumberToken scan_number(const char* text);

struct IntegerLiteral {
  int64_t value;
  char suffix;  // 'i', 'u' or 0.
};

struct FloatLiteral {
  double value;
  char suffix;  // 'f', 'h' or 0.
  bool is_hex;
  bool is_exact;  // For a hexadecimal literal: `value` was not rounded.
};

// Absent when the value does not fit 64 bits. The caller checks the range that the suffix asks for.
std::optional<IntegerLiteral> parse_integer(std::string_view text);
std::optional<FloatLiteral> parse_float(std::string_view text);

}  // namespace woad::syntax
