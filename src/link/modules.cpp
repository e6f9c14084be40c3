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
  Names seen;
  std::vector<const HostConstant*> constants;
  for (const HostConstant& constant : l.options.constants) {
    const NameId id = seen.intern(constant.name);
    constants.resize(seen.size());
    constants[raw(id)] = &constant;
  }
  File text = {"<constants>", ""};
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

std::optional<ModulePath> anchor(Linker& l, const Unit& user, std::span<const TokenId> path, Span at) {
  const std::string first(user.text(path[0]));
  ModulePath module = {user.path.package, {}};
  size_t used = 1;
  if (first == "super") {
    module.segments = user.path.segments;
    for (used = 0; used < path.size() && user.text(path[used]) == "super"; ++used) {
      if (module.segments.empty()) {
        l.diagnostics.error(user.span(path[used]), Code::kBadPath, "this `super` would leave the package");
        return std::nullopt;
      }
      module.segments.pop_back();
    }
  } else if (first == kConstants && !l.options.constants.empty()) {
    module.package = first;
  } else if (first != "package") {
    const std::optional<std::string> package = l.library.find_package(user.path.package, first);
    if (!package) {
      if (user.tree.is_skipped(user.tree[path[0]].name())) return std::nullopt;
      const Report report =
          l.diagnostics.error(user.span(path[0]), Code::kUnknownModule, "there is no package `{}`", first);
      if (user.span(path[0]).begin != at.begin) report.note(at, "it is needed here");
      if (first == kConstants) {
        report.note({}, "it holds the host's constants, and the host has given none");
      } else if (l.library.find({user.path.package, {first}}).file != nullptr) {
        report.guess(Span::at(user.span(path[0]).begin),
                     "package::", "a module of this package starts with `package::`");
      }
      return std::nullopt;
    }
    module.package = *package;
  }
  for (const TokenId segment : path.subspan(used)) module.segments.emplace_back(user.text(segment));
  return module;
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

Unit* open_module(Linker& l, Unit& user, std::span<const TokenId> path, Span at) {
  const std::optional<ModulePath> module = anchor(l, user, path, at);
  if (!module) return nullptr;
  const auto [known, is_new] = l.units_by_path.emplace(key_of(*module), nullptr);
  if (!is_new) return known->second;
  const bool is_constants = !l.options.constants.empty() && module->package == kConstants && module->segments.empty();
  const Library::Found found = is_constants ? Library::Found{declare_constants(l)} : l.library.find(*module);
  if (found.file == nullptr) {
    const bool is_own = module->package == user.path.package && user.text(path[0]) != module->package;
    const Report report =
        l.diagnostics.error(at, Code::kUnknownModule, "there is no module `{}`",
                            printable(spell({is_own ? "package" : std::string(user.text(path[0])), module->segments})));
    if (!found.why_not.empty()) report.note({}, "{}", printable(found.why_not));
    return nullptr;
  }
  if (l.units.size() >= limits::kLinkedFiles ||
      l.source.text().size() + found.file->source.text().size() > limits::kSourceBytes) {
    if (l.program.tree.can_be_checked) {
      l.diagnostics.error(at, Code::kPastLimit, "the files to link are past the limit of {} files or {} MiB",
                          limits::kLinkedFiles, limits::kSourceBytes >> 20);
    }
    l.program.tree.can_be_checked = false;
    return nullptr;
  }
  if (!is_constants) l.program.files.push_back(found.file->source.file().name);
  return add_unit(l, *module, found.file);
}

}  // namespace woad::link
