// A text in plain WGSL, with all that the checker knows of its nodes.
#pragma once

#include <optional>

#include "check/records.hpp"
#include "resolve/resolve.hpp"

namespace woad::minify {

using ir::ConstId;
using ir::Op;
using ir::TypeId;
using ir::TypeKind;
using syntax::Decl;
using syntax::DeclId;
using syntax::DeclKind;
using syntax::Expr;
using syntax::ExprId;
using syntax::ExprKind;
using syntax::Stmt;
using syntax::StmtId;
using syntax::StmtKind;
using syntax::TokenId;
using syntax::TokenKind;

// After an error in `diagnostics`, it is not to be used.
struct Program {
  Program(std::string_view text, Diagnostics& diagnostics);

  template <typename Id>
  decltype(auto) operator[](Id id) const {
    return tree[id];
  }
  [[nodiscard]] const check::ExprRecord& record(ExprId id) const { return records.exprs[id]; }
  [[nodiscard]] TypeId type(DeclId id) const { return records.decls[id].type; }
  // kNone unless it is a const-expression that is evaluated. It has the type that its context converts it to.
  [[nodiscard]] ConstId constant(ExprId id) const { return ir::as_constant(record(id).converted_value); }
  [[nodiscard]] bool is_constant(ExprId id) const { return constant(id) != ConstId::kNone; }
  [[nodiscard]] bool is_runtime(ExprId id) const { return ir::is_runtime(record(id).value); }
  [[nodiscard]] std::string_view text(TokenId token) const { return source.text(tree[token].span); }
  [[nodiscard]] std::string_view name(DeclId id) const { return text(tree[id].name); }
  [[nodiscard]] TokenKind op(ExprId id) const { return tree[tree[id].token].kind; }
  // kNone for what is predeclared, and for any expression but a name.
  [[nodiscard]] DeclId target(ExprId id) const { return resolution.targets[id]; }

  [[nodiscard]] bool is_local(DeclId id) const { return resolution.visibility[id].end != ExprId::kNone; }
  [[nodiscard]] bool is_entry_point(DeclId id) const;
  [[nodiscard]] bool is_binding(DeclId id) const {
    return tree[id].kind == DeclKind::kVar && !tree[id].attributes.empty();
  }
  // The module-scope declaration with this name, or kNone.
  [[nodiscard]] DeclId find_global(std::string_view name) const;
  // The struct in a type, within any arrays and pointers; kNone if the source declares none.
  [[nodiscard]] DeclId struct_in(TypeId type) const;

  // The ids from this one up to `id` are `id` and its parts.
  [[nodiscard]] ExprId first_part(ExprId id) const;
  // Looks through parentheses, and through a conversion of a runtime scalar to its own type.
  [[nodiscard]] ExprId bare(ExprId id) const;
  // The declaration that a chain of members, indices, `*` and `&` starts from, or kNone.
  [[nodiscard]] DeclId root(ExprId id) const;
  // What a kCall calls, if it is a builtin function.
  [[nodiscard]] std::optional<Op> builtin(ExprId call) const;
  // Likewise for a function of the module; else kNone.
  [[nodiscard]] DeclId function(ExprId call) const;
  [[nodiscard]] bool is_constructor(ExprId call) const { return function(call) == DeclId::kNone && !builtin(call); }

  Source source;
  ir::Module module;
  syntax::Tree tree;
  resolve::Resolution resolution;
  check::Records records;
};

}  // namespace woad::minify
