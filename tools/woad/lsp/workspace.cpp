#include "workspace.hpp"

#include <algorithm>

#include "../wesl/paths.hpp"
#include "uri.hpp"

namespace woad::lsp {

namespace fs = std::filesystem;

// Reads as the command does, and notes what would change each answer.
class Scope::Reader : public disk::Packages {
 public:
  Reader(Workspace& workspace, const disk::Package& home, const disk::Settings& settings)
      : Packages(home, settings), workspace_(workspace) {}

  Found read(const ModulePath& module) override {
    if (const disk::Package* package = named(module.package)) {
      fs::path folder = package->folder;
      workspace_.stamps_.watch(folder);
      for (size_t i = 0; i + 1 < module.segments.size(); ++i) workspace_.stamps_.watch(folder /= module.segments[i]);
    }
    if (const std::optional<std::string> path = path_of(module)) workspace_.stamps_.watch(*path);
    Found found = Packages::read(module);
    if (!found.file) return found;
    const Document* document = workspace_.opened_at(found.file->name);
    if (document != nullptr) opened.emplace_back(document, module);
    if (document == nullptr) found.file->text = workspace_.remember(found.file->name, found.file->text).lines.text();
    return found;
  }

  std::vector<std::pair<const Document*, ModulePath>> opened;  // The buffers that the project holds.

