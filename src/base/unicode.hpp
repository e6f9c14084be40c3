// The Unicode properties that WGSL's tokens are defined by, and those that showing source text needs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace woad {

struct CodePoint {
  char32_t value;
  uint32_t size;  // In bytes.
};

// `bytes` starts with valid UTF-8.
CodePoint decode(const char* bytes);
// The offset of the first NUL, or of the first byte that is not UTF-8; `text.size()` if there is none.
size_t find_bad_byte(std::string_view text);

bool is_xid_start(char32_t code_point);
bool is_xid_continue(char32_t code_point);
// The members of Pattern_White_Space outside ASCII.
constexpr bool is_wide_blank(char32_t code_point) {
  return code_point == 0x85 || code_point == 0x200E || code_point == 0x200F || code_point == 0x2028 ||
         code_point == 0x2029;
}

// The columns that a terminal gives it: 0, 1 or 2.
uint32_t display_width(char32_t code_point);
// Broken bytes become U+FFFD.
std::string as_utf8(std::string_view text);
// Valid UTF-8 that is safe to print: broken bytes, controls other than tab, and invisible characters become U+FFFD.
std::string printable(std::string_view text);

constexpr bool starts_code_point(char byte) { return (static_cast<uint8_t>(byte) & 0xC0U) != 0x80; }

}  // namespace woad
