// What the words of a document mean, across its imports and under any features. It lasts for one question.
#pragma once

#include "ide/snapshot.hpp"

namespace woad::ide {

struct Target {
  const Document* document;
  DeclarationId id;

  const Declaration& operator*() const { return (*document)[id]; }
  const Declaration* operator->() const { return &(*document)[id]; }
  [[nodiscard]] std::string_view name() const { return document->text[(*this)->name]; }
  // Null if the parser has dropped it.
  [[nodiscard]] const syntax::Decl* node() const {
    return (*this)->node == DeclId::kNone ? nullptr : &document->tree[(*this)->node];
  }
  bool operator==(const Target&) const = default;
};

using Targets = SmallVector<Target, 2>;

inline bool has_target(std::span<const Target> targets, const Target& target) {
  return std::find(targets.begin(), targets.end(), target) != targets.end();
}

// Under conditions a word may have several meanings at once.
struct Meaning {
  Targets targets;  // Never an import. One that is active comes first.
  // Those that give the word its spelling: a target, or an import that has `as` or leads nowhere.
  Targets origins;
  bool is_predeclared = false;  // With some features, at least.
  bool is_unknown = false;      // Likewise.
};

class Workspace {
 public:
  explicit Workspace(const Snapshot& snapshot) : snapshot_(snapshot) {}

  [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }
  [[nodiscard]] const Document& root() const { return snapshot_.document(); }
  // Null if there is no such module.
  const Document* open(const ModulePath& path);
  // Takes the place of the module's file.
  void substitute(std::shared_ptr<const Document> document);

  Meaning meaning(const Document& document, TokenId word);
  // For a word that declares or imports a name, this adds its rivals: the others that do so in the same scope.
  Meaning wide_meaning(const Document& document, TokenId word);
  // What a path may be when `::` follows this segment of it.
  std::vector<ModulePath> modules(const Document& document, TokenId segment);
  // Those that any segment of a path, or the name that an import binds, stands for.
  std::vector<ModulePath> named_modules(const Document& document, TokenId token);
  // What a module offers under a name.
  Meaning item(const Document& module, std::string_view name);
  // WESL "Visibility between modules".
  [[nodiscard]] bool is_visible(const Target& target, const Document& user) const;

  // members.cpp: the structs that an expression may be, point to or be an array of. It follows what is declared, so it
  // needs no checking.
  Meaning structs_of(const Document& document, ExprId expr);
  // The same for the expression that has the token, or for a name that the parser has dropped.
  Meaning structs_at(const Document& document, TokenId token);

 private:
  struct Search {
    Meaning meaning;
    uint32_t steps = 0;

    // Re-exports may form a cycle, and a wrong shader may declare one name any number of times.
    [[nodiscard]] bool is_over() const { return steps > 100; }
  };
  void find_name(Search& search, const Document& document, TokenId word);
  // These two say whether the name is declared there with any features that keep `use`.
  bool find_local(Search& search, const Document& document, TokenId use);
  bool find_global(Search& search, const Document& document, TokenId use);
  void find_item(Search& search, const Document& document, TokenId word, bool is_renamed);
  void follow(Search& search, const Target& target, bool is_renamed);
  void follow_namesakes(Search& search, const Document& document, DeclarationId first, bool is_renamed);
  void find_member(Search& search, const Document& document, TokenId word);

  const Snapshot& snapshot_;
  std::unordered_map<std::string, std::shared_ptr<const Document>> opened_;
};

}  // namespace woad::ide
