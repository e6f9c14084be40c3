#include "format/writer.hpp"

#include <cstring>

namespace woad::formatter {
namespace {

// A trailing comment moves no further than this from its code, to line up with others.
constexpr uint32_t kMostPadding = 32;

constexpr std::string_view kSpaceOrTab = " \t";

std::string_view trim_end(std::string_view text) { return text.substr(0, text.find_last_not_of(kSpaceOrTab) + 1); }

// Removes the first line from `text`, with its ending.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\n\r"));
  text.remove_prefix(line.size() + line_break_size(text.substr(line.size())));
  return trim_end(line);
}

}  // namespace

Writer::Writer(const Outline& outline) : outline_(outline), comment_(outline.comments()) {
  const std::string_view source = outline.text();
  if (const size_t first = source.find_first_of("\n\r"); first != std::string_view::npos) {
    line_ending_ = source.substr(first, line_break_size(source.substr(first)));
  }
  text_.reserve(source.size() + source.size() / 4 + Source::kPadding);
}

void Writer::closing_line(uint32_t indent) {
  const bool is_empty = outline_[next_].partner == next_ - 1;
  line_ = {indent, indent + kIndent, is_empty ? Blank::kNever : Blank::kAsItWas, true};
}

void Writer::token_after(uint32_t spaces) {
  if (starts_line()) start_line();
  const Piece& piece = outline_[next_];
  const Span span = outline_.span(next_);
  column_ += spaces + piece.end - piece.begin;
  if (piece.has_comments || spaces > 1 || span.size() > Source::kPadding) {
    put_spaces(spaces);
    inline_comments(Comment::Place::kPrefix, next_);
    put(outline_.text(next_));
    inline_comments(Comment::Place::kSuffix, next_ + 1);
  } else {
    // A copy of a fixed size needs no call and no branch, and the source is padded for it.
    text_.make_room(1 + Source::kPadding);
    *text_.end() = ' ';
    std::memcpy(text_.extend(spaces + span.size()) + spaces, outline_.text().data() + span.begin, Source::kPadding);
  }
  if (outline_[++next_].is_dropped) ++next_;
}

void Writer::add_comma() {
  text_.push_back(',');
  ++column_;
}

void Writer::inline_comments(Comment::Place place, uint32_t before) {
  for (; has_comment_before(before) && comment_->place == place; ++comment_) {
    if (place == Comment::Place::kSuffix && text_.back() != '(') put(" ");
    put(text_of(*comment_));
    if (place == Comment::Place::kPrefix) put(" ");
  }
}

std::string_view Writer::text_of(const Comment& comment) const {
  return trim_end(outline_.text().substr(comment.span.begin, comment.span.size()));
}

// A run of remarks goes on over lines of one indent, which have a remark or are items of a list.
void Writer::start_line() {
  const Line line = line_.value_or(Line{hang_, hang_, Blank::kNever, false});
  if (line_) hang_ = line.indent + kIndent;
  line_.reset();
  const Piece& piece = outline_[next_];
  const size_t remark_count = remarks_.size();
  const bool ends_item = !text_.empty() && text_.back() == ',';
  if (line.indent > indent_) ++run_;
  const bool follows_comment = piece.is_hard && comments_apart(line);
  const bool keeps_blank = !line.closes && (follows_comment || line.blank != Blank::kNever);
  const bool is_blank = line.blank == Blank::kAlways || (keeps_blank && piece.had_blank);
  const bool goes_on = (ends_item || remarks_.size() != remark_count) && line.indent == indent_ && !is_closing_line_;
  if (!goes_on || is_blank) ++run_;
  new_line(line.indent, is_blank);
  column_ = indent_ = line.indent;
  is_closing_line_ = line.closes;
  ++line_count_;
}

bool Writer::comments_apart(const Line& line) {
  bool has_started_line = false;
  for (const Comment* const first = comment_; has_comment_before(next_) && !comment_->is_inline(); ++comment_) {
    if (comment_->place == Comment::Place::kTrailing) {
      trailing_comment(comment_ == first);
      continue;
    }
    if (comment_->place == Comment::Place::kContinued) {
      new_line(column_ + 1);
      remarks_.push_back({size32(text_), column_ + 1, 0, run_, true});
      put(text_of(*comment_));
    } else {
      new_line(line.comment_indent, comment_->breaks_before > 1 && (has_started_line || line.blank != Blank::kNever));
      comment_lines(line.comment_indent);
      ++run_;
    }
    has_started_line = true;
  }
  return has_started_line;
}

void Writer::trailing_comment(bool follows_code) {
  put(" ");
  if (follows_code && !comment_->has_many_lines) {
    remarks_.push_back({size32(text_), column_ + 1, column_after(text_of(*comment_)), run_, false});
  }
  comment_lines(0);
}

// The later lines of a comment that starts a line move with it, if they are all indented at least as far.
void Writer::comment_lines(uint32_t indent) {
  std::string_view rest = text_of(*comment_);
  if (!comment_->has_many_lines) return put(rest);
  const std::string_view before = outline_.text().substr(0, comment_->span.begin);
  std::string_view margin = before.substr(trim_end(before).size());
  put(take_line(rest));
  bool moves = comment_->place == Comment::Place::kOwnLine;
  for (std::string_view later = rest; moves && !later.empty();) {
    const std::string_view line = take_line(later);
    moves = line.empty() || line.starts_with(margin);
  }
  if (!moves) margin = {};
  while (!rest.empty()) {
    const std::string_view line = take_line(rest);
    new_line(moves && !line.empty() ? indent : 0);
    if (!line.empty()) put(line.substr(margin.size()));
  }
}

void Writer::new_line(uint32_t indent, bool is_blank) {
  // Only indents can make the text many times larger than the source.
  if (text_.size() > limits::kSourceBytes) return;
  if (!text_.empty()) {
    put(line_ending_);
    if (is_blank) put(line_ending_);
  }
  put_spaces(indent);
}

// The remarks from `first` on that can share a column, without one passing the line width because of it.
std::span<const Writer::Remark> Writer::aligned_with(const Remark* first, uint32_t& column) const {
  uint32_t least = 0;
  uint32_t most = kNoIndex;
  const Remark* remark = first;
  for (; remark != remarks_.end() && remark->run == first->run; ++remark) {
    if (remark->is_continued) continue;
    uint32_t furthest = remark->column + kMostPadding;
    if (remark->column + remark->width <= kLineWidth) furthest = std::min(furthest, kLineWidth - remark->width);
    if (remark->column > most || furthest < least) break;
    least = std::max(least, remark->column);
    most = std::min(most, furthest);
  }
  column = least;
  return {first, remark};
}

std::optional<std::string> Writer::finish() {
  line_ = {0, 0, Blank::kAsItWas, true};
  start_line();
  if (text_.size() > limits::kSourceBytes) return std::nullopt;
  std::string aligned;
  aligned.reserve(text_.size() + remarks_.size() * kMostPadding);
  const char* copied = text_.data();
  for (const Remark* first = remarks_.begin(); first != remarks_.end();) {
    uint32_t column = 0;
    for (const Remark& remark : aligned_with(first, column)) {
      aligned.append(copied, text_.data() + remark.offset - copied).append(column - remark.column, ' ');
      copied = text_.data() + remark.offset;
      ++first;
    }
  }
  aligned.append(copied, text_.end() - copied);
  return aligned.size() <= limits::kSourceBytes ? std::optional(std::move(aligned)) : std::nullopt;
}

}  // namespace woad::formatter
