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
  if (unit.tree[import.name].kind == TokenKind::kStar) return;
  Binding& binding = unit.binding(import.name);
  if (!unit.keeps(import.name)) {
    binding.left_out = import.name;
  } else if (binding.import == kNoIndex) {
    binding.import = index;
  } else if (const Import& first = unit.wesl.imports[binding.import]; !have_same_path(unit, first.path, import.path)) {
    l.diagnostics.error(unit.span(import.name), Code::kRedeclared, "`{}` is already imported", unit.text(import.name))
        .note(unit.span(first.name), "it is first imported here")
        .help("give one of them another name, with `as`");
  } else if (is_public(unit, import)) {
    binding.import = index;
  }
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
  if (!module.tree.can_be_checked || may_be_lost || l.diagnostics.is_full()) return;
  const Span at = user.span(path.back());
  const Report report = l.diagnostics.error(at, Code::kUnknownName, "`{}` does not declare `{}`",
                                            printable(module.file->source.file().name), name);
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

// `at` is what an error about the module marks.
SymbolId find_item(Linker& l, Unit& user, std::span<const TokenId> path, Span at) {
  if (path.size() == 1) {
    l.diagnostics
        .error(user.span(path[0]), Code::kUnknownName, "`{}` is imported as a package, but used as an item",
               user.text(path[0]))
        .help("name an item in it, or start the path with `package::`");
    return SymbolId::kFailed;
  }
  Unit* const module = open_module(l, user, path.first(path.size() - 1), at);
  if (module == nullptr) return SymbolId::kFailed;
  Binding* const binding = module->find(user.text(path.back()));
  if (binding != nullptr && binding->global != kNoIndex) {
    const SymbolId symbol = declared_symbol(l, *module, *binding);
    check_visible(l, user, l.symbols[symbol], user.span(path.back()));
    return symbol;
  }
  if (binding != nullptr && binding->import != kNoIndex && is_public(*module, module->wesl.imports[binding->import])) {
    return follow_import(l, *module, binding->import);
  }
  report_no_item(l, user, *module, path);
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
  return find_item(l, unit, path, unit.span(first, TokenId{raw(last) - 2}));
}

}  // namespace

bool is_public(const Unit& unit, const Import& import) {
  return unit.wesl.import_statements[import.statement].visibility != TokenId::kNone;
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

SymbolId declared_symbol(Linker& l, Unit& unit, Binding& binding) {
  if (binding.declared == SymbolId::kNone) {
    binding.declared = l.symbols.add({&unit, binding.global, unit.span(unit.global(binding.global).name)});
  }
  return binding.declared;
}

SymbolId follow_import(Linker& l, Unit& unit, uint32_t index) {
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
  ++l.open_imports;
  binding.imported = find_item(l, unit, path, unit.span(path[0], path[path.size() - std::min<size_t>(path.size(), 2)]));
  --l.open_imports;
  if (binding.imported != SymbolId::kFailed && is_public(unit, import)) {
    check_reexport(l, unit, l.symbols[binding.imported], unit.span(import.name));
  }
  return binding.imported;
}

SymbolId look_up(Linker& l, Unit& unit, TokenId last) {
  if (const TokenId first = unit.tree.path_start(last); first != last) return look_up_path(l, unit, first, last);
  Binding& binding = unit.binding(last);
  if (binding.global != kNoIndex) return declared_symbol(l, unit, binding);
  if (binding.import != kNoIndex) return follow_import(l, unit, binding.import);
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
