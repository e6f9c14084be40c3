// WGSL "Declaration and Scope": where a function's scopes open and close.
#pragma once

#include "syntax/tree.hpp"

namespace woad::resolve {

// Expressions are stored in source order. So this walks only statements, and `Walker` sweeps over the expressions in
// between. It has `sweep_to(ExprId end)`, `declare(DeclId)` and `in_scope(inside)`, and may stand in for the rest.
template <typename Walker>
class ScopeWalk {
 protected:
  explicit ScopeWalk(const syntax::Tree& tree) : tree_(tree) {}

  void function(const syntax::Decl& decl) {
    self().in_scope([&] {
      for (const syntax::DeclId parameter : tree_[decl.members]) self().declare(parameter);
      children(tree_[decl.body]);
    });
  }

  void children(const syntax::Stmt& stmt) {
    for (const syntax::StmtId child : tree_[stmt.children]) self().statement(child);
  }

  void loop_body(syntax::StmtId id) { self().statement(id); }

  void statement(syntax::StmtId id) {
    using enum syntax::StmtKind;
    const syntax::Stmt& stmt = tree_[id];
    switch (stmt.kind) {
      case kBlock: return self().in_scope([&] { children(stmt); });
      case kIf: return children(stmt);
      case kDecl: self().sweep_to(tree_[stmt.decl].end_of_header); return self().declare(stmt.decl);
      case kLoop:
      case kFor:
      case kWhile:
        return self().in_scope([&] {
          optional(tree_.initializer(stmt));
          sweep_through(stmt.value);
          optional(tree_.update(stmt));
          self().loop_body(stmt.body);
        });
      default:
        for (const syntax::ExprId selector : tree_[stmt.selectors]) sweep_through(selector);
        sweep_through(stmt.target);
        sweep_through(stmt.value);
        return optional(stmt.body);
    }
  }

  const syntax::Tree& tree_;

 private:
  Walker& self() { return static_cast<Walker&>(*this); }
  void optional(syntax::StmtId id) {
    if (id != syntax::StmtId::kNone) self().statement(id);
  }
  void sweep_through(syntax::ExprId last) {
    if (last != syntax::ExprId::kNone) self().sweep_to(syntax::ExprId{raw(last) + 1});
  }
};

}  // namespace woad::resolve