 private:
  Workspace& workspace_;
};

Scope::Scope(Workspace& workspace, const disk::Package& home, const disk::Settings& settings)
    : reader_(std::make_shared<Reader>(workspace, home, settings)), project_(reader_) {
  for (const std::string& file : reader_->configuration()) workspace.stamps_.watch(file);
}

std::optional<ModulePath> Scope::module_of(const Document& document) const {
  const disk::Package* nearest = nullptr;
  for (const disk::Package& package : reader_->all()) {
    const bool holds_it = disk::is_inside(document.real, package.real);
    if (holds_it && (nearest == nullptr || package.real > nearest->real)) nearest = &package;
  }
  if (nearest == nullptr) return std::nullopt;
  const ModulePath module = reader_->module_of(*nearest, document.real);
  return reader_->path_of(module) ? std::optional(module) : std::nullopt;
}

const std::vector<ModulePath>& Scope::modules() {
  if (modules_) return *modules_;
  std::vector<ModulePath> all;
  for (const disk::Package& package : reader_->all()) {
    for (ModulePath& module : reader_->modules_in(package)) all.push_back(std::move(module));
  }
  return modules_.emplace(std::move(all));
}

void Workspace::configure(Settings settings, std::vector<std::string> folders) {
  settings_ = std::move(settings);
  if (settings_.disk.root) settings_.disk.root = fs::absolute(*settings_.disk.root);
  for (disk::NamedFolder& package : settings_.disk.packages) package.folder = fs::absolute(package.folder);
  // An author must be able to read a shader before listing its features.
  settings_.link.other_features = settings_.link.other_features.value_or(false);
  settings_.disk.overlay = [this](const std::string& path) {
    const Document* document = opened_at(path);
    return document == nullptr ? std::nullopt : std::optional(document->lines.text());
  };
  folders_ = std::move(folders);
  reset();
}

void Workspace::open(const std::string& uri, Language language, int version, std::string_view text) {
  close(uri);
  const std::optional<std::string> path = path_of_uri(uri);
  // As for the command, the extension decides where there is one.
  if (path && is_shader(*path)) language = is_wesl(*path) ? Language::kWesl : Language::kWgsl;
  open_.push_front({.uri = uri,
                    .quoted_uri = uri,
                    .name = path.value_or(uri),
                    .real = path ? real_path(*path) : "",
                    .language = language,
                    .lines = Lines(text),
                    .version = version,
                    .is_due = true});
}

void Workspace::close(const std::string& uri) {
  reset();
  open_.remove_if([&](const Document& document) { return document.uri == uri; });
}

Document* Workspace::opened(const std::string& uri) {
  const auto found = std::ranges::find(open_, uri, &Document::uri);
  if (found != open_.end()) return &*found;
  const std::optional<std::string> path = path_of_uri(uri);
  return path ? opened_at(*path) : nullptr;
}

Document* Workspace::opened_at(const std::string& name) {
  auto found = std::ranges::find(open_, name, &Document::name);
  if (found == open_.end() && !real_path(name).empty()) {
    found = std::ranges::find(open_, real_path(name), &Document::real);
  }
  return found == open_.end() ? nullptr : &*found;
}

const std::string& Workspace::real_path(const std::string& path) {
  const auto [entry, is_new] = real_paths_.try_emplace(path);
  if (is_new) entry->second = cli::real_path(path);
  return entry->second;
}

void Workspace::touch(Document& document) {
  for (auto& [folder, scope] : scopes_) {
    auto& held = scope.reader_->opened;
    for (const auto& [buffer, module] : held) {
      if (buffer == &document) scope.project_.forget(module);
    }
    std::erase_if(held, [&](const auto& entry) { return entry.first == &document; });
  }
  for (auto& [real, other] : closed_) other.analysis.reset();
  for (Document& other : open_) {
    if (other.language == Language::kWesl || &other == &document) other.analysis.reset();
    if (&other == &document || std::ranges::count(other.imports, document.real) == 0) continue;
    other.is_due = has_outside_change_ = true;
  }
  document.is_due = true;
  open_.splice(open_.begin(), open_, std::ranges::find(open_, document.uri, &Document::uri));
}

Document* Workspace::find(const std::string& name) {
  if (Document* document = opened_at(name)) return document;
  if (const auto found = closed_.find(real_path(name)); found != closed_.end()) return &found->second;
  if (!name.starts_with('/')) return nullptr;
  stamps_.watch(name);
  const std::optional<std::string> text = read_file(name);
  return text ? &remember(name, *text) : nullptr;
}

Document& Workspace::at_uri(const std::string& uri) {
  Document* document = opened(uri);
  if (document == nullptr) document = find(path_of_uri(uri).value_or(uri));
  if (document == nullptr) throw Refusal(ErrorCode::kRequestFailed, '`' + uri + "` is not open, and cannot be read");
  return *document;
}

Document& Workspace::remember(const std::string& path, std::string_view text) {
  const auto [entry, is_new] = closed_.try_emplace(real_path(path));
  if (!is_new) return entry->second;
  // An editor leaves the byte order mark out of its buffer, and so out of its columns.
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  const std::string name = fs::absolute(path).lexically_normal();
  // A `..` after a link leads elsewhere than it seems to.
  const std::string uri = uri_of_path(real_path(name) == entry->first ? name : entry->first);
  const Language language = is_wesl(path) ? Language::kWesl : Language::kWgsl;
  return entry->second = {uri, uri, path, entry->first, language, Lines(text)};
}

const disk::Package& Workspace::home_of(const Document& document) {
  const fs::path own_folder = fs::path(document.name).parent_path();
  const std::optional<fs::path> root = root_by_imports(own_folder, document.lines.text());
  const std::pair<std::string, std::string> key(own_folder, root.value_or(""));
  if (const auto found = homes_.find(key); found != homes_.end()) return found->second;
  for (fs::path folder = document.name; folder.has_relative_path();) {
    folder = folder.parent_path();
    stamps_.watch(folder / disk::kManifestName);
  }
  disk::Settings settings = settings_.disk;
  settings.fallback_root = root ? root : root_by_importers(own_folder);
  return homes_.emplace(key, disk::find_home(document.name, settings)).first->second;
}

Scope& Workspace::scope_of(const disk::Package& home) {
  // All named packages see each other, so they share what is parsed.
  const bool is_named = std::ranges::count(settings_.disk.packages, home.name, &disk::NamedFolder::name) != 0;
  return scopes_.try_emplace(is_named ? "" : home.real, *this, home, settings_.disk).first->second;
}

Scope* Workspace::scope_of(Document& document) {
  try {
    return document.real.empty() ? nullptr : &scope_of(home_of(document));
  } catch (const disk::BadManifest&) {
    return nullptr;
  }
}

Analysis Workspace::analyze(Scope& scope, const ModulePath& module) const {
  return {scope.project_, module, settings_.link, settings_.check};
}

Analysis Workspace::analyze_wesl(Document& document) {
  document.bad_manifest.clear();
  try {
    if (!document.real.empty()) {
      const disk::Package& home = home_of(document);
      Scope& scope = scope_of(home);
      const ModulePath module = scope.reader_->module_of(home, document.name);
      if (!scope.reader_->path_of(module)) scope.project_.set(module, {document.name, document.lines.text()});
      return analyze(scope, module);
    }
  } catch (const disk::BadManifest& error) {
    stamps_.watch(error.diagnostic.file);
    document.bad_manifest = {error.diagnostic};
  }
  return analyze_alone(document);
}

Analysis Workspace::analyze_alone(const Document& document) const {
  if (document.language == Language::kWgsl) return {document.lines.text(), document.name, settings_.check};
  Project alone;
  const ModulePath module{"package", {"untitled"}};
  alone.set(module, {document.name, document.lines.text()});
  return {alone, module, settings_.link, settings_.check};
}

const Analysis& Workspace::analyze(Document& document) {
  if (document.analysis) return *document.analysis;
  if (document.language == Language::kWgsl) return document.analysis.emplace(analyze_alone(document));
  const Analysis& analysis = document.analysis.emplace(analyze_wesl(document));
  document.imports.clear();
  for (const std::string& file : analysis.files()) document.imports.push_back(real_path(file));
  return analysis;
}

void Workspace::reset() {
  for (Document& document : open_) {
    if (document.language == Language::kWgsl) continue;
    document.analysis.reset();
    document.is_due = has_outside_change_ = true;
  }
  closed_.clear();
  real_paths_.clear();
  homes_.clear();
  scopes_.clear();
  survey_.reset();
  stamps_ = {};
}

void Workspace::refresh() {
  if (stamps_.any_changed()) reset();
}

const Workspace::Survey& Workspace::survey() {
  if (survey_ && !survey_->folders.any_changed()) return *survey_;
  // A scope may have listed its modules before the survey watched their folders.
  for (auto& [folder, scope] : scopes_) scope.modules_.reset();
  Survey survey;
  for (const std::string& folder : folders_) find_shaders(folder, survey.shaders, survey.folders);
  for (const auto& package : settings_.disk.packages) find_shaders(package.folder, survey.shaders, survey.folders);
  // An editor that names no folder has started the server in its own.
  const fs::path current = disk::real_folder("");
  const auto is_below = [&](const Document& document) {
    return is_wesl(document.name) && disk::is_inside(document.real, current);
  };
  if (folders_.empty() && std::ranges::any_of(open_, is_below)) find_shaders(current, survey.shaders, survey.folders);
  for (const Document& document : open_) survey.shaders.push_back(document.name);
  std::ranges::sort(survey.shaders);
  survey.shaders.erase(std::unique(survey.shaders.begin(), survey.shaders.end()), survey.shaders.end());
  for (const std::string& shader : survey.shaders) {
    Document* const document = is_wesl(shader) ? find(shader) : nullptr;
    Scope* const scope = document == nullptr ? nullptr : scope_of(*document);
    if (scope != nullptr && std::ranges::count(survey.scopes, scope) == 0) survey.scopes.push_back(scope);
  }
  return survey_.emplace(std::move(survey));
}

}  // namespace woad::lsp
