// Decides where lines break. Whatever fits is written on one line; anything else breaks at its outermost level, and its
// parts get the same choice. Each function writes what starts at the writer's next token.
//
// A stretch that was found to fit is always written on one line. So the breaks that the result has, and the tables that
// they make, change no decision when it is formatted again.
#pragma once

#include "format/writer.hpp"

namespace woad::formatter {

class Layout {
 public:
  Layout(const Outline& outline, Writer& out) : outline_(outline), out_(out) {}
  void file();

 private:
  // Items and operands up to this width share lines, and such a member or index stays with what it selects from.
  static constexpr uint32_t kShort = 10;

  struct Room {
    uint32_t tail;  // The columns that what follows needs on the last line.
    uint32_t hang;  // The indent of the later lines of a chain of operators.
  };

  // What the next phrase comes after.
  enum class After : uint8_t { kOpening, kDefinition, kConditionalBlock, kOther };

  [[nodiscard]] uint32_t next() const { return out_.next(); }
  [[nodiscard]] TokenKind kind(uint32_t token) const { return outline_[token].kind; }
  [[nodiscard]] static bool fits_at(uint32_t indent, uint32_t width) { return indent + width <= last_column(indent); }
  [[nodiscard]] bool fits(uint32_t last, uint32_t tail) const {
    return out_.column() + outline_.width(next(), last) + tail <= last_column(out_.indent());
  }
  // Writes the tokens through `last` if they fit.
  bool flat(uint32_t last, uint32_t tail) {
    const bool does_fit = fits(last, tail);
    if (does_fit) out_.tokens_through(last);
    return does_fit;
  }
  // The tail of what comes before `token`, given the token's own.
  [[nodiscard]] uint32_t tail_with(uint32_t token, uint32_t tail) const {
    return outline_[token].must_break ? 0 : outline_[token].end - outline_[token - 1].end + tail;
  }

  // blocks.cpp

  [[nodiscard]] uint32_t block_indent() const { return size32(blocks_) * kIndent; }
  void phrase();
  void head(After after_block);
  void close_block();
  bool one_line_clauses();

  // phrases.cpp

  [[nodiscard]] uint32_t past_attributes(uint32_t first) const;
  void attributes(uint32_t last, uint32_t tail, bool have_own_line);
  void words(uint32_t last, Room room);
  [[nodiscard]] uint32_t tail_after(uint32_t token, uint32_t last, uint32_t tail) const;
  void value(ExprId id, uint32_t tail);

  // expressions.cpp

  void expression(ExprId id, Room room);
  void selection(ExprId id, Room room);
  void group(ExprId inner, uint32_t tail);
  void chain(ExprId id, Room room);
  bool hug_last_operand(ExprId id, Room room);
  [[nodiscard]] ExprId before_first_break(ExprId id) const;
  [[nodiscard]] TokenKind level(ExprId id) const;
  [[nodiscard]] uint32_t selector_width(ExprId id) const;
  [[nodiscard]] uint32_t first_opener(ExprId id) const;
  [[nodiscard]] bool is_number(ExprId id) const;

  // lists.cpp

  void list(uint32_t tail);
  bool hug_argument(uint32_t tail);
  void items(uint32_t close, uint32_t indent);
  [[nodiscard]] uint32_t items_per_line(uint32_t open, uint32_t indent) const;
  [[nodiscard]] bool matrix_fits(uint32_t open, uint32_t per_line, uint32_t indent) const;

  const Outline& outline_;
  Writer& out_;
  SmallVector<After, 16> blocks_;  // For each that is open, what it will be to the phrase after it.
  After after_ = After::kOpening;
  SmallVector<ExprId, 32> operators_;
};

}  // namespace woad::formatter
