// The texts that the server knows, and the projects that they are in. An open buffer comes before the disk.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "folders.hpp"
#include "json.hpp"
#include "lines.hpp"
#include "settings.hpp"
#include "woad/editor.hpp"

namespace woad::lsp {

struct Document {
  std::string uri;  // As the client spells it, if it is open.
  Json quoted_uri;
  std::string name;  // Its path, or else its URI.
  std::string real;  // The path without links, which tells files apart. Empty if it is no file.
  Language language = Language::kWgsl;
  Lines lines;
  std::optional<int> version;  // Present while it is open.

  std::optional<Analysis> analysis;
  std::vector<Diagnostic> bad_manifest;  // If there is one, it stands for those of the analysis, which has no imports.
  std::vector<std::string> imports;      // The `real` of each file that the last analysis needed.
  bool is_due = false;                   // Its diagnostics may have changed since they were published.
};

class Workspace;

// A package, with all that it can import.
class Scope {
 public:
  Scope(Workspace& workspace, const disk::Package& home, const disk::Settings& settings);

  // The document as a module here, if an import can reach it.
  [[nodiscard]] std::optional<ModulePath> module_of(const Document& document) const;
  const std::vector<ModulePath>& modules();

 private:
  friend class Workspace;
  class Reader;
  std::shared_ptr<Reader> reader_;
  Project project_;
  std::optional<std::vector<ModulePath>> modules_;
};

// What it returns lasts until the next call of `open`, `close`, `configure`, `reset` or `refresh`.
class Workspace {
 public:
  void configure(Settings settings, std::vector<std::string> folders);

  void open(const std::string& uri, Language language, int version, std::string_view text);
  void close(const std::string& uri);
  // Null if it is not open.
  Document* opened(const std::string& uri);
  Document* opened_at(const std::string& name);
  std::list<Document>& all_opened() { return open_; }
  // Call this when the text of an open document changes.
  void touch(Document& document);

  // Reads the file if it is not open. Null if there is none.
  Document* find(const std::string& name);
  // The same, but it throws a Refusal.
  Document& at_uri(const std::string& uri);

  const Analysis& analyze(Document& document);
  Analysis analyze(Scope& scope, const ModulePath& module) const;
  // Without what it imports.
  [[nodiscard]] Analysis analyze_alone(const Document& document) const;
  // Null for what is no file, or has a bad manifest.
  Scope* scope_of(Document& document);

  // Forgets all that was read from the disk.
  void reset();
  // The same, if any of it has changed.
  void refresh();
  // Whether, since the last call, an open document may have come to mean something else without being edited.
  bool take_outside_change() { return std::exchange(has_outside_change_, false); }

  struct Survey {
    std::vector<std::string> shaders;  // In order.
    std::vector<Scope*> scopes;        // Those of the WESL files.
    Stamps folders;
  };
  // All that is in the workspace's folders and the named packages, or is open.
  const Survey& survey();

 private:
  friend class Scope;
  const std::string& real_path(const std::string& path);
  Document& remember(const std::string& path, std::string_view text);
  const disk::Package& home_of(const Document& document);
  Scope& scope_of(const disk::Package& home);
  Analysis analyze_wesl(Document& document);

  Settings settings_;
  std::vector<std::string> folders_;
  std::list<Document> open_;  // The last to be edited is first.
  bool has_outside_change_ = false;

  // All of these come from the disk.
  std::map<std::string, Document> closed_;  // By `real`.
  std::map<std::string, std::string> real_paths_;
  std::map<std::pair<std::string, std::string>, disk::Package> homes_;  // By folder and guessed root.
  std::map<std::string, Scope> scopes_;                                 // By the package's folder.
  std::optional<Survey> survey_;
  Stamps stamps_;
};

}  // namespace woad::lsp
