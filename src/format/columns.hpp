// The measures of the style, and how wide text is in an editor.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "base/unicode.hpp"

namespace woad::formatter {

inline constexpr uint32_t kLineWidth = 100;
inline constexpr uint32_t kIndent = 4;
// The width of a place where the line must break, so that nothing around it fits on a line.
inline constexpr uint32_t kTooWide = kLineWidth + 1;

// Code that is nested very deeply still gets a little room, rather than a line for each token.
constexpr uint32_t last_column(uint32_t indent) { return std::max(kLineWidth, indent + 20); }

// Where `text` ends if it starts at `column`.
inline uint32_t column_after(std::string_view text, uint32_t column = 0) {
  for (const char& byte : text) {
    if (byte == '\t') {
      column += kIndent - column % kIndent;
    } else if (static_cast<uint8_t>(byte) < 0x80) {
      ++column;
    } else if (starts_code_point(byte)) {
      column += display_width(decode(&byte).value);
    }
  }
  return column;
}

}  // namespace woad::formatter
