#include "base/source.hpp"

#include "base/bytes.hpp"
#include "base/unicode.hpp"

namespace woad {

Source::Source(std::string_view file, std::string_view saved) {
  const std::string_view text = without_mark(saved);
  first_file_ = {std::string(file), {0, size32(text)}, size32(saved) - size32(text)};
  padded_.reserve(text.size() + kPadding);
  padded_.append(text).append(kPadding, '\0');
}

uint32_t Source::append(const Source& other) {
  const uint32_t begin = size32(text()) + 1;
  padded_.resize(begin);
  padded_.back() = '\n';
  padded_.append(other.padded_);
  later_files_.push_back({other.file().name, {begin, size32(text())}, other.file().mark_size});
  return begin;
}

uint32_t Source::file_index(uint32_t position) const {
  const auto after = std::partition_point(later_files_.begin(), later_files_.end(),
                                          [&](const File& file) { return file.span.begin <= position; });
  return static_cast<uint32_t>(after - later_files_.begin());
}

std::optional<std::string_view> Source::snippet(Span span) const {
  constexpr uint32_t kLongest = 200;
  if (span.size() > kLongest) return std::nullopt;
  for (uint32_t at = span.begin; at < span.end; ++at) {
    if (line_break_size(text().substr(at)) != 0) return std::nullopt;
  }
  return text(span);
}

uint32_t line_break_size(std::string_view text) {
  switch (text.empty() ? '\0' : text[0]) {
    case '\n':
    case '\v':
    case '\f': return 1;
    case '\r': return text.starts_with("\r\n") ? 2 : 1;
    case '\xC2': return text.starts_with("\xC2\x85") ? 2 : 0;
    case '\xE2': return text.starts_with("\xE2\x80\xA8") || text.starts_with("\xE2\x80\xA9") ? 3 : 0;
    default: return 0;
  }
}

LineTable::LineTable(const Source& source) : source_(source), text_(source.text()), milestones_(1) {
  milestones_.reserve(text_.size() / kStride + 1);
  for (uint32_t at = kStride; at <= text_.size(); at += kStride) milestones_.push_back(advance(milestones_.back(), at));
}

// It stops short of a line break that `position` is within.
LineTable::Place LineTable::advance(Place place, uint32_t position) const {
  while (place.offset < position) {
    const uint32_t plain = std::min(first_of(load_bytes(&text_[place.offset]) <= '\r'), position - place.offset);
    place.offset += plain;
    place.column += plain;
    if (plain == kBytes || place.offset == position) continue;
    const uint32_t size = line_break_size(text_.substr(place.offset));
    if (place.offset + size > position) break;
    if (size != 0) {
      place = {place.offset + size, place.line + 1, 1, place.offset + size};
    } else if (starts_code_point(text_[place.offset++])) {
      ++place.column;
    }
  }
  return place;
}

LineTable::Place LineTable::locate(uint32_t position) const {
  Place place = locate_in_whole(position);
  place.line -= locate_in_whole(source_.file_at(position).span.begin).line - 1;
  return place;
}

}  // namespace woad
