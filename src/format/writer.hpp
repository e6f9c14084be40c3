// Writes the tokens in their order, with their comments. The layout says only where lines start, so it can lose none.
#pragma once

#include "format/columns.hpp"
#include "format/outline.hpp"

namespace woad::formatter {

enum class Blank : uint8_t { kNever, kAsItWas, kAlways };

class Writer {
 public:
  explicit Writer(const Outline& outline);

  [[nodiscard]] uint32_t next() const { return next_; }
  // Where the next token would start, and the indent of its line.
  [[nodiscard]] uint32_t column() const { return starts_line() ? indent() : column_ + outline_[next_].has_space; }
  [[nodiscard]] uint32_t indent() const { return line_ ? line_->indent : outline_[next_].is_hard ? hang_ : indent_; }
  // Of the line with the last token.
  [[nodiscard]] uint32_t last_indent() const { return indent_; }
  [[nodiscard]] uint32_t line_count() const { return line_count_; }

  // The next token starts a line.
  void line(uint32_t indent, Blank blank = Blank::kNever) { line_ = {indent, indent, blank, false}; }
  // The next token, a closing bracket, starts a line. The comments before it are inside the brackets.
  void closing_line(uint32_t indent);
  // The indent of a line that only a comment starts, until the layout starts another.
  void hang(uint32_t indent) { hang_ = indent; }

  void token() { token_after(starts_line() ? 0 : outline_[next_].has_space); }
  void token_after(uint32_t spaces);
  void tokens_through(uint32_t last) {
    while (next_ <= last) token();
  }
  void add_comma();

  // After the last token. See `lay_out`.
  std::optional<std::string> finish();

 private:
  struct Line {
    uint32_t indent;
    uint32_t comment_indent;
    Blank blank;
    bool closes;
  };

  // A comment after code. Those of one run are aligned at the end, when all their lines are known.
  struct Remark {
    uint32_t offset;  // In the text.
    uint32_t column;
    uint32_t width;
    uint32_t run;
    bool is_continued;
  };

  [[nodiscard]] bool starts_line() const { return line_ || outline_[next_].is_hard; }
  [[nodiscard]] bool has_comment_before(uint32_t token) const {
    return comment_->span.begin < outline_.span(token).begin;
  }
  [[nodiscard]] std::string_view text_of(const Comment& comment) const;

  void start_line();
  // Gives whether any starts a line.
  bool comments_apart(const Line& line);
  void trailing_comment(bool follows_code);
  void comment_lines(uint32_t indent);
  void inline_comments(Comment::Place place, uint32_t before);
  void new_line(uint32_t indent, bool is_blank = false);
  void put(std::string_view text) { text_.append(text); }
  void put_spaces(uint32_t count) { std::fill_n(text_.extend(count), count, ' '); }
  [[nodiscard]] std::span<const Remark> aligned_with(const Remark* first, uint32_t& column) const;

  const Outline& outline_;
  std::string_view line_ending_ = "\n";
  Vector<char> text_;
  SmallVector<Remark, 16> remarks_;
  const Comment* comment_;  // The next.
  uint32_t next_ = 0;
  std::optional<Line> line_;  // The one that the next token starts.
  uint32_t column_ = 0;
  uint32_t indent_ = 0;
  uint32_t hang_ = 0;
  uint32_t line_count_ = 0;
  uint32_t run_ = 0;
  bool is_closing_line_ = false;
};

}  // namespace woad::formatter
