#include "format/comments.hpp"

#include "format/columns.hpp"
#include "syntax/comments.hpp"

namespace woad::formatter {
namespace {

using Place = Comment::Place;

// Gives the number of line breaks after the last comment.
uint32_t find_comments(std::string_view text, Span gap, Vector<Comment>& comments) {
  uint32_t breaks = 0;
  for (uint32_t at = gap.begin; at < gap.end;) {
    if (text[at] == ' ') {
      ++at;
    } else if (text[at] == '/') {
      const Span span = {at, syntax::end_of_comment(text, at)};
      const bool is_block = text[at + 1] == '*';
      const bool has_many_lines = is_block && text.substr(at, span.size()).find_first_of("\n\r") != text.npos;
      comments.push_back({span, Place::kOwnLine, is_block, has_many_lines, std::exchange(breaks, 0)});
      at = span.end;
    } else {
      const uint32_t size = text[at] == '\n' ? 1 : line_break_size(text.substr(at));
      breaks += size != 0 ? 1 : 0;
      at += std::max(size, 1U);
    }
  }
  return breaks;
}

bool may_be_inline(const Comment& comment) { return comment.is_block && !comment.has_many_lines; }

void place_apart(std::string_view text, std::span<Comment> comments, bool follows_token) {
  for (Comment& comment : comments) {
    if (comment.breaks_before == 0 && (follows_token || &comment != comments.data())) comment.place = Place::kTrailing;
  }
  if (comments.size() < 2 || comments[0].place != Place::kTrailing || comments[0].is_block) return;
  const uint32_t column = source_column(text, comments[0].span.begin);
  for (Comment& comment : comments.subspan(1)) {
    if (comment.is_block || comment.breaks_before != 1 || source_column(text, comment.span.begin) != column) return;
    comment.place = Place::kContinued;
  }
}

}  // namespace

// Wherever the layout puts a line break, an inline comment must be placed the same when the result is read again.
Gap read_gap(std::string_view text, Span span, Leaning leaning, bool is_closer, Vector<Comment>& comments) {
  const size_t known = comments.size();
  uint32_t breaks = find_comments(text, span, comments);
  Gap gap = {.has_break = breaks != 0, .ends_blank = breaks > 1};
  if (comments.size() == known) return gap;

  Comment* first = comments.data() + known;
  Comment* end = comments.end();
  gap.has_break |= std::any_of(first, end, [](const Comment& c) { return c.breaks_before != 0 || c.has_many_lines; });
  const bool follows_token = span.begin != 0;
  if (follows_token && (leaning == Leaning::kLeavesIt || (leaning == Leaning::kLeavesInline && !gap.has_break))) {
    for (; first != end && may_be_inline(*first) && first->breaks_before == 0; ++first) first->place = Place::kSuffix;
  }
  gap.is_hard = first != end && leaning != Leaning::kTakesIt;
  for (; !is_closer && end != first && breaks == 0 && may_be_inline(end[-1]); --end) {
    end[-1].place = Place::kPrefix;
    breaks = end[-1].breaks_before;
  }
  gap.ends_blank = breaks > 1;
  gap.is_hard |= first != end;
  place_apart(text, {first, end}, follows_token);
  return gap;
}

uint32_t source_column(std::string_view text, uint32_t position) {
  uint32_t begin = position;
  while (begin != 0 && line_break_size(text.substr(begin - 1)) == 0) --begin;
  return column_after(text.substr(begin, position - begin));
}

}  // namespace woad::formatter
