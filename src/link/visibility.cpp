// WESL "Visibility": between modules, and to the host.
#include "link/linker.hpp"

namespace woad::link {
namespace {

// Most WESL in use has no `public` anywhere, and still shares items between packages and with the host.
bool hides_anything(const Linker& l, const Unit& unit) {
  return l.options.strict_visibility || unit.wesl.says_visibility;
}

const syntax::Attribute* find_attribute(const Unit& unit, const Decl& decl, std::string_view name) {
  const auto attributes = unit.tree[decl.attributes];
  const auto found = std::ranges::find(attributes, name, [&](const auto& item) { return unit.text(item.name); });
  return found == attributes.end() ? nullptr : &*found;
}

void suggest_public(const Report& report, const Symbol& symbol) {
  const Unit& unit = *symbol.unit;
  const TokenId keyword = unit.wesl.globals[symbol.global].visibility;
  if (keyword == TokenId::kNone) {
    report.guess(Span::at(unit.span(symbol.decl().keyword).begin), "public ", "make it `public`");
  } else if (unit.text(keyword) != "public") {
    report.guess(unit.span(keyword), "public", "make it `public`");
  }
}

// So that the host cannot set it.
void drop_override_id(Unit& unit, uint32_t global) {
  const syntax::Attribute* const id = find_attribute(unit, unit.global(global), "id");
  if (id == nullptr || id->arguments.empty()) return;
  const uint32_t first = raw(id->name) - 1;
  uint32_t last = raw(id->name) + 1;
  for (uint32_t depth = 1; depth != 0;) {
    const TokenKind kind = unit.tree[TokenId{++last}].kind;
    depth += kind == TokenKind::kLeftParen ? 1 : kind == TokenKind::kRightParen ? -1 : 0;
  }
  uint32_t first_expr = raw(unit.tree[id->arguments].back());
  const uint32_t end_expr = first_expr + 1;
  while (first_expr > 0 && raw(unit.tree[ExprId{first_expr - 1}].token) > first) --first_expr;
  unit.drop(Extent{{first, first_expr}, {last + 1, end_expr}});
}

}  // namespace

bool is_pipeline_relevant(const Unit& unit, const Decl& decl) {
  const auto has = [&](std::string_view name) { return find_attribute(unit, decl, name) != nullptr; };
  if (decl.kind == DeclKind::kFunction) return has("vertex") || has("fragment") || has("compute");
  return decl.kind == DeclKind::kOverride || (decl.kind == DeclKind::kVar && has("binding"));
}

Visibility visibility_of(const Unit& unit, uint32_t global) {
  const TokenId keyword = unit.wesl.globals[global].visibility;
  if (keyword == TokenId::kNone) return Visibility::kPackage;
  return unit.text(keyword) == "public" ? Visibility::kPublic : Visibility::kPrivate;
}

bool can_see(const Linker& l, const Unit& user, const Symbol& symbol) {
  const Unit& home = *symbol.unit;
  if (&home == &user || !hides_anything(l, home)) return true;
  const bool is_same_package = home.path.package == user.path.package;
  return visibility_of(home, symbol.global) >= (is_same_package ? Visibility::kPackage : Visibility::kPublic);
}

void check_visible(Linker& l, const Unit& user, const Symbol& symbol, Span use) {
  if (can_see(l, user, symbol)) return;
  const bool is_private = visibility_of(*symbol.unit, symbol.global) == Visibility::kPrivate;
  const Report report = l.diagnostics.error(use, Code::kVisibility, "`{}` is visible only in its own {}",
                                            path_to(user, symbol), is_private ? "module" : "package");
  suggest_public(report.note(symbol.unit->span(symbol.decl().name), "it is declared here"), symbol);
}

// WESL "A re-export cannot widen visibility". Within a package it always holds, since the author can add the word.
void check_reexport(Linker& l, const Unit& user, const Symbol& symbol, Span use) {
  const Unit& home = *symbol.unit;
  const bool is_held = hides_anything(l, home) || home.path.package == user.path.package;
  if (!is_held || !can_see(l, user, symbol) || visibility_of(home, symbol.global) == Visibility::kPublic) return;
  const Report report =
      l.diagnostics.error(use, Code::kVisibility, "`public import` needs `{}` to be `public`", path_to(user, symbol));
  suggest_public(report.note(symbol.unit->span(symbol.decl().name), "it is declared here"), symbol);
}

void settle_exposure(Linker& l, Symbol& symbol, Span use) {
  Unit& unit = *symbol.unit;
  const Decl& decl = symbol.decl();
  if (!is_pipeline_relevant(unit, decl)) return;
  const bool is_private = visibility_of(unit, symbol.global) == Visibility::kPrivate;
  symbol.is_exposed |= &unit == &l.root_unit() && !is_private;
  // The root's own are reached before all others.
  l.has_entry_point |= symbol.is_exposed && decl.kind == DeclKind::kFunction;
  if (symbol.is_exposed || !hides_anything(l, unit)) return;
  if (decl.kind == DeclKind::kOverride && decl.value != ExprId::kNone) {
    symbol.needs_new_name = true;
    drop_override_id(unit, symbol.global);
  } else if (is_private) {
    l.diagnostics.error(unit.span(unit.wesl.globals[symbol.global].visibility), Code::kVisibility,
                        "the host must see `{}`, so it cannot be `private`", unit.text(decl.name));
  } else if (decl.kind != DeclKind::kFunction && (l.has_entry_point || l.purpose != Purpose::kEditor)) {
    const Report report = l.diagnostics.error(
        use, Code::kVisibility, "the host must see `{}`, but the root module does not expose it", unit.text(decl.name));
    report.guess(Span::at(0), woad::format("public import {};\n", path_to(l.root_unit(), symbol)),
                 "add a `public import` of it to the root");
  }
}

// WESL "Referring to less-visible declarations".
void check_alias_visibility(Linker& l) {
  for (const SymbolId id : l.reached) {
    const Symbol& alias = l.symbols[id];
    const Symbol* target = &alias;
    for (uint32_t step = 0; step < limits::kTypeDepth && target->aliased != SymbolId::kNone; ++step) {
      target = &l.symbols[target->aliased];
    }
    if (target->unit == nullptr || target->decl().kind != DeclKind::kStruct || !hides_anything(l, *target->unit)) {
      continue;
    }
    if (visibility_of(*alias.unit, alias.global) <= visibility_of(*target->unit, target->global)) continue;
    l.diagnostics
        .error(alias.unit->span(alias.decl().name), Code::kVisibility,
               "an alias cannot be more visible than its struct")
        .note(target->unit->span(target->decl().name), "the struct is declared here");
  }
}

}  // namespace woad::link
