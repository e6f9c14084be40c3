// Slips whose meaning is plain: each is reported, with its fix, and the parser goes on as if that had been made.
#include <algorithm>

#include "syntax/foreign.hpp"
#include "syntax/parser.hpp"

namespace woad::syntax {

using enum TokenKind;

namespace {

// As in Rust and Python, where `a & 1 == 0` means what it seems to. Otherwise it is the same as C's.
int conventional_precedence(TokenKind kind) {
  switch (kind) {
    case kOrOr: return 0;
    case kAndAnd: return 1;
    case kOr: return 3;
    case kCaret: return 4;
    case kAnd: return 5;
    case kShiftLeft:
    case kShiftRight: return 6;
    case kPlus:
    case kMinus: return 7;
    default: return is_comparison(kind) ? 2 : 8;
  }
}

bool needs_parentheses(TokenKind inner, TokenKind outer) {
  if (outer == kAnd || outer == kOr || outer == kCaret) return inner != outer;
  if (inner == kAnd || inner == kOr || inner == kCaret || outer == kShiftLeft || outer == kShiftRight) return true;
  return is_comparison(inner) ? is_comparison(outer) : inner == kAndAnd && outer == kOrOr;
}

// The text `span`, in which `operators` join operands, with the parentheses that WGSL needs under `outer`.
std::string parenthesize(const Source& source, Span span, std::span<const Token* const> operators, TokenKind outer) {
  if (operators.empty()) return std::string(source.text(span));
  const auto loosest = std::min_element(operators.rbegin(), operators.rend(), [](const Token* a, const Token* b) {
    return conventional_precedence(a->kind) < conventional_precedence(b->kind);
  });
  const Token* const op = *loosest;
  const auto index = static_cast<size_t>(operators.rend() - loosest) - 1;
  const std::string text = woad::format(
      "{} {} {}", parenthesize(source, {span.begin, op[-1].span.end}, operators.first(index), op->kind),
      spelling(op->kind), parenthesize(source, {op[1].span.begin, span.end}, operators.subspan(index + 1), op->kind));
  return outer != kEnd && needs_parentheses(op->kind, outer) ? '(' + text + ')' : text;
}

}  // namespace

ExprId Parser::error_expression(ExprId left) {
  is_damaged_ = true;
  return error_expression(left, TokenId{raw(here()) - 1});
}

// Each word is reported once, and is then a name like any other.
TokenId Parser::reserved_as_name() {
  const bool is_qualifier = peek() == kReservedWord && is_word(next_[1].kind) && !starts_line(next_ + 1);
  const bool starts_path = peek() == kReservedWord && next_[1].kind == kColon && next_[2].kind == kColon;
  if (peek() != kReservedWord || is_qualifier || starts_path) return fail_expecting(Want::kName);
  if (!tree_.is_skipped(next_->name())) {
    const std::string_view word = text(*next_);
    const Report report = complain(next_->span, Code::kReservedWord,
                                   word.starts_with("__") ? "a name cannot start with two underscores"
                                                          : woad::format("`{}` is a reserved word in WGSL", word));
    const bool is_used =
        next_[1].kind == kLeftParen || next_[-1].kind == kTemplateStart || next_[1].kind == kTemplateEnd;
    if (!is_used || next_[-1].kind == kFn || !advise_on_foreign(report, word, next_->span)) {
      report.help("choose another name");
    }
    tree_.skip(next_->name());
  }
  return advance();
}

void Parser::missing_semicolon() {
  const bool is_next_statement =
      peek() == kLet || peek() == kVar || peek() == kConst || peek() == kReturn || peek() == kFn;
  const bool is_next_line = starts_line(next_) && (is_word(peek()) || peek() == kAt || peek() == kUnderscore);
  if (has_failed() || (!is_next_statement && !is_next_line && peek() != kRightBrace && peek() != kEnd)) {
    return void(fail_expecting(kSemicolon));
  }
  const Span end = Span::at(next_[-1].span.end);
  complain(end, Code::kMissingSemicolon, "expected `;` at the end of this statement").fix(end, ";", "add `;`");
}

bool Parser::missing_comma() {
  if (peek() == kSemicolon && !has_failed()) {
    complain(next_->span, Code::kMissingComma, "members and parameters are separated by `,`, not `;`")
        .fix(next_->span, ",", "write `,`");
    advance();
    return true;
  }
  const bool is_next_name = peek() == kIdentifier && next_[1].kind == kColon;
  if (!is_next_name && (peek() != kAt || starts_module_declaration(next_))) return false;
  const Span end = Span::at(next_[-1].span.end);
  complain(end, Code::kMissingComma, "expected `,` after this type").fix(end, ",", "add `,`");
  return true;
}

StmtId Parser::body_without_braces(BlockKind kind) {
  const TokenId first = here();
  const Span gap = Span::at(next_[-1].span.end);
  if (peek() == kSemicolon && next_[1].kind == kLeftBrace) {
    complain(next_->span, Code::kUnexpectedToken, "a `;` cannot come before the body")
        .fix(next_->span, "", "remove it");
    advance();
    return block_after(advance(), {}, kind);
  }
  if (brace_balance_ < 0 && !has_failed() && (starts_line(next_) || is_word(peek()) || peek() == kRightBrace)) {
    complain(gap, Code::kMissingBraces, "expected `{` here").fix(gap, " {", "add it");
    ++brace_balance_;
    return block_after(first, {}, kind);
  }
  const bool follows_header = next_[-1].kind == kRightParen || next_[-1].kind == kElse;
  ScratchList<StmtId> children(stmt_stack_);
  if (kind == BlockKind::kPlain && next_[-1].kind != kColon && peek() != kElse &&
      (is_keyword(peek()) || (follows_header && is_word(peek())))) {
    const Report report = complain(next_->span, Code::kMissingBraces, "a body needs braces, even around one statement");
    phrase_ = next_;
    children.add(statement(kind));
    const Span whole = {tree_[first].span.begin, next_[-1].span.end};
    if (const auto old = source_.snippet(whole); old && !has_failed()) {
      report.fix(whole, woad::format("{{ {} }}", *old), "add them");
    }
  } else {
    fail_expecting(kLeftBrace);
  }
  return tree_.stmts.add({.kind = StmtKind::kBlock, .token = first, .children = keep(children, tree_.stmt_lists)});
}

ExprId Parser::conditional_operator(ExprId condition) {
  const Nesting nesting(expression_depth_);
  ++expression_depth_;
  const Report report = complain(next_->span, Code::kConditionalOperator, "WGSL has no `?:` operator");
  advance();
  const ExprId if_true = expression();
  expect(kColon);
  const ExprId if_false = expression();
  if (has_failed() || !report.is_kept()) return error_expression(condition);
  const Span whole = {tree_.span(condition).begin, next_[-1].span.end};
  const auto text_of = [&](ExprId id) {
    return source_.text(tree_.span(tree_[id].kind == ExprKind::kParen ? tree_[id].left : id));
  };
  constexpr std::string_view kUseSelect = "use `select(if_false, if_true, condition)`, which evaluates all three";
  if (source_.snippet(whole)) {
    report.guess(whole, woad::format("select({}, {}, {})", text_of(if_false), text_of(if_true), text_of(condition)),
                 kUseSelect);
  } else {
    report.help("{}", kUseSelect);
  }
  return error_expression(condition);
}

ExprId Parser::mixed_operators(ExprId left) {
  std::vector<const Token*> operators;
  for (std::vector<ExprId> pending = {left}; !pending.empty();) {
    const Expr& expr = tree_[pending.back()];
    pending.pop_back();
    if (expr.kind != ExprKind::kBinary) continue;
    operators.push_back(&tree_[expr.token]);
    pending.insert(pending.end(), {expr.left, expr.right()});
  }
  std::sort(operators.begin(), operators.end());
  const bool is_chain = is_comparison(operators.back()->kind) && is_comparison(peek());
  const Report report = complain(
      next_->span, Code::kMixedOperators,
      is_chain ? "comparisons cannot be chained"
               : woad::format("mixing `{}` and `{}` needs parentheses", text(tree_[tree_[left].token]), text(*next_)));
  while (is_binary_operator(peek())) {
    operators.push_back(&tree_[advance()]);
    unary();
  }
  if (is_chain) {
    report.help("join two comparisons with `&&`, as in `a < b && b < c`");
  } else if (const Span whole = {tree_.span(left).begin, next_[-1].span.end}; !has_failed() && source_.snippet(whole)) {
    report.guess(whole, parenthesize(source_, whole, operators, kEnd), "say which comes first");
  }
  return error_expression(left);
}

}  // namespace woad::syntax
