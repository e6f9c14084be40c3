#include "syntax/tree.hpp"

namespace woad::syntax {
namespace {

TokenId last_token(const Tree& tree, ExprId id) {
  const Expr& expr = tree[id];
  const auto after = [](TokenId token) { return TokenId{raw(token) + 1}; };
  switch (expr.kind) {
    case ExprKind::kUnary: return last_token(tree, expr.left);
    case ExprKind::kBinary: return last_token(tree, expr.right());
    case ExprKind::kParen: return after(last_token(tree, expr.left));
    case ExprKind::kName: {
      if (expr.arguments().empty()) return expr.token;
      const TokenId next = after(last_token(tree, tree[expr.arguments()].back()));
      return tree[next].kind == TokenKind::kComma ? after(next) : next;
    }
    default: return expr.token;
  }
}

}  // namespace

TokenId Tree::first_token(ExprId id) const {
  while (exprs[id].left != ExprId::kNone && exprs[id].kind != ExprKind::kParen && exprs[id].kind != ExprKind::kUnary) {
    id = exprs[id].left;
  }
  return path_start(exprs[id].token);
}

Span Tree::span(ExprId id) const {
  return {tokens[first_token(id)].span.begin, tokens[last_token(*this, id)].span.end};
}

}  // namespace woad::syntax
