// A text with LSP's positions. Its lines end at \n, \r\n and \r alone, and not at WGSL's five other line breaks, and
// its columns count UTF-16 code units.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace woad::lsp {

// Both count from 0.
struct Point {
  uint32_t line = 0;
  uint32_t character = 0;
};

class Lines {
 public:
  explicit Lines(std::string_view text = "") { replace(0, 0, text); }

  [[nodiscard]] const std::string& text() const { return text_; }
  // A point past the end of its line, or of the text, is at that end.
  [[nodiscard]] uint32_t offset_of(Point point) const;
  // The search starts at `line`, if the caller knows one that is not past the offset's.
  [[nodiscard]] Point point_of(uint32_t offset, uint32_t line = 0) const;

  void replace(uint32_t begin, uint32_t end, std::string_view text);

 private:
  [[nodiscard]] bool starts_line(uint32_t offset) const;
  [[nodiscard]] bool is_uncounted(uint32_t offset) const;

  std::string text_;
  // Both are offsets, in order.
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> uncounted_;  // The bytes that a character has beyond its number of code units.
};

}  // namespace woad::lsp
