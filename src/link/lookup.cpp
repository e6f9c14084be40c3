// WESL "Import bindings" and "Scope precedence": what a name or a path means at module scope.
#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "link/linker.hpp"

namespace woad::link {
namespace {

using syntax::Import;

bool have_same_path(const Unit& unit, uint32_t a, uint32_t b) {
  const auto& segments = unit.wesl.segments;
  for (; a != kNoIndex && b != kNoIndex; a = segments[a].parent, b = segments[b].parent) {
    if (unit.tree[segments[a].token].name() != unit.tree[segments[b].token].name()) return false;
  }
  return a == b;
}

void bind_import(Linker& l, Unit& unit, uint32_t index) {
  const Import& import = unit.wesl.imports[index];
  if (unit.tree[import.name].kind == TokenKind::kStar) {
    if (!is_public(unit, import) || !unit.keeps(import.name)) return;
    l.diagnostics.error(unit.span(import.name), Code::kVisibility, "`public import` takes single items, and no `*`");
    return;
  }
  Binding& binding = unit.binding(import.name);
  if (!unit.keeps(import.name)) {
    binding.left_out = import.name;
    return;
  }
  if (binding.import != kNoIndex && !have_same_path(unit, unit.wesl.imports[binding.import].path, import.path)) {
    l.repeated_imports.push_back({&unit, binding.import, index});
  }
  if (binding.import == kNoIndex || is_public(unit, import)) binding.import = index;
}

std::optional<ModulePath> imported_path(Linker& l, const Unit& unit, uint32_t import) {
  SmallVector<TokenId, 16> path;
  append_import_path(unit, import, path);
  return module_path(l, unit, path);
}

// WESL "Re-export identity".
bool mean_the_same(Linker& l, const Unit& unit, uint32_t a, uint32_t b) {
  const std::optional<ModulePath> path = imported_path(l, unit, a);
  if (path && path == imported_path(l, unit, b)) return true;
  const SymbolId symbol = peek_at_import(l, unit, a);
  return symbol != SymbolId::kNone && symbol == peek_at_import(l, unit, b);
}

void bind_global(Linker& l, Unit& unit, uint32_t index) {
  const Decl& decl = unit.global(index);
  if (decl.name == TokenId::kNone) return;
  Binding& binding = unit.binding(decl.name);
  if (!unit.keeps(decl.name)) {
    binding.left_out = decl.name;
    return;
  }
  if (binding.import != kNoIndex && binding.global == kNoIndex) {
    l.diagnostics.error(unit.span(decl.name), Code::kRedeclared, "`{}` is already imported", unit.text(decl.name))
        .note(unit.span(unit.wesl.imports[binding.import].name), "it is imported here")
        .help("give the import another name, with `as`");
  }
  unit.next_namesake[index] = std::exchange(binding.global, index);
}

void report_no_item(Linker& l, Unit& user, Unit& module, std::span<const TokenId> path) {
  const std::string_view name = user.text(path.back());
  const NameId id = module.file->names.find(name);
  const bool may_be_lost = module.tree.includes_text || (id != NameId::kNone && module.tree.is_skipped(id));
  if (!module.tree.can_be_checked || may_be_lost) return;
  const Span at = user.span(path.back());
  const std::string& file = module.file->source.file().name;
  const Report report =
      file == kConstantsFile
          ? l.diagnostics.error(at, Code::kUnknownName, "the host has given no constant `{}`", name)
          : l.diagnostics.error(at, Code::kUnknownName, "`{}` does not declare `{}`", printable(file), name);
  const Binding* const binding = module.find(name);
  if (binding != nullptr && binding->import != kNoIndex) {
    report.note(module.span(module.wesl.imports[binding->import].name), "it imports one, but not with `public import`");
  } else if (binding != nullptr && binding->left_out != TokenId::kNone) {
    report.note(module.span(binding->left_out), "a false condition leaves this one out");
  } else {
    ClosestName closest(name);
    for (const DeclId global : module.tree.globals) {
      const TokenId other = module.tree[global].name;
      if (other != TokenId::kNone && module.keeps(other)) closest.consider(module.text(other));
    }
    report.did_you_mean(at, closest.best());
  }
}

bool is_module(Linker& l, const Unit& user, std::span<const TokenId> path) {
  const std::optional<ModulePath> module = module_path(l, user, path);
  return module && l.library.find(*module).file != nullptr;
}

// `at` is what an error about the module marks, and `use` is what needs the item.
SymbolId find_item(Linker& l, Unit& user, std::span<const TokenId> path, Span at, TokenId use) {
  if (l.diagnostics.is_full()) return SymbolId::kFailed;
  const std::span<const TokenId> parent = path.first(path.size() - 1);
  Unit* const module = parent.empty() ? nullptr : find_module(l, user, parent);
  Binding* const binding = module == nullptr ? nullptr : module->find(user.text(path.back()));
  if (binding != nullptr && binding->global != kNoIndex) {
    const SymbolId symbol = declared_symbol(l, *module, *binding);
    check_visible(l, user, l.symbols[symbol], user.span(path.back()));
    return symbol;
  }
  if (binding != nullptr && is_reexport(*module, *binding)) {
    return follow_import(l, *module, binding->import, module->wesl.imports[binding->import].name);
  }
  if (parent.empty()) {
    l.diagnostics
        .error(user.span(path[0]), Code::kUnknownName, "`{}` is imported as a package, but used as an item",
               user.text(path[0]))
        .help("name an item in it, or start the path with `package::`");
  } else if ((binding == nullptr || binding->left_out == TokenId::kNone) && is_module(l, user, path)) {
    l.diagnostics.error(user.span(use), Code::kMisusedName, "`{}` is a module, and not an item", user.text(use))
        .help("name an item in it, as in `{}::name`", user.text(use));
  } else if (module == nullptr) {
    report_no_module(l, user, parent, at);
  } else {
    report_no_item(l, user, *module, path);
  }
  return SymbolId::kFailed;
}

SymbolId look_up_path(Linker& l, Unit& unit, TokenId first, TokenId last) {
  SmallVector<TokenId, 16> path;
  const Binding& binding = unit.binding(first);
  if (binding.import != kNoIndex) {
    append_import_path(unit, binding.import, path);
  } else {
    path.push_back(first);
  }
  for (uint32_t token = raw(first) + 2; token <= raw(last); token += 2) path.push_back(TokenId{token});
  return find_item(l, unit, path, unit.span(first, TokenId{raw(last) - 2}), last);
}

}  // namespace

bool is_public(const Unit& unit, const Import& import) {
  return unit.wesl.import_statements[import.statement].visibility != TokenId::kNone;
}

bool is_reexport(const Unit& unit, const Binding& binding) {
  return binding.import != kNoIndex && is_public(unit, unit.wesl.imports[binding.import]);
}

void append_import_path(const Unit& unit, uint32_t import, Vector<TokenId>& path) {
  const size_t first = path.size();
  for (uint32_t at = unit.wesl.imports[import].path; at != kNoIndex; at = unit.wesl.segments[at].parent) {
    path.push_back(unit.wesl.segments[at].token);
  }
  std::reverse(path.begin() + first, path.end());
}

std::string path_to(const Unit& user, const Symbol& symbol) {
  ModulePath path = symbol.unit->path;
  if (path.package == user.path.package) path.package = "package";
  path.segments.emplace_back(symbol.unit->text(symbol.decl().name));
  return printable(spell(path));
}

void bind_names(Linker& l, Unit& unit) {
  for (uint32_t i = 0; i < unit.wesl.imports.size(); ++i) bind_import(l, unit, i);
  for (uint32_t i = size32(unit.tree.globals); i-- > 0;) bind_global(l, unit, i);
}

// It waits until the end, since reading one module while another is being read would recurse without a bound.
void check_repeated_imports(Linker& l) {
  // NOLINTNEXTLINE(modernize-loop-convert): it grows.
  for (size_t i = 0; i < l.repeated_imports.size() && !l.diagnostics.is_full(); ++i) {
    const auto [unit, first, second] = l.repeated_imports[i];
    if (mean_the_same(l, *unit, first, second)) continue;
    const TokenId name = unit->wesl.imports[second].name;
    l.diagnostics.error(unit->span(name), Code::kRedeclared, "`{}` is already imported", unit->text(name))
        .note(unit->span(unit->wesl.imports[first].name), "it is first imported here")
        .help("give one of them another name, with `as`");
  }
}

SymbolId declared_symbol(Linker& l, Unit& unit, Binding& binding) {
  if (binding.declared == SymbolId::kNone) {
    binding.declared = l.symbols.add({&unit, binding.global, unit.span(unit.global(binding.global).name)});
  }
  return binding.declared;
}

SymbolId follow_import(Linker& l, Unit& unit, uint32_t index, TokenId use) {
  const Import& import = unit.wesl.imports[index];
  Binding& binding = unit.binding(import.name);
  if (binding.imported != SymbolId::kNone) return binding.imported;
  if (l.open_imports >= limits::kPathSegments) {
    l.diagnostics.error(unit.span(import.name), Code::kCycle,
                        "this import leads back to itself, or through more than {} others", limits::kPathSegments);
    return SymbolId::kFailed;
  }
  SmallVector<TokenId, 16> path;
  append_import_path(unit, index, path);
  const TokenId parent = path[path.size() - std::min<size_t>(path.size(), 2)];
  const Span module = unit.span(unit.tree.path_start(parent), parent);  // Within any braces.
  ++l.open_imports;
  binding.imported = find_item(l, unit, path, module, use);
  --l.open_imports;
  if (binding.imported != SymbolId::kFailed && is_public(unit, import)) {
    check_reexport(l, unit, l.symbols[binding.imported], unit.span(import.name));
  }
  return binding.imported;
}

SymbolId peek_at_import(Linker& l, const Unit& unit, uint32_t import) {
  const Unit* user = &unit;
  for (uint32_t step = 0; step < limits::kPathSegments; ++step) {
    SmallVector<TokenId, 16> path;
    append_import_path(*user, import, path);
    const std::string_view name = user->text(path.back());
    path.pop_back();
    Unit* const module = path.empty() ? nullptr : find_module(l, *user, path);
    Binding* const binding = module == nullptr ? nullptr : module->find(name);
    if (binding != nullptr && binding->global != kNoIndex) return declared_symbol(l, *module, *binding);
    if (binding == nullptr || !is_reexport(*module, *binding)) break;
    user = module;
    import = binding->import;
  }
  return SymbolId::kNone;
}

SymbolId look_up(Linker& l, Unit& unit, TokenId last) {
  if (const TokenId first = unit.tree.path_start(last); first != last) return look_up_path(l, unit, first, last);
  Binding& binding = unit.binding(last);
  if (binding.global != kNoIndex) return declared_symbol(l, unit, binding);
  if (binding.import != kNoIndex) return follow_import(l, unit, binding.import, last);
  if (binding.rival == SymbolId::kNone) return binding.imported;
  const Report report = l.diagnostics.error(unit.span(last), Code::kAmbiguousName,
                                            "two wildcard imports give `{}` different meanings", unit.text(last));
  for (const SymbolId id : {binding.imported, std::exchange(binding.rival, SymbolId::kNone)}) {
    const Symbol& symbol = l.symbols[id];
    report.note(symbol.unit->span(symbol.decl().name), "one is `{}`", path_to(unit, symbol));
  }
  report.help("import the one that is meant by its name");
  return binding.imported = SymbolId::kFailed;
}

}  // namespace woad::link
