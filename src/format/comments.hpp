// Finds the comments between two tokens, and decides what each belongs to.
#pragma once

#include "base/source.hpp"

namespace woad::formatter {

struct Comment {
  enum class Place : uint8_t {
    // A `/* */` within a line goes wherever its token goes:
    kSuffix,  // after the token before it,
    kPrefix,  // or before the next one.
    // The others keep the next token off their line.
    kTrailing,   // On the line of what is before it.
    kContinued,  // A `//` right below one that trails code.
    kOwnLine,
  };

  [[nodiscard]] bool is_inline() const { return place <= Place::kPrefix; }

  Span span;
  Place place = Place::kOwnLine;
  bool is_block = false;
  bool has_many_lines = false;
  uint32_t breaks_before = 0;
};

// What the next token does with a `/* */` that is on the line of the token before.
enum class Leaning : uint8_t {
  kTakesIt,       // As in `f(/* scale */ 2.0)`.
  kLeavesIt,      // As in `f(2.0 /* scale */, x)`.
  kLeavesInline,  // The same, unless a line break follows: a comma may have to go before the comment.
  kStandsApart,
};

struct Gap {
  bool has_break = false;   // Anywhere in it.
  bool ends_blank = false;  // A blank line comes just before the token, or before its prefixes.
  bool is_hard = false;     // It has a comment that is not inline.
};

// Appends the comments in `span`, which holds only those and blankspace. `is_closer` is about the token after it.
Gap read_gap(std::string_view text, Span span, Leaning leaning, bool is_closer, Vector<Comment>& comments);

// Of a position in the source. It reads the line up to there.
uint32_t source_column(std::string_view text, uint32_t position);

}  // namespace woad::formatter
