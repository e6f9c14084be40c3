#include "syntax/number.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

namespace woad::syntax {
namespace {

char to_lower(char byte) { return static_cast<char>(byte | 0x20); }
bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
bool is_hex_digit(char byte) { return is_digit(byte) || (to_lower(byte) >= 'a' && to_lower(byte) <= 'f'); }
bool has_hex_prefix(std::string_view text) { return text.starts_with("0x") || text.starts_with("0X"); }

const char* skip_digits(const char* at, bool hex) {
  while (hex ? is_hex_digit(*at) : is_digit(*at)) ++at;
  return at;
}

const char* skip_exponent(const char* at, char marker) {
  if (to_lower(*at) != marker) return at;
  const char* digits = at + (at[1] == '+' || at[1] == '-' ? 2 : 1);
  return is_digit(*digits) ? skip_digits(digits, false) : at;
}

// Saturates far past the range of any float.
int64_t parse_exponent(std::string_view text) {
  int64_t magnitude = 0;
  for (const char byte : text) {
    if (is_digit(byte)) magnitude = std::min<int64_t>(magnitude * 10 + (byte - '0'), INT32_MAX / 2);
  }
  return text.starts_with('-') ? -magnitude : magnitude;
}

// Not a library call, because WGSL needs to know whether the value was rounded.
void parse_hex_float(std::string_view text, FloatLiteral& literal) {
  const size_t marker = text.find_first_of("pP");
  int64_t exponent = marker == std::string_view::npos ? 0 : parse_exponent(text.substr(marker + 1));
  uint64_t significand = 0;
  bool in_fraction = false;
  bool dropped_bits = false;
  for (const char byte : text.substr(0, marker)) {
    if (byte == '.') {
      in_fraction = true;
    } else if (significand >> 60 == 0) {
      significand = significand << 4 | static_cast<uint64_t>(is_digit(byte) ? byte - '0' : to_lower(byte) - 'a' + 10);
      if (in_fraction) exponent -= 4;
    } else {
      dropped_bits |= byte != '0';
      if (!in_fraction) exponent += 4;
    }
  }
  const auto scale = static_cast<int>(exponent);
  const auto rounded = static_cast<double>(significand | (dropped_bits ? 1 : 0));
  const bool fits_double = std::countl_zero(significand) + std::countr_zero(significand) >= 64 - 53;
  literal.value = std::ldexp(rounded, scale);
  literal.is_exact = !dropped_bits && fits_double && std::ldexp(literal.value, -scale) == rounded;
}

}  // namespace

NumberToken scan_number(const char* text) {
  const bool hex = has_hex_prefix({text, 2}) && is_hex_digit(text[text[2] == '.' ? 3 : 2]);
  const char* const whole_end = skip_digits(hex ? text + 2 : text, hex);
  const char* const fraction_end = *whole_end == '.' ? skip_digits(whole_end + 1, hex) : whole_end;
  const char* const end = skip_exponent(fraction_end, hex ? 'p' : 'e');
  const bool is_whole = end == whole_end;
  const bool has_leading_zero = is_whole && text[0] == '0' && is_digit(text[1]);
  if ((*end == 'f' || *end == 'h') && (!hex || end != fraction_end)) return {end + 1, true, has_leading_zero};
  if ((*end == 'i' || *end == 'u') && is_whole) return {end + 1, false, has_leading_zero};
  return {end, !is_whole, has_leading_zero};
}

std::optional<IntegerLiteral> parse_integer(std::string_view text) {
  IntegerLiteral literal = {0, text.back() == 'i' || text.back() == 'u' ? text.back() : '\0'};
  const char* const end = text.data() + text.size();
  const auto result = has_hex_prefix(text) ? std::from_chars(text.data() + 2, end, literal.value, 16)
                                           : std::from_chars(text.data(), end, literal.value);
  return result.ec == std::errc() ? std::optional(literal) : std::nullopt;
}

std::optional<FloatLiteral> parse_float(std::string_view text) {
  FloatLiteral literal = {0, '\0', has_hex_prefix(text), false};
  const bool may_have_suffix = !literal.is_hex || text.find_first_of("pP") != std::string_view::npos;
  if (may_have_suffix && (text.back() == 'f' || text.back() == 'h')) {
    literal.suffix = text.back();
    text.remove_suffix(1);
  }
  if (literal.is_hex) {
    parse_hex_float(text.substr(2), literal);
  } else {
    fast_float::from_chars(text.data(), text.data() + text.size(), literal.value);
  }
  return std::isfinite(literal.value) ? std::optional(literal) : std::nullopt;
}

}  // namespace woad::syntax
