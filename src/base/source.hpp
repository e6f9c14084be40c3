// Source text and positions in it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/ids.hpp"

namespace woad {

// The bytes [begin, end) of the source.
struct Span {
  uint32_t begin = kNoIndex;
  uint32_t end = kNoIndex;

  static constexpr Span at(uint32_t position) { return {position, position}; }
  [[nodiscard]] constexpr uint32_t size() const { return end - begin; }
  [[nodiscard]] constexpr bool is_in_source() const { return begin != kNoIndex; }
};

// A part of the source whose declarations hold only within it.
struct Scope {
  Span span;
  uint32_t parent;  // In the same list; kNoIndex at module scope.
};

// The text of one file, or of several with a line break between them. Names are views of it, so it does not move.
class Source {
 public:
  // The text is followed by this many zero bytes, so that the lexer can look ahead without a check.
  static constexpr uint32_t kPadding = 32;

  // A byte order mark at the start is how a file was saved, and no part of the text.
  static std::string_view without_mark(std::string_view saved) {
    constexpr std::string_view kMark = "\xEF\xBB\xBF";
    return saved.substr(saved.starts_with(kMark) ? kMark.size() : 0);
  }

  struct File {
    std::string name;
    Span span;
    uint32_t mark_size;

    // Where a position is in what was given.
    [[nodiscard]] uint32_t saved_offset(uint32_t position) const { return mark_size + position - span.begin; }
  };

  Source(std::string_view file, std::string_view saved);
  explicit Source(const Source&) = default;
  Source& operator=(const Source&) = delete;

  // Adds the one file of `other`, and gives its first position. Earlier views of the text become invalid.
  uint32_t append(const Source& other);
  // Files are numbered in the order of their text.
  [[nodiscard]] uint32_t file_count() const { return size32(later_files_) + 1; }
  [[nodiscard]] const File& file(uint32_t index = 0) const {
    return index == 0 ? first_file_ : later_files_[index - 1];
  }
  [[nodiscard]] uint32_t file_index(uint32_t position) const;
  [[nodiscard]] const File& file_at(uint32_t position) const { return file(file_index(position)); }

  [[nodiscard]] std::string_view text() const { return {padded_.data(), padded_.size() - kPadding}; }
  [[nodiscard]] std::string_view text(Span span) const { return text().substr(span.begin, span.size()); }
  // For a fix to repeat: the text, unless it is long or has a line break.
  [[nodiscard]] std::optional<std::string_view> snippet(Span span) const;

 private:
  File first_file_;
  std::vector<File> later_files_;
  std::string padded_;
};

// WGSL "Blankspace and Line Breaks": the size in bytes of the line break that `text` starts with, or 0.
uint32_t line_break_size(std::string_view text);

// Turns positions into what people read.
class LineTable {
 public:
  struct Place {
    uint32_t offset = 0;
    uint32_t line = 1;    // In its file.
    uint32_t column = 1;  // In code points.
    uint32_t line_begin = 0;
  };

  explicit LineTable(const Source& source);
  [[nodiscard]] Place locate(uint32_t position) const;

 private:
  // Places are kept at this distance, so that neither many lines nor one long line is costly.
  static constexpr uint32_t kStride = 128;

  [[nodiscard]] Place advance(Place place, uint32_t position) const;

  [[nodiscard]] Place locate_in_whole(uint32_t position) const {
    return advance(milestones_[position / kStride], position);
  }

  const Source& source_;
  std::string_view text_;
  std::vector<Place> milestones_;
};

}  // namespace woad
