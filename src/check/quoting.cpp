#include <algorithm>

#include "check/explain.hpp"

namespace woad::check {
namespace {

// A type, and the expression that names it in the source.
struct Written {
  TypeId type = TypeId::kError;
  ExprId expr = ExprId::kNone;
};

// Follows names, members, elements and calls to a declaration, for at most `budget` steps.
Written find_written(const Checker& c, ExprId id, uint32_t budget = 8) {
  if (id == ExprId::kNone || budget == 0) return {};
  const Expr& expr = c.tree[id];
  if (expr.kind == ExprKind::kParen) return find_written(c, expr.left, budget - 1);
  if (expr.kind == ExprKind::kName || expr.kind == ExprKind::kCall) {
    const DeclId decl = c.resolution.targets[expr.kind == ExprKind::kCall ? expr.left : id];
    if (decl == DeclId::kNone) return {};
    const TypeId type =
        c.tree[decl].kind == DeclKind::kVar ? ir::store_type(c.entities[decl].type) : c.entities[decl].type;
    if (c.tree[decl].kind == DeclKind::kAlias) return {type, expr.left};
    return c.tree[decl].type != ExprId::kNone ? Written{type, c.tree[decl].type}
                                              : find_written(c, c.tree[decl].value, budget - 1);
  }
  if (expr.kind != ExprKind::kMember && expr.kind != ExprKind::kIndex) return {};
  const Written base = find_written(c, expr.left, budget - 1);
  const TypeId whole = ir::store_type(base.type);
  if (expr.kind == ExprKind::kIndex) {
    const bool is_spelled_out = base.expr != ExprId::kNone && c.text(c.tree[base.expr].token) == "array" &&
                                !c.tree[base.expr].arguments().empty();
    return {c[whole].element, is_spelled_out ? c.tree[c.tree[base.expr].arguments()][0] : ExprId::kNone};
  }
  const Decl* const decl = find_struct(c, whole);
  const uint32_t index = decl != nullptr ? find_member(c, whole, c.tree[expr.token].name()) : kNoIndex;
  return index == kNoIndex ? Written{}
                           : Written{c.module.types.part(whole, index), c.tree[c.tree[decl->members][index]].type};
}

std::string quote_if_written(const Checker& c, TypeId type, ExprId value) {
  if (c.diagnostics.is_full()) return "";
  const Written written = find_written(c, value);
  return quote(c, type, written.type == type ? written.expr : ExprId::kNone);
}

}  // namespace

std::string quote(const Checker& c, TypeId type, ExprId written) {
  if (c.diagnostics.is_full()) return "";
  if (ir::is_basic(type) && c[type].has(ir::kAbstract)) {
    const bool is_integer = ir::is_integer(ir::scalar_of(type));
    if (ir::is_scalar(type)) return is_integer ? "an integer" : "a float";
    const std::string spelled = c.module.spell(type);
    return woad::format("a `{}` of {}", spelled.substr(0, spelled.find('<')), is_integer ? "integers" : "floats");
  }
  const std::string spelled = c.module.spell_as_source(type);
  const auto text = written != ExprId::kNone ? c.source.snippet(c.span(written)) : std::nullopt;
  if (!text) return woad::format("`{}`", spelled);
  const DeclId decl = c.resolution.targets[written];
  const bool is_alias = decl != DeclId::kNone && c.tree[decl].kind == DeclKind::kAlias;
  return is_alias ? woad::format("`{}` (`{}`)", *text, spelled) : woad::format("`{}`", *text);
}

std::string quote(const Checker& c, const Operand& operand) { return quote_if_written(c, operand.type, operand.expr); }

std::string quote_stored(const Checker& c, const Operand& operand) {
  return quote_if_written(c, ir::store_type(operand.type), operand.expr);
}

std::string quote_all(const Checker& c, std::span<const Operand> operands) {
  constexpr size_t kMostShown = 8;
  std::string text;
  for (size_t i = 0; i < operands.size() && i <= kMostShown; ++i) {
    text += (i == 0 ? "" : ", ") + (i == kMostShown ? "..." : quote(c, operands[i]));
  }
  return text;
}

std::string_view snippet_or(const Checker& c, ExprId id, std::string_view otherwise) {
  return c.diagnostics.is_full() ? otherwise : c.source.snippet(c.span(id)).value_or(otherwise);
}

const Decl* find_struct(const Checker& c, TypeId type) {
  const std::optional<DeclId> id = c.struct_decls.find(raw(type));
  return id ? &c.tree[*id] : nullptr;
}

DeclId root_declaration(const Checker& c, ExprId id) {
  while (c.tree[id].kind == ExprKind::kMember || c.tree[id].kind == ExprKind::kIndex ||
         c.tree[id].kind == ExprKind::kParen) {
    id = c.tree[id].left;
  }
  return c.resolution.targets[id];
}

Report wrap(const Checker& c, Report report, ExprId id, std::string_view before, std::string_view after,
            std::string_view message, bool is_certain) {
  if (!report.is_kept()) return report;
  const Span span = c.span(id);
  const auto text = c.source.snippet(span);
  if (!text) return report.help("{}: `{}...{}`", message, before, after);
  const std::string replacement = woad::format("{}{}{}", before, *text, after);
  return is_certain ? report.fix(span, replacement, message) : report.guess(span, replacement, message);
}

}  // namespace woad::check
