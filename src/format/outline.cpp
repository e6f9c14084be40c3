#include "format/outline.hpp"

#include "format/columns.hpp"

namespace woad::formatter {

using enum TokenKind;

Outline::Outline(const Source& source, const syntax::Tree& tree) : source_(source), tree_(tree) {
  pair_brackets();
  find_expressions();
  read_gaps();
  find_tables();
  add_up_widths();
}

uint32_t Outline::end_of_item(uint32_t first, uint32_t close) const {
  uint32_t at = first;
  while (at != close && pieces_[at].kind != kComma && pieces_[at].kind != kSemicolon) at = through(at) + 1;
  return at;
}

uint32_t Outline::last_of_attribute(uint32_t at) const {
  const Piece& after_name = pieces_[at + 2];
  return after_name.role == Role::kQualifiers ? after_name.partner : at + 1;
}

bool Outline::is_condition(uint32_t at) const { return syntax::condition_kind(text(at + 1)).has_value(); }

bool Outline::is_else_block(uint32_t token) const {
  return pieces_[token].kind == kAt && pieces_[token + 1].kind != kIf && is_condition(token) &&
         pieces_[last_of_attribute(token) + 1].kind == kLeftBrace;
}

// Until the widths are added up, each piece begins at 0.
void Outline::pair_brackets() {
  pieces_.reserve(tree_.tokens.size());
  SmallVector<uint32_t, 32> open;
  for (const syntax::Token& token : tree_.tokens) {
    const uint32_t index = size32(pieces_);
    Piece& piece = pieces_.push_back({.end = token.span.size(), .kind = token.kind});
    switch (token.kind) {
      case kLeftParen:
      case kLeftBracket:
      case kLeftBrace:
      case kTemplateStart:
        piece.role = role_of_opener(index, open.empty() ? Role::kBlock : pieces_[open.back()].role);
        open.push_back(index);
        break;
      case kRightParen:
      case kRightBracket:
      case kRightBrace:
      case kTemplateEnd:
        piece.partner = open.back();
        piece.role = pieces_[piece.partner].role;
        pieces_[piece.partner].partner = index;
        open.pop_back();
        break;
      case kIdentifier: piece.end = column_after(source_.text(token.span)); break;
      default: break;
    }
    // In `@!name`, both the `!` and the name count as that.
    const Piece& before = pieces_[index != 0 ? index - 1 : 0];
    if (index != 0 && (before.kind == kAt || (before.kind == kBang && before.role == Role::kAttributeName))) {
      piece.role = Role::kAttributeName;
    }
  }
}

// The tree has the last word on which parentheses are groups.
Role Outline::role_of_opener(uint32_t token, Role enclosing) const {
  const TokenKind before = pieces_[token - 1].kind;
  const TokenKind keyword = token >= 2 && pieces_[token - 2].role == Role::kPlain ? pieces_[token - 2].kind : kEnd;
  switch (pieces_[token].kind) {
    case kLeftBracket: return Role::kGroup;
    case kTemplateStart: return Role::kQualifiers;
    case kLeftParen:
      if (pieces_[token - 1].role == Role::kAttributeName || before == kDiagnostic) return Role::kQualifiers;
      if (before == kFor) return Role::kForHeader;
      return keyword == kFn ? Role::kParameters : Role::kArguments;
    default:
      if (keyword == kStruct) return Role::kMembers;
      const bool is_import = before == kColonColon || enclosing == Role::kImports ||
                             (pieces_[token - 1].role == Role::kPlain && text(token - 1) == "import");
      return is_import ? Role::kImports : Role::kBlock;
  }
}

// Each expression comes after its operands, so the last to start at a token is the largest.
void Outline::find_expressions() {
  stretches_.reserve(tree_.exprs.size());
  for (const syntax::Expr& expr : tree_.exprs) {
    const Stretch stretch = stretch_of(expr);
    pieces_[stretch.first].expression = stretches_.add(stretch);
  }
}

// It also gives operators and parentheses their roles.
Stretch Outline::stretch_of(const syntax::Expr& expr) {
  const uint32_t token = raw(expr.token);
  Piece& piece = pieces_[token];
  const Stretch left = expr.left != ExprId::kNone ? stretches_[expr.left] : Stretch{};
  switch (expr.kind) {
    case ExprKind::kName: {
      const uint32_t first = raw(tree_.path_start(expr.token));
      return {first, expr.arguments().empty() ? token : pieces_[token + 1].partner, false};
    }
    case ExprKind::kCall: {
      const std::span<const ExprId> arguments = tree_[expr.arguments()];
      const auto is_numbers = [&](ExprId argument) { return stretches_[argument].is_numbers; };
      return {left.first, token, !arguments.empty() && std::all_of(arguments.begin(), arguments.end(), is_numbers)};
    }
    case ExprKind::kParen:
      piece.role = pieces_[piece.partner].role = Role::kGroup;
      return {token, piece.partner, left.is_numbers};
    case ExprKind::kUnary: piece.role = Role::kUnary; return {token, left.last, left.is_numbers};
    case ExprKind::kBinary:
      piece.role = Role::kBinary;
      return {left.first, stretches_[expr.right()].last, left.is_numbers && stretches_[expr.right()].is_numbers};
    case ExprKind::kIndex:
    case ExprKind::kMember: return {left.first, token, false};
    default: return {token, token, true};
  }
}

void Outline::read_gaps() {
  const std::string_view source = text();
  for (uint32_t token = 0, begin = 0; token != pieces_.size(); begin = span(token++).end) {
    const Span gap = {begin, span(token).begin};
    const size_t known = comments_.size();
    require_breaks(token);
    if (gap.size() > 1 || (gap.size() == 1 && source[begin] != ' ')) read_comments(token, gap);
    if (token == 0) continue;

    Piece& piece = pieces_[token];
    Piece& before = pieces_[token - 1];
    piece.has_space = wants_space(token);
    if (before.kind == kComma && !before.is_hard && comments_.size() == known) {
      before.is_dropped =
          piece.kind == kSemicolon || piece.kind == kColon || piece.role == Role::kBlock || closes(token);
      if (before.is_dropped) --before.end;
    }
  }
  comments_.push_back({.span = Span::at(kNoIndex)});
}

// The rules that break a line however short it is, beside those of blocks and tables.
void Outline::require_breaks(uint32_t token) {
  Piece& piece = pieces_[token];
  if (piece.kind == kAt && is_condition(token)) {
    Piece& subject = pieces_[last_of_attribute(token) + 1];
    subject.must_break |= subject.kind != kLeftBrace;
  } else if (piece.kind == kLeftBrace && piece.role == Role::kImports) {
    piece.must_break |= pieces_[piece.partner + 1].kind != kSemicolon;  // It is in another list.
  } else if (piece.kind == kRightBrace && piece.role == Role::kBlock) {
    piece.must_break |= pieces_[token + 1].kind == kElse || is_else_block(token + 1);
  }
}

void Outline::read_comments(uint32_t token, Span gap) {
  Piece& piece = pieces_[token];
  const size_t known = comments_.size();
  const bool is_closer = piece.kind == kEnd || closes(token);
  const Gap found = read_gap(text(), gap, leaning_of(token), is_closer, comments_);
  piece.had_break = found.has_break;
  piece.had_blank = found.ends_blank;
  piece.is_hard = found.is_hard;
  piece.must_break |= found.is_hard;
  for (const Comment& comment : std::span(comments_).subspan(known)) {
    if (!comment.is_inline()) continue;
    Piece& owner = comment.place == Comment::Place::kSuffix ? pieces_[token - 1] : piece;
    owner.has_comments = true;
    const bool has_space = &owner == &piece || owner.kind != kLeftParen || &comment != &comments_[known];
    owner.end += column_after(source_.text(comment.span)) + (has_space ? 1 : 0);
  }
}

Leaning Outline::leaning_of(uint32_t token) const {
  const Piece& piece = pieces_[token];
  if (piece.kind == kEnd) return Leaning::kStandsApart;
  if (closes(token)) {
    if (piece.partner == token - 1 && !piece.must_break) return Leaning::kLeavesInline;
    const bool has_own_line = piece.role == Role::kBlock || piece.role == Role::kMembers;
    if (has_own_line || pieces_[token - 1].kind == kComma) return Leaning::kStandsApart;
    return ends_in_comma(piece.role) ? Leaning::kLeavesInline : Leaning::kLeavesIt;
  }
  const bool leaves = piece.kind == kComma || piece.kind == kSemicolon || piece.kind == kColon ||
                      piece.role == Role::kBinary || piece.role == Role::kBlock || syntax::is_assignment(piece.kind);
  return leaves ? Leaning::kLeavesIt : Leaning::kTakesIt;
}

bool Outline::wants_space(uint32_t token) const {
  const Piece& piece = pieces_[token];
  const Piece& before = pieces_[token - 1];
  switch (piece.kind) {
    case kComma:
    case kSemicolon:
    case kColon:
    case kColonColon:
    case kPlusPlus:
    case kRightParen:
    case kLeftBracket:
    case kRightBracket:
    case kTemplateStart:
    case kTemplateEnd: return false;
    case kDot: return before.kind == kInteger || before.kind == kFloat;  // `1.x` would be other tokens.
    case kRightBrace: return piece.role != Role::kImports && (before.kind != kLeftBrace || before.has_comments);
    case kLeftParen:
      if (piece.role != Role::kGroup) return piece.role == Role::kForHeader;
      break;
    case kMinus:
      if (piece.role == Role::kPlain) return false;  // Half of `--`.
      [[fallthrough]];
    case kAnd:
      if (before.kind == piece.kind) return true;  // So would `--x` and `&&x`.
      break;
    default: break;
  }
  switch (before.kind) {
    case kLeftParen:
    case kLeftBracket:
    case kTemplateStart:
    case kDot:
    case kColonColon:
    case kAt:
    case kBang: return false;
    case kLeftBrace: return before.role != Role::kImports;
    default: return before.role != Role::kUnary;
  }
}

void Outline::find_tables() {
  for (const syntax::Expr& expr : tree_.exprs) {
    if (expr.kind != ExprKind::kCall || expr.argument_count < 2) continue;
    Piece& close = pieces_[raw(expr.token)];
    close.role = pieces_[close.partner].role = role_of_arguments(expr);
    close.must_break |= close.role != Role::kArguments;
  }
}

// Whether their rows mean something, and are not only where the author wrapped a long line.
Role Outline::role_of_arguments(const syntax::Expr& call) const {
  const std::span<const ExprId> items = tree_[call.arguments()];
  const auto is_first = [&](ExprId item) { return starts_row(stretches_[item].first); };
  const auto second_row = std::find_if(items.begin() + 1, items.end(), is_first);
  if (second_row == items.end()) return Role::kArguments;
  const auto columns = static_cast<size_t>(second_row - items.begin());
  size_t numbers = 0;
  bool is_grid = items.size() >= 3 * columns && items.size() % columns == 0;
  for (size_t index = 0; index != items.size(); ++index) {
    numbers += stretches_[items[index]].is_numbers ? 1 : 0;
    is_grid &= is_first(items[index]) == (index % columns == 0);
  }
  const std::string_view callee = text(raw(tree_[call.left].token));
  if (numbers == items.size() || callee == "array" || matrix_rows(callee) != 0) return Role::kTable;
  is_grid |= is_first(items[0]) && 2 * numbers >= items.size();
  return is_grid && columns > 1 ? Role::kGrid : Role::kArguments;
}

void Outline::add_up_widths() {
  uint32_t column = 0;
  for (Piece& piece : pieces_) {
    piece.begin = column + (piece.must_break ? kTooWide : uint32_t{piece.has_space});
    column = piece.end += piece.begin;
  }
}

uint32_t matrix_rows(std::string_view name) {
  const auto is_side = [](char digit) { return digit >= '2' && digit <= '4'; };
  if (name.ends_with('f') || name.ends_with('h')) name.remove_suffix(1);
  const size_t size = name.size();
  const bool has_sides = size > 3 && is_side(name[size - 3]) && name[size - 2] == 'x' && is_side(name[size - 1]);
  return has_sides ? name[size - 1] - '0' : 0;
}

}  // namespace woad::formatter
