#include "check/locator.hpp"

#include <algorithm>

namespace woad::check {

using syntax::ExprId;
using syntax::StmtId;
using syntax::StmtKind;
using syntax::TokenId;

void Locator::index() {
  owners_ = IdVector<TokenId, Owner>(tree_.tokens.size());
  for (uint32_t id = 0; id < tree_.exprs.size(); ++id) owners_[tree_.main_token(ExprId{id})].expr = ExprId{id};
  for (uint32_t id = 0; id < tree_.stmts.size(); ++id) {
    const syntax::Stmt& stmt = tree_[StmtId{id}];
    const bool has_operand = stmt.value != ExprId::kNone || stmt.target != ExprId::kNone;
    if (has_operand && stmt.kind != StmtKind::kCall) owners_[stmt.token].stmt = StmtId{id};
  }
}

Span Locator::locate(const ir::Inst& inst, uint32_t argument) {
  if (owners_.empty()) index();
  const auto token = std::partition_point(tree_.tokens.begin(), tree_.tokens.end(),
                                          [&](const syntax::Token& item) { return item.span.begin < inst.position; });
  const Owner owner = owners_[TokenId{static_cast<uint32_t>(token - tree_.tokens.begin())}];
  if (owner.expr != ExprId::kNone) {
    const syntax::Expr& expr = tree_[owner.expr];
    if (argument < expr.arguments().count) return tree_.span(tree_[expr.arguments()][argument]);
    return tree_.span(inst.op == ir::Op::kIf ? expr.left : owner.expr);
  }
  if (owner.stmt == StmtId::kNone || ir::is_jump(inst.op)) return token->span;
  const syntax::Stmt& stmt = tree_[owner.stmt];
  if (stmt.target == ExprId::kNone) return tree_.span(stmt.value);
  return {tree_.span(stmt.target).begin, stmt.value == ExprId::kNone ? token->span.end : tree_.span(stmt.value).end};
}

}  // namespace woad::check
