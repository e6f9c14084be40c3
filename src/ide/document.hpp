// One file as its author sees it: the part that each word plays, and what is declared where. Unlike the resolver, it
// takes in the text that `@if` leaves out and that the parser has dropped, and can tell what is in scope at any token.
#pragma once

#include <memory>

#include "ide/conditions.hpp"

namespace woad::ide {

using syntax::DeclId;
using syntax::ExprId;

enum class DeclarationId : uint32_t { kNone = kNoIndex };

// Of a name, or the binding of one by an import, which has the kind kModule.
struct Declaration {
  TokenId name;
  NameKind kind;
  bool is_global = false;
  bool is_public = false;
  bool is_private = false;
  DeclId node = DeclId::kNone;  // kNone for an import, and if the parser has dropped it.
  // An import's last segment; for the others the token that opens their scope, which for a member is `struct`.
  TokenId anchor = TokenId::kNone;
  DeclarationId earlier = DeclarationId::kNone;  // Of a local: the one before it that is still in scope.
  DeclarationId namesake =
      DeclarationId::kNone;  // The local that a local hides; or another global, or member, of this name.

  [[nodiscard]] bool is_import() const { return kind == NameKind::kModule; }
};

struct Word {
  enum class Role : uint8_t {
    kNone,
    kDeclaration,  // `link` is its DeclarationId. Also the name after `as`.
    kName,         // `link` is the innermost local of this name, if any.
    kItem,         // The end of a path. `link` is the TokenId of the segment before it, if any.
    kModule,       // Another segment; `link` is as for kItem.
    kMember,       // `link` is its ExprId, unless it is lost.
    kAttribute,
    kEnumerant,
    kFeature,
  };
  enum class Place : uint8_t { kModule, kImport, kStruct, kSignature, kBody };

  Role role = Role::kNone;
  Place place = Place::kModule;  // Just after it.
  bool is_write : 1 = false;
  bool is_lost : 1 = true;           // The tree lacks it.
  bool is_in_condition : 1 = false;  // Just after it, as for `place`.
  // For `::`, `*`, and the `{` and `,` of an import: the segment that the next word follows.
  uint32_t link = kNoIndex;
  DeclarationId innermost = DeclarationId::kNone;  // The last local that is in scope just after it.
};

struct Document {
  // `holder` keeps the next three alive.
  Document(std::shared_ptr<const void> holder, const Source& source, const Names& its_names,
           const syntax::Tree& its_tree, ModulePath module, const LinkOptions& link);

  const Word& operator[](TokenId token) const { return words[std::min(token, text.end())]; }
  const Declaration& operator[](DeclarationId id) const { return declarations[id]; }
  // The first of those at module scope that have the name.
  [[nodiscard]] DeclarationId global(std::string_view name) const {
    const NameId id = names.find(name);
    return id == NameId::kNone ? DeclarationId::kNone : globals[id];
  }
  // The last of a struct's that have the name.
  [[nodiscard]] DeclarationId member(DeclarationId whole, std::string_view name) const {
    return members.find(pair_key(lead(declarations[whole]), names.find(name))).value_or(DeclarationId::kNone);
  }
  // Of a struct, or a function's parameters.
  [[nodiscard]] std::vector<DeclarationId> parts(DeclarationId whole) const;
  // Its keyword, or else its name.
  [[nodiscard]] TokenId lead(const Declaration& declaration) const;
  // Its `}`, `;` or `,`; or the last token of what there is of it.
  [[nodiscard]] TokenId last_token(const Declaration& declaration) const;

  std::shared_ptr<const void> owner;
  const Names& names;
  const syntax::Tree& tree;
  ModulePath path;
  Text text;
  Conditions conditions;
  IdVector<TokenId, Word> words;                      // One for each token.
  IdVector<DeclarationId, Declaration> declarations;  // In source order; then the imports.
  IdVector<NameId, DeclarationId> globals;
  IdMap<DeclarationId> members;    // By anchor and name.
  std::vector<TokenId> wildcards;  // The segment before each `*`.
};

}  // namespace woad::ide
