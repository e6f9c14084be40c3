#include "minify/program.hpp"

#include "check/check.hpp"
#include "ir/builtins.hpp"
#include "syntax/parse.hpp"

namespace woad::minify {

Program::Program(std::string_view text, Diagnostics& diagnostics)
    : source("", text), tree(syntax::parse(source, module.names, diagnostics)) {
  if (diagnostics.has_errors()) return;
  resolution = resolve::resolve(tree, module.names, diagnostics);
  check::check(source, tree, resolution, {}, module, diagnostics, &records);
}

bool Program::is_entry_point(DeclId id) const {
  for (const syntax::Attribute& attribute : tree[tree[id].attributes]) {
    for (const std::string_view stage : ir::kStageNames) {
      if (text(attribute.name) == stage) return true;
    }
  }
  return false;
}

DeclId Program::find_global(std::string_view name) const {
  for (const DeclId id : tree.globals) {
    if (tree[id].name != TokenId::kNone && this->name(id) == name) return id;
  }
  return DeclId::kNone;
}

DeclId Program::struct_in(TypeId type) const {
  type = ir::store_type(type);
  while (module.types[type].kind == TypeKind::kArray) type = module.types[type].element;
  return records.struct_decls.find(raw(type)).value_or(DeclId::kNone);
}

ExprId Program::first_part(ExprId id) const {
  for (;;) {
    const Expr& expr = tree[id];
    if (expr.left == ExprId::kNone && expr.arguments().empty()) return id;
    id = expr.left != ExprId::kNone ? expr.left : tree[expr.arguments()][0];
  }
}

ExprId Program::bare(ExprId id) const {
  for (;;) {
    const Expr& expr = tree[id];
    if (expr.kind == ExprKind::kParen) {
      id = expr.left;
      continue;
    }
    if (expr.kind != ExprKind::kCall || expr.argument_count != 1 || !ir::is_scalar(record(id).type)) return id;
    const ExprId argument = tree[expr.arguments()][0];
    if (!is_runtime(id) || record(argument).type != record(id).type) return id;
    if (!record(expr.left).is_type && builtin(id) != Op::kBitcast) return id;
    id = argument;
  }
}

DeclId Program::root(ExprId id) const {
  while (tree[id].left != ExprId::kNone && tree[id].kind != ExprKind::kCall && tree[id].kind != ExprKind::kBinary) {
    id = tree[id].left;
  }
  return target(id);
}

std::optional<Op> Program::builtin(ExprId call) const {
  const ExprId callee = tree[call].left;
  if (target(callee) != DeclId::kNone || record(callee).is_type) return std::nullopt;
  return ir::find_builtin_function(text(tree[callee].token));
}

DeclId Program::function(ExprId call) const {
  const DeclId callee = target(tree[call].left);
  return callee != DeclId::kNone && tree[callee].kind == DeclKind::kFunction ? callee : DeclId::kNone;
}

}  // namespace woad::minify
