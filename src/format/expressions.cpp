// Expressions that do not fit on a line.
#include "format/layout.hpp"

namespace woad::formatter {

using enum TokenKind;

void Layout::expression(ExprId id, Room room) {
  const uint32_t last = outline_[id].last;
  if (flat(last, room.tail)) return;
  const syntax::Expr& expr = outline_.node(id);
  switch (expr.kind) {
    case ExprKind::kName:
      out_.tokens_through(raw(expr.token));
      if (next() <= last) list(room.tail);
      break;
    case ExprKind::kCall:
      expression(expr.left, {tail_with(outline_[last].partner, 0), room.hang});
      list(room.tail);
      break;
    case ExprKind::kParen: group(expr.left, room.tail); break;
    case ExprKind::kUnary:
      out_.token();
      expression(expr.left, room);
      break;
    case ExprKind::kBinary: chain(id, room); break;
    case ExprKind::kIndex:
    case ExprKind::kMember: selection(id, room); break;
    default: out_.token();
  }
}

void Layout::selection(ExprId id, Room room) {
  const syntax::Expr& expr = outline_.node(id);
  const uint32_t first = outline_[expr.left].last + 1;
  const uint32_t last = raw(expr.token);
  const uint32_t width = selector_width(id);
  const bool is_short = width <= kShort;
  const bool is_member = expr.kind == ExprKind::kMember;
  const uint32_t below = out_.indent() + kIndent;
  const uint32_t stays = is_member && !outline_[last].is_hard ? 0 : tail_with(first, 0);
  expression(expr.left, {is_short ? width + room.tail : stays, room.hang});
  if (is_member) {
    const bool helps = out_.column() > below + kIndent;
    if (outline_[first].is_hard || (helps && !fits(last, room.tail))) out_.line(below);
    out_.tokens_through(last);
  } else if (!flat(last, is_short ? 0 : room.tail)) {
    group(expr.right(), room.tail);
  }
}

// The brackets stay around a call or other brackets, whose own lines show the nesting.
void Layout::group(ExprId inner, uint32_t tail) {
  const uint32_t open = next();
  const uint32_t close = outline_[open].partner;
  const uint32_t indent = out_.indent();
  const bool is_chain = outline_.node(inner).kind == ExprKind::kBinary;
  const bool fits_below = fits_at(indent + kIndent, outline_.width(inner));
  const bool has_comment = outline_[open + 1].is_hard || outline_[close].is_hard;
  const bool hugs = !is_chain && !has_comment && !fits_below && fits(first_opener(inner), 0);
  out_.token();
  if (!hugs) out_.line(indent + kIndent);
  expression(inner, {hugs ? tail_with(close, tail) : 0, indent + kIndent});
  if (!hugs) out_.closing_line(indent);
  out_.token();
}

// Each operator starts a line. Where a comment follows one, each ends a line instead, so that no comment moves.
void Layout::chain(ExprId id, Room room) {
  if (hug_last_operand(id, room)) return;
  const auto operator_of = [&](ExprId node) { return raw(outline_.node(node).token); };
  ScratchList<ExprId> nodes(operators_);  // The last operator is first.
  bool trails = false;
  uint32_t widest = 0;
  ExprId first = id;
  for (; level(first) == level(id); first = outline_.node(first).left) {
    nodes.add(first);
    trails |= outline_[operator_of(first) + 1].is_hard;
    widest = std::max(widest, outline_[outline_[first].last].end - outline_[operator_of(first)].end - 1);
    if (outline_[operator_of(first)].is_hard) widest = kTooWide;
  }
  const bool shares_lines = !trails && std::max(widest, outline_.width(first)) <= kShort;
  const auto room_before = [&](uint32_t index) {
    if (index == 0) return Room{room.tail, room.hang + kIndent};
    return Room{trails ? tail_with(operator_of(nodes[index - 1]), 0) : 0, room.hang + kIndent};
  };

  const uint32_t indent = out_.indent();
  const uint32_t lines = out_.line_count();
  expression(first, room_before(nodes.size()));
  // As in `) * scale;`. The first operand may have started a line without being broken.
  const bool is_at_closer = out_.line_count() > lines + 1 && out_.last_indent() == indent;
  if (is_at_closer && !outline_[next()].is_hard && flat(outline_[id].last, room.tail)) return;
  for (uint32_t index = nodes.size(); index-- != 0;) {
    const ExprId operand = outline_.node(nodes[index]).right();
    out_.hang(room.hang);
    if (trails) out_.token();
    if (!shares_lines || !fits(outline_[operand].last, room_before(index).tail)) out_.line(room.hang);
    if (!trails) out_.token();
    expression(operand, room_before(index));
  }
}

// As in `scale * (`, where the brackets would have to break on a line of their own too.
bool Layout::hug_last_operand(ExprId id, Room room) {
  const syntax::Expr& expr = outline_.node(id);
  const uint32_t op = raw(expr.token);
  const uint32_t opener = first_opener(expr.right());
  const bool is_logic = kind(op) == kAndAnd || kind(op) == kOrOr;
  if (is_logic || outline_.node(expr.right()).kind == ExprKind::kBinary || !outline_.opens(opener)) return false;
  if (fits_at(room.hang, outline_.width(op, outline_[id].last) + room.tail) || !fits(opener, 0)) return false;
  out_.tokens_through(op);
  expression(expr.right(), room);
  return true;
}

// The first operand of a chain, or what a long member is selected from. Otherwise the expression itself.
ExprId Layout::before_first_break(ExprId id) const {
  const syntax::Expr& expr = outline_.node(id);
  if (expr.kind == ExprKind::kMember) return selector_width(id) > kShort ? expr.left : id;
  for (const TokenKind outer = level(id); outer != kEnd && level(id) == outer;) id = outline_.node(id).left;
  return id;
}

// The operators of one chain have the same. It is kEnd for what is no chain.
TokenKind Layout::level(ExprId id) const {
  const syntax::Expr& expr = outline_.node(id);
  const TokenKind op = expr.kind == ExprKind::kBinary ? kind(raw(expr.token)) : kEnd;
  if (op == kMinus) return kPlus;
  return op == kSlash || op == kPercent ? kStar : op;
}

// Of the `.member` or `[index]`.
uint32_t Layout::selector_width(ExprId id) const {
  return outline_[outline_[id].last].end - outline_[outline_[outline_.node(id).left].last].end;
}

// The first `(` or `[`, or else the last token. The first line of the expression goes at least that far.
uint32_t Layout::first_opener(ExprId id) const {
  uint32_t token = outline_[id].first;
  while (token != outline_[id].last && kind(token) != kLeftParen && kind(token) != kLeftBracket) {
    token = kind(token) == kTemplateStart ? outline_[token].partner : token + 1;
  }
  return token;
}

bool Layout::is_number(ExprId id) const {
  const syntax::Expr& expr = outline_.node(id);
  return outline_.node(expr.kind == ExprKind::kUnary ? expr.left : id).kind == ExprKind::kLiteral;
}

}  // namespace woad::formatter
