#include "lines.hpp"

#include <algorithm>

namespace woad::lsp {
namespace {

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

// Puts `fresh` in place of the offsets from `first` to `last`, and moves those after them.
void splice(std::vector<uint32_t>& offsets, uint32_t first, uint32_t last, uint32_t new_last,
            const std::vector<uint32_t>& fresh) {
  const auto begin = std::lower_bound(offsets.begin(), offsets.end(), first);
  const auto end = std::upper_bound(begin, offsets.end(), last);
  for (auto later = end; later != offsets.end(); ++later) *later += new_last - last;
  offsets.insert(offsets.erase(begin, end), fresh.begin(), fresh.end());
}

}  // namespace

bool Lines::starts_line(uint32_t offset) const {
  return offset == 0 || text_[offset - 1] == '\n' || (text_[offset - 1] == '\r' && text_[offset] != '\n');
}

// A character of four bytes has two code units, so its second byte counts.
bool Lines::is_uncounted(uint32_t offset) const {
  return continues_character(text_[offset]) && offset != 0 && static_cast<uint8_t>(text_[offset - 1]) < 0xF0;
}

uint32_t Lines::offset_of(Point point) const {
  if (point.line >= starts_.size()) return text_.size();
  uint32_t offset = starts_[point.line];
  for (uint32_t units = 0; offset < text_.size() && text_[offset] != '\n' && text_[offset] != '\r'; ++offset) {
    if (units >= point.character && !continues_character(text_[offset])) break;
    if (!is_uncounted(offset)) ++units;
  }
  return offset;
}

Point Lines::point_of(uint32_t offset, uint32_t line) const {
  offset = std::min<size_t>(offset, text_.size());
  if (line + 1 < starts_.size() && offset >= starts_[line + 1]) {
    line = std::upper_bound(starts_.begin() + line, starts_.end(), offset) - starts_.begin() - 1;
  }
  const auto first = std::lower_bound(uncounted_.begin(), uncounted_.end(), starts_[line]);
  const uint32_t uncounted = std::lower_bound(first, uncounted_.end(), offset) - first;
  return {line, offset - starts_[line] - uncounted};
}

// What an offset is depends only on its byte and the one before, so only those of the new text and the next can change.
void Lines::replace(uint32_t begin, uint32_t end, std::string_view text) {
  text_.replace(begin, end - begin, text);
  const uint32_t new_end = begin + text.size();
  std::vector<uint32_t> starts;
  std::vector<uint32_t> uncounted;
  for (uint32_t offset = begin; offset <= new_end; ++offset) {
    if (starts_line(offset)) starts.push_back(offset);
    if (is_uncounted(offset)) uncounted.push_back(offset);
  }
  splice(starts_, begin, end, new_end, starts);
  splice(uncounted_, begin, end, new_end, uncounted);
}

}  // namespace woad::lsp
