// WESL "Resolving a declaration path": from the start of a path to a module.
#include "base/unicode.hpp"
#include "link/linker.hpp"

namespace woad::link {
namespace {

constexpr std::string_view kConstants = "constants";

void adopt_findings(Linker& l, const Unit& unit) {
  const auto moved = [&](Span span) { return span.is_in_source() ? unit.span(span) : span; };
  for (const Finding& found : unit.file->diagnostics.findings()) {
    const Report report = l.diagnostics.report(found.level, moved(found.span), found.code, "{}", found.message);
    for (const Finding::Note& note : found.notes) {
      note.is_help ? report.help("{}", note.message) : report.note(moved(note.span), "{}", note.message);
    }
    for (const Finding::Fix& fix : found.fixes) {
      fix.is_certain ? report.fix(moved(fix.span), fix.replacement, fix.message)
                     : report.guess(moved(fix.span), fix.replacement, fix.message);
    }
  }
}

// The host's text stays a name and an expression: each pair must make the one declaration that is written for it.
std::shared_ptr<const ParsedFile> declare_constants(Linker& l) {
  std::vector<const HostConstant*> constants(l.constant_names.size());
  for (const HostConstant& constant : l.options.constants) {
    constants[raw(l.constant_names.find(constant.name))] = &constant;
  }
  File text = {std::string(kConstantsFile), ""};
  Vector<uint32_t> ends;
  for (const HostConstant* constant : constants) {
    text.text += woad::format("public const {} = {};\n", constant->name, constant->value);
    ends.push_back(size32(text.text) - 1);
  }
  auto file = std::make_shared<const ParsedFile>(text);
  const syntax::Tree& tree = file->tree;
  for (uint32_t i = 0; i < constants.size() && !file->diagnostics.has_errors(); ++i) {
    if (i < tree.globals.size() && tree[tree.wesl->globals[i].extent.last_token()].span.end == ends[i] &&
        file->source.text(tree[tree[tree.globals[i]].name].span) == constants[i]->name) {
      continue;
    }
    l.diagnostics.error({}, Code::kBadOption, "a constant needs a name and one expression, and not `{}` and `{}`",
                        printable(constants[i]->name), printable(constants[i]->value));
    break;
  }
  return file;
}

void report_no_package(Linker& l, const Unit& user, std::span<const TokenId> path, Span at) {
  const TokenId token = path[0];
  if (user.tree.is_skipped(user.tree[token].name())) return;
  const std::string name(user.text(token));
  const Report report = l.diagnostics.error(user.span(token), Code::kUnknownModule, "there is no package `{}`", name);
  if (user.span(token).begin != at.begin) report.note(at, "it is needed here");
  ModulePath own = {user.path.package, {}};
  for (const TokenId segment : path) own.segments.emplace_back(user.text(segment));
  if (name == kConstants) {
    report.note({}, "it holds the host's constants, and the host has given none");
  } else if (l.library.find(own).file != nullptr) {
    report.guess(Span::at(user.span(token).begin), "package::", "a module of this package starts with `package::`");
  }
}

// Gives whether there is room for it, and reports only the first that has none.
bool has_room(Linker& l, const ParsedFile& file, Span at) {
  const size_t bytes = l.source.text().size() + file.source.text().size();
  if (l.units.size() < limits::kLinkedFiles && bytes <= limits::kSourceBytes) return true;
  if (std::exchange(l.program.tree.can_be_checked, false)) {
    l.diagnostics.error(at, Code::kPastLimit, "the files to link are past the limit of {} files or {} MiB",
                        limits::kLinkedFiles, limits::kSourceBytes >> 20);
  }
  return false;
}

}  // namespace

Unit::Unit(ModulePath module_path, std::shared_ptr<const ParsedFile> parsed, uint32_t first_position)
    : path(std::move(module_path)),
      file(std::move(parsed)),
      tree(file->tree),
      wesl(*tree.wesl),
      base(first_position),
      symbols(tree.tokens.size(), SymbolId::kNone),
      bindings(file->names.size()) {
  const std::array sizes = {tree.tokens.size(), tree.exprs.size(), tree.stmts.size(), tree.decls.size()};
  for (size_t pool = 0; pool < sizes.size(); ++pool) fates[pool].assign(sizes[pool], Fate::kKept);
  next_namesake.assign(tree.globals.size(), kNoIndex);
  is_reached.assign(tree.globals.size(), false);
}

Unit* add_unit(Linker& l, const ModulePath& path, std::shared_ptr<const ParsedFile> file) {
  const uint32_t base = l.units.empty() ? 0 : l.source.append(file->source);
  Unit& unit = l.units.emplace_back(path, std::move(file), base);
  l.units_by_path[key_of(path)] = &unit;
  adopt_findings(l, unit);
  if (unit.tree.can_be_checked) {
    apply_global_conditions(l, unit);
    bind_names(l, unit);
  }
  l.program.tree.can_be_checked &= unit.tree.can_be_checked;
  return &unit;
}

std::optional<ModulePath> module_path(Linker& l, const Unit& user, std::span<const TokenId> path) {
  const std::string first(user.text(path[0]));
  ModulePath module = {user.path.package, {}};
  size_t used = 1;
  if (first == "super") {
    module.segments = user.path.segments;
    for (used = 0; used < path.size() && user.text(path[used]) == "super"; ++used) {
      if (module.segments.empty()) return std::nullopt;
      module.segments.pop_back();
    }
  } else if (first == kConstants && !l.options.constants.empty()) {
    module.package = first;
  } else if (first != "package") {
    std::optional<std::string> package = l.library.find_package(user.path.package, first);
    if (!package) return std::nullopt;
    module.package = std::move(*package);
  }
  for (const TokenId segment : path.subspan(used)) module.segments.emplace_back(user.text(segment));
  return module;
}

Unit* find_module(Linker& l, const Unit& user, std::span<const TokenId> path) {
  const std::optional<ModulePath> module = module_path(l, user, path);
  if (!module) return nullptr;
  const auto [known, is_new] = l.units_by_path.emplace(key_of(*module), nullptr);
  if (!is_new) return known->second;
  const bool is_constants = !l.options.constants.empty() && module->package == kConstants && module->segments.empty();
  const std::shared_ptr<const ParsedFile> file = is_constants ? declare_constants(l) : l.library.find(*module).file;
  if (file == nullptr || !has_room(l, *file, user.span(path.back()))) return nullptr;
  if (!is_constants) l.program.files.push_back(file->source.file().name);
  return add_unit(l, *module, file);
}

void report_no_module(Linker& l, const Unit& user, std::span<const TokenId> path, Span at) {
  const std::optional<ModulePath> module = module_path(l, user, path);
  if (!module && user.text(path[0]) != "super") return report_no_package(l, user, path, at);
  if (!module) {
    l.diagnostics.error(user.span(path[user.path.segments.size()]), Code::kBadPath,
                        "this `super` would leave the package");
    return;
  }
  if (!l.missing_modules.insert(key_of(*module)).second) return;
  const Library::Found found = l.library.find(*module);
  // Then there was no room for it.
  if (found.file != nullptr) return;
  const bool is_own = module->package == user.path.package && user.text(path[0]) != module->package;
  const Report report =
      l.diagnostics.error(at, Code::kUnknownModule, "there is no module `{}`",
                          printable(spell({is_own ? "package" : std::string(user.text(path[0])), module->segments})));
  if (!found.why_not.empty()) report.note({}, "{}", printable(found.why_not));
}

}  // namespace woad::link
