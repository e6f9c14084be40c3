#include "woad/editor.hpp"

#include "api/project.hpp"
#include "api/publish.hpp"
#include "ide/answers.hpp"

namespace woad {

struct Analysis::Data {
  explicit Data(ide::Snapshot analysed)
      : snapshot(std::move(analysed)), diagnostics(publish(snapshot.checked().source, snapshot.checked().diagnostics)) {
    restore_names(snapshot.checked().program.text, diagnostics);
  }

  [[nodiscard]] uint32_t position(uint32_t offset) const { return snapshot.document().text.position(offset); }
  [[nodiscard]] Span span(TextRange range) const { return {position(range.begin), position(range.end)}; }

  ide::Snapshot snapshot;
  std::vector<Diagnostic> diagnostics;
};

Analysis::Analysis(std::string_view source, std::string_view file, const CheckOptions& options) {
  const bool fits = Source::without_mark(source).size() <= limits::kSourceBytes;
  const auto data = std::make_shared<Data>(ide::Snapshot({.check = options}, file, fits ? source : ""));
  if (!fits) data->diagnostics = Module::check(source, file, options).diagnostics;
  data_ = data;
}

Analysis::Analysis(const Project& project, const ModulePath& module, const LinkOptions& link,
                   const CheckOptions& options) {
  const std::shared_ptr<link::Library> library(project.data_, &project.data_->library);
  const std::shared_ptr<const link::ParsedFile> file = library->find(module).file;
  const auto data = std::make_shared<Data>(ide::Snapshot(
      {library, module, link, options}, file != nullptr ? file : std::make_shared<link::ParsedFile>(File{})));
  if (file == nullptr) data->diagnostics = project.check(module, link, options).diagnostics;
  data_ = data;
}

const std::vector<Diagnostic>& Analysis::diagnostics() const { return data_->diagnostics; }

const std::vector<std::string>& Analysis::files() const { return data_->snapshot.checked().program.files; }

std::optional<Hover> Analysis::hover(uint32_t offset) const {
  return ide::hover(data_->snapshot, data_->position(offset));
}

Completions Analysis::complete(uint32_t offset, Modules modules) const {
  return ide::complete(data_->snapshot, data_->position(offset), modules);
}

std::optional<SignatureHelp> Analysis::signature_help(uint32_t offset) const {
  return ide::signature_help(data_->snapshot, data_->position(offset));
}

std::vector<FileRange> Analysis::definitions(uint32_t offset) const {
  return ide::definitions(data_->snapshot, data_->position(offset));
}

std::vector<Reference> Analysis::references(uint32_t offset, Modules modules) const {
  return ide::references(data_->snapshot, data_->position(offset), modules);
}

Renaming Analysis::prepare_rename(uint32_t offset) const {
  return ide::prepare_rename(data_->snapshot, data_->position(offset));
}

Renaming Analysis::rename(uint32_t offset, std::string_view name, Modules modules) const {
  return ide::rename(data_->snapshot, data_->position(offset), name, modules);
}

std::vector<Symbol> Analysis::symbols() const { return ide::symbols(data_->snapshot); }

std::vector<InlayHint> Analysis::inlay_hints(TextRange range) const {
  return ide::inlay_hints(data_->snapshot, data_->span(range));
}

std::vector<SemanticToken> Analysis::semantic_tokens(TextRange range) const {
  return ide::semantic_tokens(data_->snapshot, data_->span(range));
}

std::vector<TextRange> Analysis::inactive_regions() const {
  const ide::Document& document = data_->snapshot.document();
  std::vector<TextRange> regions;
  for (const Span span : document.conditions.inactive_spans()) regions.push_back(document.text.range(span));
  return regions;
}

}  // namespace woad
