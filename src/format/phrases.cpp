// The words of a phrase or of an item in a list, around its expressions and brackets.
#include "format/layout.hpp"

namespace woad::formatter {

using enum TokenKind;

// `@!name` is no attribute here, but a directive.
uint32_t Layout::past_attributes(uint32_t first) const {
  while (kind(first) == kAt && kind(first + 1) != kBang) first = outline_.last_of_attribute(first) + 1;
  return first;
}

// A condition has a line to itself, unless a block follows. The others share one, perhaps with the tokens up to `last`.
void Layout::attributes(uint32_t last, uint32_t tail, bool have_own_line) {
  const uint32_t indent = out_.indent();
  for (const uint32_t subject = past_attributes(next()); next() != subject;) {
    const bool is_condition = outline_.is_condition(next());
    const uint32_t end = outline_.last_of_attribute(next()) + 1;
    words(end - 1, {kind(end) == kLeftBrace ? tail_with(end, 0) : 0, indent + kIndent});
    bool breaks = is_condition || outline_[end].is_hard;
    if (end != subject) {
      breaks |= outline_.is_condition(end) || !fits(outline_.last_of_attribute(end), 0);
    } else {
      breaks |= have_own_line || !fits(last, tail);
    }
    if (breaks && kind(end) != kLeftBrace) out_.line(indent);
  }
}

void Layout::words(uint32_t last, Room room) {
  if (flat(last, room.tail)) return;
  const uint32_t indent = out_.indent();
  const auto tail = [&](uint32_t token) { return tail_after(token, last, room.tail); };
  while (next() <= last) {
    const Piece& piece = outline_[next()];
    if (piece.expression != ExprId::kNone) {
      expression(piece.expression, {tail(outline_[piece.expression].last), room.hang});
      continue;
    }
    if (outline_.opens(next())) {
      // Parameters break before anything after them does.
      list(piece.role == Role::kParameters ? kTooWide : tail(piece.partner));
      continue;
    }
    const bool follows_parameters = piece.kind == kArrow && kind(next() - 2) != kLeftParen;
    if (piece.kind == kArrow && !follows_parameters && !fits(last, room.tail)) out_.line(indent + kIndent);
    out_.token();
    if (next() > last) return;
    const ExprId following = outline_[next()].expression;
    const uint32_t end = following != ExprId::kNone ? outline_[following].last : next();
    if (piece.kind == kColon || syntax::is_assignment(piece.kind)) {
      if (following != ExprId::kNone) value(following, tail(end));
    } else if (piece.kind == kComma && !fits(end, tail(end))) {
      out_.line(indent + kIndent);
    }
  }
}

// From `token` to the next place where the line can break.
uint32_t Layout::tail_after(uint32_t token, uint32_t last, uint32_t tail) const {
  uint32_t end = token;
  while (end != last && !outline_[end + 1].must_break) {
    const Piece& piece = outline_[++end];
    const bool breaks_after = piece.kind == kColon || piece.kind == kComma || syntax::is_assignment(piece.kind);
    if (end != last && (outline_.opens(end) || (breaks_after && !piece.is_dropped))) break;
  }
  return outline_[end].end - outline_[token].end + (end == last ? tail : 0);
}

// After `=` or `:`. It moves to the next line if that saves it, or its start, from being broken.
void Layout::value(ExprId id, uint32_t tail) {
  const Stretch& whole = outline_[id];
  const uint32_t below = out_.last_indent() + kIndent;
  const auto is_better_below = [&](uint32_t last, uint32_t after) {
    return !fits(last, after) && fits_at(below, outline_.width(whole.first, last) + after);
  };
  const ExprId start = before_first_break(id);
  const bool cannot_start = out_.column() > below + kIndent && !fits(first_opener(start), 0);
  if (outline_[whole.first].is_hard || cannot_start || is_better_below(whole.last, tail) ||
      (start != id && is_better_below(outline_[start].last, 0))) {
    out_.line(below);
  }
  expression(id, {tail, below});
}

}  // namespace woad::formatter
