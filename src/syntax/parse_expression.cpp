// WGSL "Expression Grammar Summary". Precedence is partial: some operators cannot be mixed without parentheses.
#include <algorithm>

#include "syntax/parser.hpp"

namespace woad::syntax {

using enum TokenKind;

// Later stages recurse on the tree, which can be taller than the parser's own recursion is deep: `(a.b.c).d.e`.
inline ExprId Parser::add(const ExprParts& parts) {
  const auto& [kind, token, left, right, arguments] = parts;
  uint32_t below = right != ExprId::kNone ? tree_[right].height : 0;
  if (left != ExprId::kNone) {
    const bool continues_chain = kind == ExprKind::kBinary && tree_[left].kind == ExprKind::kBinary;
    below = std::max<uint32_t>(below, tree_[left].height - (continues_chain ? 1 : 0));
  }
  for (const ExprId argument : tree_[arguments]) below = std::max<uint32_t>(below, tree_[argument].height);
  if (below >= limits::kExpressionDepth) fail_too_deep("this expression is", limits::kExpressionDepth);
  const auto count = static_cast<uint16_t>(std::min(arguments.count, Expr::kMostArguments));
  return tree_.exprs.add(
      Expr{kind, static_cast<uint16_t>(below + 1), count, token, left, count != 0 ? arguments.first : raw(right)});
}

ExprId Parser::error_expression(ExprId left, TokenId last) {
  return add({.kind = ExprKind::kError, .token = last, .left = left});
}

ExprId Parser::expression() {
  ExprId left = unary();
  if (!is_binary_operator(peek()) && peek() != kQuestion) return left;

  const bool is_bitwise = peek() == kAnd || peek() == kOr || peek() == kCaret;
  if (!is_bitwise) left = relational(left);
  const TokenKind chained = peek();
  if (is_bitwise || chained == kAndAnd || chained == kOrOr) {
    while (peek() == chained) {
      const TokenId op = advance();
      left = binary(left, op, is_bitwise ? unary() : relational(unary()));
    }
  }
  if (is_binary_operator(peek())) left = mixed_operators(left);
  return peek() == kQuestion ? conditional_operator(left) : left;
}

ExprId Parser::binary(ExprId left, TokenId op, ExprId right) {
  return add({.kind = ExprKind::kBinary, .token = op, .left = left, .right = right});
}

ExprId Parser::relational(ExprId left) {
  left = shift_or_sum(left);
  if (!is_comparison(peek())) return left;
  const TokenId op = advance();
  return binary(left, op, shift_or_sum(unary()));
}

ExprId Parser::shift_or_sum(ExprId left) {
  if (peek() == kShiftLeft || peek() == kShiftRight) {
    const TokenId op = advance();
    return binary(left, op, unary());
  }
  left = product(left);
  while (peek() == kPlus || peek() == kMinus) {
    const TokenId op = advance();
    left = binary(left, op, product(unary()));
  }
  return left;
}

ExprId Parser::product(ExprId left) {
  while (peek() == kStar || peek() == kSlash || peek() == kPercent) {
    const TokenId op = advance();
    left = binary(left, op, unary());
  }
  return left;
}

ExprId Parser::unary() {
  const Nesting nesting(expression_depth_);
  if (++expression_depth_ > limits::kExpressionDepth) {
    return add({.kind = ExprKind::kLiteral, .token = fail_too_deep("this expression is", limits::kExpressionDepth)});
  }
  if (peek() == kMinus || peek() == kBang || peek() == kTilde || peek() == kStar || peek() == kAnd) {
    return add({.kind = ExprKind::kUnary, .token = advance(), .left = unary()});
  }
  ExprId base = primary();
  while (peek() == kDot || peek() == kLeftBracket) {
    if (tree_[advance()].kind == kDot) {
      base = add({.kind = ExprKind::kMember, .token = identifier(), .left = base});
    } else {
      const ExprId index = expression();
      base = add({.kind = ExprKind::kIndex, .token = expect(kRightBracket), .left = base, .right = index});
    }
  }
  return base;
}

ExprId Parser::primary() {
  switch (peek()) {
    case kReservedWord:
    case kIdentifier: {
      const ExprId callee = name();
      if (!accept(kLeftParen)) return callee;
      const Range<ExprId> arguments = expression_list(kRightParen);
      return add({.kind = ExprKind::kCall, .token = expect(kRightParen), .left = callee, .arguments = arguments});
    }
    case kLeftParen: {
      const ExprParts paren = {.kind = ExprKind::kParen, .token = advance(), .left = expression()};
      expect(kRightParen);
      return add(paren);
    }
    case kInteger:
    case kFloat:
    case kTrue:
    case kFalse: return add({.kind = ExprKind::kLiteral, .token = advance()});
    default: return add({.kind = ExprKind::kLiteral, .token = fail_expecting(Want::kExpression)});
  }
}

ExprId Parser::name() {
  const TokenId token = wesl_ == nullptr ? identifier() : path();
  if (peek() != kTemplateStart) return add({.kind = ExprKind::kName, .token = token});
  return add({.kind = ExprKind::kName, .token = token, .arguments = template_list()});
}

ExprId Parser::type() {
  if (peek() != kIdentifier && peek() != kReservedWord) fail_expecting(Want::kType);
  return name();
}

Range<ExprId> Parser::template_list() {
  if (!accept(kTemplateStart)) return {};
  if (peek() == kTemplateEnd) fail_expecting(Want::kExpression);
  const Range<ExprId> list = expression_list(kTemplateEnd);
  expect(kTemplateEnd);
  return list;
}

Range<ExprId> Parser::expression_list(TokenKind close) {
  ScratchList<ExprId> list(expr_stack_);
  while (peek() != close) {
    list.add(expression());
    if (!accept(kComma)) break;
  }
  return keep(list, tree_.expr_lists);
}

}  // namespace woad::syntax
