// One version of a document, with what the compiler makes of it.
#pragma once

#include "check/records.hpp"
#include "ide/document.hpp"
#include "link/link.hpp"

namespace woad::ide {

struct Settings {
  std::shared_ptr<link::Library> library;  // Null for plain WGSL.
  ModulePath path;
  LinkOptions link;
  CheckOptions check;
};

// The checked module. In WESL its tree is the linked one, which has only what is reached and kept.
struct Checked {
  Checked(std::string_view file, std::string_view text) : source(file, text) {}
  explicit Checked(const Source& root) : source(root) {}

  // These find the node that has a token of a document. The first takes a declaration's name.
  [[nodiscard]] DeclId declaration(const Document& document, TokenId token) const;
  [[nodiscard]] ExprId expression(const Document& document, TokenId token) const;
  // Of a declared value, which for a variable is what it holds; a function's result; or the type itself.
  [[nodiscard]] ir::TypeId type(DeclId id) const;
  [[nodiscard]] ir::TypeId type(ExprId id) const {
    return id == ExprId::kNone ? ir::TypeId::kError : records.exprs[id].type;
  }
  [[nodiscard]] const syntax::Tree& tree() const { return program.tree; }

  Source source;
  Diagnostics diagnostics;
  ir::Module module;
  link::Program program;
  check::Records records;                             // Empty if the tree cannot be checked.
  std::vector<std::pair<uint32_t, DeclId>> declared;  // By where its name ends.
};

class Snapshot {
 public:
  Snapshot(Settings settings, std::string_view file, std::string_view text);
  // For WESL.
  Snapshot(Settings settings, std::shared_ptr<const link::ParsedFile> file);

  [[nodiscard]] const Document& document() const { return *document_; }
  [[nodiscard]] const Checked& checked() const { return *checked_; }
  [[nodiscard]] const LinkOptions& link() const { return settings_.link; }

  // With another text, and with features that keep what is at a position in it.
  [[nodiscard]] Snapshot variant(std::string_view text, uint32_t kept) const;

  // Null if there is no such module.
  [[nodiscard]] std::shared_ptr<const Document> read(const ModulePath& path) const;
  // It costs less than `read`.
  [[nodiscard]] bool has_any_word(const ModulePath& path, std::span<const std::string_view> words) const;
  [[nodiscard]] std::optional<std::string> find_package(const std::string& from, std::string_view name) const;
  // A document as it would be with another text.
  [[nodiscard]] std::shared_ptr<const Document> parse(const Document& document, const std::string& text) const;

 private:
  void check_tree(Checked& checked) const;
  [[nodiscard]] std::shared_ptr<const Document> outline(const ModulePath& path,
                                                        const std::shared_ptr<const link::ParsedFile>& file) const;

  Settings settings_;
  std::shared_ptr<const Checked> checked_;
  std::shared_ptr<const Document> document_;
};

}  // namespace woad::ide
