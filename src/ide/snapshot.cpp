#include "ide/snapshot.hpp"

#include "check/check.hpp"
#include "check/predeclared.hpp"
#include "syntax/parse.hpp"

namespace woad::ide {

namespace {

// Where a token of a document ends in the checked source, or kNoIndex. A linked path is one token, with the same end.
uint32_t end_in(const Source& source, const Document& document, TokenId token) {
  for (uint32_t i = 0; i < source.file_count() && token < document.text.end(); ++i) {
    if (source.file(i).name == document.text.file()) return source.file(i).span.begin + document.text.span(token).end;
  }
  return kNoIndex;
}

}  // namespace

DeclId Checked::declaration(const Document& document, TokenId token) const {
  const uint32_t end = end_in(source, document, token);
  const auto found = std::lower_bound(declared.begin(), declared.end(), std::pair(end, DeclId{0}));
  return found != declared.end() && found->first == end ? found->second : DeclId::kNone;
}

ExprId Checked::expression(const Document& document, TokenId token) const {
  const uint32_t end = end_in(source, document, token);
  for (uint32_t id = 0; id < records.exprs.size(); ++id) {
    if (tree()[tree()[ExprId{id}].token].span.end == end) return ExprId{id};
  }
  return ExprId::kNone;
}

ir::TypeId Checked::type(DeclId id) const {
  if (id == DeclId::kNone) return ir::TypeId::kError;
  const ir::TypeId type = records.decls[id].type;
  return tree()[id].kind == syntax::DeclKind::kVar ? ir::store_type(type) : type;
}

Snapshot::Snapshot(Settings settings, std::string_view file, std::string_view text) : settings_(std::move(settings)) {
  const auto checked = std::make_shared<Checked>(file, text);
  checked->program.tree = syntax::parse(checked->source, checked->module.names, checked->diagnostics);
  checked->program.files = {std::string(file)};
  check_tree(*checked);
  document_ = std::make_shared<Document>(checked, checked->source, checked->module.names, checked->tree(),
                                         settings_.path, settings_.link);
  checked_ = checked;
}

Snapshot::Snapshot(Settings settings, std::shared_ptr<const link::ParsedFile> file)
    : settings_(std::move(settings)), document_(outline(settings_.path, file)) {
  const auto checked = std::make_shared<Checked>(file->source);
  const link::Request request = {*settings_.library, settings_.path,        std::move(file),
                                 settings_.link,     check::is_predeclared, link::Purpose::kEditor};
  checked->program = link::link(request, checked->source, checked->module.names, checked->diagnostics);
  check_tree(*checked);
  checked_ = checked;
}

void Snapshot::check_tree(Checked& checked) const {
  const CheckOptions& options = settings_.check;
  const check::Allowed allowed = check::allow(options.enables, options.language_features, checked.diagnostics);
  const syntax::Tree& tree = checked.tree();
  if (!tree.can_be_checked) return;
  const resolve::Resolution resolution = resolve::resolve(tree, checked.module.names, checked.diagnostics);
  check::check(checked.source, tree, resolution, allowed, checked.module, checked.diagnostics, &checked.records);
  checked.declared.reserve(tree.decls.size());
  for (uint32_t id = 0; id < tree.decls.size(); ++id) {
    const TokenId name = tree[DeclId{id}].name;
    if (name != TokenId::kNone) checked.declared.emplace_back(tree[name].span.end, DeclId{id});
  }
  std::stable_sort(checked.declared.begin(), checked.declared.end());
}

Snapshot Snapshot::variant(std::string_view text, uint32_t kept) const {
  const std::string& name = document_->text.file();
  if (settings_.library == nullptr) return {settings_, name, text};
  const auto file = std::make_shared<link::ParsedFile>(File{name, std::string(text)});
  Settings settings = settings_;
  settings.link.other_features = settings.link.other_features.value_or(false);
  const TokenId token = Text(file->source, file->tree.tokens).before(kept + 1);
  for (Feature& feature : Conditions(file->tree, file->names, settings.link).features_for(token)) {
    settings.link.features.push_back(std::move(feature));
  }
  return {std::move(settings), file};
}

std::shared_ptr<const Document> Snapshot::outline(const ModulePath& path,
                                                  const std::shared_ptr<const link::ParsedFile>& file) const {
  if (file == nullptr) return nullptr;
  return std::make_shared<Document>(file, file->source, file->names, file->tree, path, settings_.link);
}

std::shared_ptr<const Document> Snapshot::read(const ModulePath& path) const {
  return settings_.library == nullptr ? nullptr : outline(path, settings_.library->find(path).file);
}

bool Snapshot::has_any_word(const ModulePath& path, std::span<const std::string_view> words) const {
  const auto file = settings_.library == nullptr ? nullptr : settings_.library->find(path).file;
  return file != nullptr && std::any_of(words.begin(), words.end(),
                                        [&](std::string_view word) { return file->names.find(word) != NameId::kNone; });
}

std::optional<std::string> Snapshot::find_package(const std::string& from, std::string_view name) const {
  return settings_.library == nullptr ? std::nullopt : settings_.library->find_package(from, std::string(name));
}

std::shared_ptr<const Document> Snapshot::parse(const Document& document, const std::string& text) const {
  if (settings_.library != nullptr) {
    return outline(document.path, std::make_shared<link::ParsedFile>(File{document.text.file(), text}));
  }
  const auto parsed = std::make_shared<Checked>(document.text.file(), text);
  parsed->program.tree = syntax::parse(parsed->source, parsed->module.names, parsed->diagnostics);
  return std::make_shared<Document>(parsed, parsed->source, parsed->module.names, parsed->tree(), document.path,
                                    settings_.link);
}

}  // namespace woad::ide
