// WESL "Wildcard imports", and the diagnostics that a module may filter.
#include "link/linker.hpp"

namespace woad::link {
namespace {

using syntax::Import;

constexpr std::array kRuleCodes = {Code::kUnsupportedWildcard, Code::kCrossPackageWildcard, Code::kWildcardShadow,
                                   Code::kBuiltinShadow};

TokenId first_token(const Unit& unit, const Import& import) {
  return unit.wesl.import_statements[import.statement].extent.first_token();
}

bool is_wildcardable(const Unit& unit) {
  return std::ranges::any_of(unit.wesl.module_attributes,
                             [&](const syntax::Phrase& phrase) { return unit.keeps(phrase.extent.last_token()); });
}

// kNone if `user` gets nothing by that name.
SymbolId exported(Linker& l, const Unit& user, Unit& module, Binding& binding) {
  if (binding.global != kNoIndex) {
    const SymbolId symbol = declared_symbol(l, module, binding);
    return can_see(l, user, l.symbols[symbol]) ? symbol : SymbolId::kNone;
  }
  if (!is_reexport(module, binding)) return SymbolId::kNone;
  return follow_import(l, module, binding.import, module.wesl.imports[binding.import].name);
}

void offer(Linker& l, Unit& unit, Binding& binding, SymbolId symbol, TokenId star) {
  if (symbol == SymbolId::kNone) return;
  if (binding.global == kNoIndex && binding.import == kNoIndex) {
    const bool is_rival = binding.imported != SymbolId::kNone && binding.imported != SymbolId::kFailed;
    if (symbol == binding.imported) return;
    (is_rival && symbol != SymbolId::kFailed ? binding.rival : binding.imported) = symbol;
    return;
  }
  const bool is_declared = binding.global != kNoIndex;
  const TokenId name = is_declared ? unit.global(binding.global).name : unit.wesl.imports[binding.import].name;
  if (symbol == (is_declared ? declared_symbol(l, unit, binding) : peek_at_import(l, unit, binding.import))) return;
  const TokenId subject = is_declared ? unit.wesl.globals[binding.global].extent.first_token()
                                      : first_token(unit, unit.wesl.imports[binding.import]);
  report_rule(l, unit, WeslRule::kWildcardShadow, subject, unit.span(name),
              woad::format("this hides the `{}` of a wildcard import", unit.text(name)))
      .note(unit.span(star), "that import is here");
}

// Only the words that both modules have matter, so it goes through the fewer.
void bind_wildcard(Linker& l, Unit& unit, Unit& module, TokenId star) {
  const Names& fewer = (unit.bindings.size() < module.bindings.size() ? unit : module).file->names;
  for (uint32_t id = 0; id < fewer.size(); ++id) {
    Binding* const own = unit.find(fewer[NameId{id}]);
    Binding* const other = module.find(fewer[NameId{id}]);
    if (own != nullptr && other != nullptr) offer(l, unit, *own, exported(l, unit, module, *other), star);
  }
}

void check_foreign_wildcard(Linker& l, const Unit& unit, const Unit& module, const Import& import) {
  const Span star = unit.span(import.name);
  if (!is_wildcardable(module)) {
    report_rule(l, unit, WeslRule::kUnsupportedWildcard, first_token(unit, import), star,
                "this module of another package is not marked `@!wildcardable`")
        .help("name the items, or write `@diagnostic(off, unsupported_wildcard)` before the import");
  }
  if (unit.path.package != l.root.package) {
    report_rule(l, unit, WeslRule::kCrossPackageWildcard, first_token(unit, import), star,
                "a library should not import another package's items with a wildcard")
        .help("name the items, or write `@diagnostic(off, cross_package_wildcard)` before the import");
  }
}

}  // namespace

Report report_rule(Linker& l, const Unit& unit, WeslRule rule, TokenId subject, Span at, std::string_view message) {
  std::optional<TokenId> severity = unit.severities[raw(rule)];
  const syntax::RuleFilter* filter = std::partition_point(unit.wesl.filters.begin(), unit.wesl.filters.end(),
                                                          [&](const auto& item) { return item.subject < subject; });
  for (; filter != unit.wesl.filters.end() && filter->subject == subject; ++filter) {
    if (filter->rule == rule) severity = filter->severity;
  }
  const std::string_view word = severity                           ? unit.text(*severity)
                                : rule < WeslRule::kWildcardShadow ? "error"
                                                                   : "warning";
  if (word == "off") return {};
  const Level level = word == "error" ? Level::kError : word == "warning" ? Level::kWarning : Level::kInfo;
  return l.diagnostics.report(level, at, kRuleCodes[raw(rule)], "{}", message);
}

void bind_wildcards(Linker& l, Unit& unit) {
  IdMap<bool> is_bound;  // By the position of the module.
  for (uint32_t index = 0; index < unit.wesl.imports.size(); ++index) {
    const Import& import = unit.wesl.imports[index];
    if (unit.tree[import.name].kind != TokenKind::kStar || !unit.keeps(import.name)) continue;
    SmallVector<TokenId, 16> path;
    append_import_path(unit, index, path);
    Unit* const module = find_module(l, unit, path);
    if (module == nullptr) report_no_module(l, unit, path, unit.span(unit.tree.path_start(path.back()), path.back()));
    // What is missing may have declared any name.
    l.program.tree.includes_text |= module == nullptr || module->file->diagnostics.has_errors();
    if (module == nullptr || std::exchange(is_bound[module->base], true)) continue;
    if (module->path.package != unit.path.package) check_foreign_wildcard(l, unit, *module, import);
    bind_wildcard(l, unit, *module, import.name);
  }
}

void check_builtin_shadows(Linker& l, Unit& unit) {
  if (!is_wildcardable(unit)) return;
  for (uint32_t global = 0; global < unit.tree.globals.size(); ++global) {
    const TokenId name = unit.global(global).name;
    if (name == TokenId::kNone || !unit.keeps(name) || visibility_of(unit, global) == Visibility::kPrivate) continue;
    if (!l.is_predeclared(unit.text(name))) continue;
    report_rule(l, unit, WeslRule::kBuiltinShadow, unit.wesl.globals[global].extent.first_token(), unit.span(name),
                woad::format("a wildcard import of this module hides WGSL's own `{}`", unit.text(name)));
  }
}

}  // namespace woad::link
