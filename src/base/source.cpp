#include "base/source.hpp"

#include <algorithm>

namespace woad {
namespace {

bool starts_code_point(char byte) { return (static_cast<uint8_t>(byte) & 0xC0U) != 0x80; }

uint32_t count_code_points(std::string_view text) {
  return static_cast<uint32_t>(std::count_if(text.begin(), text.end(), starts_code_point));
}

}  // namespace

Source::Source(std::string_view file, std::string_view text) : file_(file) {
  padded_.reserve(text.size() + kPadding);
  padded_.append(text).append(kPadding, '\0');
}

uint32_t line_break_size(std::string_view text) {
  if (text.starts_with("\r\n") || text.starts_with("\xC2\x85")) return 2;
  if (text.starts_with("\xE2\x80\xA8") || text.starts_with("\xE2\x80\xA9")) return 3;
  return !text.empty() && text[0] >= '\n' && text[0] <= '\r' ? 1 : 0;
}

LineTable::LineTable(std::string_view text) : text_(text) {
  uint32_t begin = 0;
  for (uint32_t at = 0; at < text.size();) {
    const uint32_t size = line_break_size(text.substr(at));
    if (size != 0) {
      lines_.push_back({begin, at});
      begin = at + size;
    }
    at += std::max(size, 1U);
  }
  lines_.push_back({begin, size32(text)});
}

uint32_t LineTable::line_index(uint32_t position) const {
  const auto after =
      std::partition_point(lines_.begin(), lines_.end(), [&](Span line) { return line.begin <= position; });
  return static_cast<uint32_t>(after - lines_.begin()) - 1;
}

LineTable::Location LineTable::locate(uint32_t position) const {
  const uint32_t index = line_index(position);
  const uint32_t begin = lines_[index].begin;
  return {index + 1, count_code_points(text_.substr(begin, position - begin)) + 1};
}

std::string LineTable::excerpt(Span span) const {
  constexpr uint32_t kContextBytes = 100;
  const Span line = lines_[line_index(span.begin)];
  const uint32_t mark = std::min(span.begin, line.end);
  uint32_t begin = mark - std::min(mark - line.begin, kContextBytes);
  uint32_t end = std::min(line.end, mark + kContextBytes);
  while (begin < mark && !starts_code_point(text_[begin])) ++begin;
  while (end > mark && end < line.end && !starts_code_point(text_[end])) --end;

  std::string shown = begin > line.begin ? "..." : "";
  std::string marks(shown.size(), ' ');
  for (uint32_t at = begin; at < end; ++at) {
    const char byte = text_[at];
    // Control characters in a shader must not reach the terminal.
    const bool is_control = (static_cast<uint8_t>(byte) < ' ' && byte != '\t') || byte == '\x7F';
    shown += is_control ? '?' : byte;
    if (at < mark && starts_code_point(byte)) marks += byte == '\t' ? '\t' : ' ';
  }
  if (end < line.end) shown += "...";
  const uint32_t marked = count_code_points(text_.substr(mark, std::clamp(span.end, mark, end) - mark));
  return shown + '\n' + marks + std::string(std::max(marked, 1U), '^');
}

}  // namespace woad
