// The state of one link, and the steps that its files share. The trees of the files are only read.
#pragma once

#include <deque>

#include "link/link.hpp"

namespace woad::link {

using syntax::Decl;
using syntax::DeclId;
using syntax::DeclKind;
using syntax::ExprId;
using syntax::Extent;
using syntax::kDeclPool;
using syntax::kExprPool;
using syntax::kStmtPool;
using syntax::kTokenPool;
using syntax::Pool;
using syntax::Stmt;
using syntax::StmtId;
using syntax::StmtKind;
using syntax::TokenId;
using syntax::TokenKind;
using syntax::WeslRule;

enum class SymbolId : uint32_t {
  kFailed = 0,  // What a reference means once its error has been reported.
  kNone = kNoIndex,
};

// What becomes of a token or a node.
enum class Fate : uint8_t {
  kKept,
  kDropped,
  kOpened,  // A block gives its statements to the one around it.
};

enum class Visibility : uint8_t { kPrivate, kPackage, kPublic };

// What one of a module's names means in it.
struct Binding {
  uint32_t global = kNoIndex;  // The first that declares it.
  uint32_t import = kNoIndex;
  SymbolId declared = SymbolId::kNone;  // For `global`, once it is needed.
  SymbolId imported = SymbolId::kNone;  // For `import` once it is followed, or else from a wildcard.
  SymbolId rival = SymbolId::kNone;     // From another wildcard.
  SymbolId local = SymbolId::kNone;     // In the function that is being walked.
  TokenId left_out = TokenId::kNone;    // A declaration whose condition is false.
  uint32_t leaks_in = kNoIndex;         // The function in which a conditional block declares it.
  bool is_noted_as_free = false;
};

// A module, under this link's features.
struct Unit {
  Unit(ModulePath module_path, std::shared_ptr<const ParsedFile> parsed, uint32_t first_position);

  ModulePath path;
  std::shared_ptr<const ParsedFile> file;
  const syntax::Tree& tree;
  const syntax::Wesl& wesl;
  uint32_t base;  // Of its text in the linked source.
  bool is_used = false;

  std::array<Vector<Fate>, syntax::kPools> fates;
  IdVector<TokenId, SymbolId> symbols;  // What each token declares or means, in the declarations that are reached.
  IdVector<NameId, Binding> bindings;
  Vector<uint32_t> next_namesake;                                            // By global. The resolver refuses them.
  Vector<bool> is_reached;                                                   // By global.
  std::array<std::optional<TokenId>, syntax::kWeslRules.size()> severities;  // From its directives.

  [[nodiscard]] Span span(Span own) const { return {base + own.begin, base + own.end}; }
  [[nodiscard]] Span span(TokenId token) const { return span(tree[token].span); }
  [[nodiscard]] Span span(TokenId first, TokenId last) const { return {span(first).begin, span(last).end}; }
  [[nodiscard]] std::string_view text(TokenId token) const { return file->source.text(tree[token].span); }
  [[nodiscard]] const Decl& global(uint32_t index) const { return tree[tree.globals[index]]; }
  [[nodiscard]] bool keeps(TokenId token) const { return fates[kTokenPool][raw(token)] == Fate::kKept; }
  Binding& binding(TokenId token) { return bindings[tree[token].name()]; }
  // Null if the module has no such word.
  Binding* find(std::string_view name) {
    const NameId id = file->names.find(name);
    return id == NameId::kNone ? nullptr : &bindings[id];
  }
  void drop(TokenId token) { fates[kTokenPool][raw(token)] = Fate::kDropped; }
  void drop(const Extent& extent);
};

// A declared name.
struct Symbol {
  Unit* unit = nullptr;
  uint32_t global = kNoIndex;          // kNoIndex for a local.
  Span spelling;                       // Of the name that it would like: its own, or the root's for it.
  SymbolId hidden = SymbolId::kNone;   // The local that a local hides.
  SymbolId aliased = SymbolId::kNone;  // What an `alias` is another name for.
  NameId name = NameId::kNone;         // In the linked tree.
  bool is_reached = false;
  bool is_exposed = false;      // WESL "Pipeline visibility": the host knows it by its name.
  bool needs_new_name = false;  // A local would hide a declaration, or the host must not find it by its own.

  [[nodiscard]] const Decl& decl() const { return unit->global(global); }
};

// A name that its module neither declares nor imports.
struct FreeName {
  Unit* unit;
  TokenId token;
};

// Two imports of a module that bind one name, by paths that are spelt differently.
struct RepeatedImport {
  const Unit* unit;
  uint32_t first;
  uint32_t second;
};

struct Linker : Request {
  Source& source;
  Names& names;
  Diagnostics& diagnostics;
  Program& program;

  std::deque<Unit> units;  // In the order of their text. The first is the root.
  std::unordered_map<std::string, Unit*> units_by_path;
  std::unordered_set<std::string> missing_modules;                  // Those that have been reported.
  std::unordered_map<std::string, const Unit*> units_by_directive;  // The first that has it.
  IdVector<SymbolId, Symbol> symbols{1};
  Vector<SymbolId> reached;  // Those at module scope, in the order in which they were.
  Vector<FreeName> free_names;
  Vector<RepeatedImport> repeated_imports;
  Names feature_names;
  Vector<bool> feature_values;
  Names constant_names;
  Names missing_features;
  Span first_missing_feature;
  uint32_t open_imports = 0;  // Re-exports that are being followed.
  bool has_entry_point = false;

  Unit& root_unit() { return units.front(); }
};

// conditions.cpp

void read_features(Linker& l);
void apply_global_conditions(Linker& l, Unit& unit);
// Gives the conditions within a module-scope declaration.
std::span<const syntax::Condition> apply_inner_conditions(Linker& l, Unit& unit, uint32_t global);
void report_missing_features(Linker& l);

// directives.cpp

void read_directives(Linker& l, Unit& unit);

// modules.cpp

inline constexpr std::string_view kConstantsFile = "<constants>";

Unit* add_unit(Linker& l, const ModulePath& path, std::shared_ptr<const ParsedFile> file);
// These take a `path` that is not empty. Only the last reports that it leads nowhere, at `at`.
std::optional<ModulePath> module_path(Linker& l, const Unit& user, std::span<const TokenId> path);
Unit* find_module(Linker& l, const Unit& user, std::span<const TokenId> path);
void report_no_module(Linker& l, const Unit& user, std::span<const TokenId> path, Span at);

// lookup.cpp

void bind_names(Linker& l, Unit& unit);
void check_repeated_imports(Linker& l);
SymbolId declared_symbol(Linker& l, Unit& unit, Binding& binding);
// `use` is the token that needs it as an item.
SymbolId follow_import(Linker& l, Unit& unit, uint32_t index, TokenId use);
// The same, for an import that is free to lead nowhere: it then gives kNone.
SymbolId peek_at_import(Linker& l, const Unit& unit, uint32_t import);
// What a name or path means at module scope; kNone for a name that the module does not have.
SymbolId look_up(Linker& l, Unit& unit, TokenId last);
void append_import_path(const Unit& unit, uint32_t import, Vector<TokenId>& path);
bool is_public(const Unit& unit, const syntax::Import& import);
bool is_reexport(const Unit& unit, const Binding& binding);
// As `user` would write it.
std::string path_to(const Unit& user, const Symbol& symbol);

// wildcards.cpp

void bind_wildcards(Linker& l, Unit& unit);
// The rule's own diagnostic, unless the module filters it out for the phrase that starts with `subject`.
Report report_rule(Linker& l, const Unit& unit, WeslRule rule, TokenId subject, Span at, std::string_view message);
void check_builtin_shadows(Linker& l, Unit& unit);

// visibility.cpp

// An entry point, a resource or an override.
bool is_pipeline_relevant(const Unit& unit, const Decl& decl);
Visibility visibility_of(const Unit& unit, uint32_t global);
bool can_see(const Linker& l, const Unit& user, const Symbol& symbol);
void check_visible(Linker& l, const Unit& user, const Symbol& symbol, Span use);
void check_reexport(Linker& l, const Unit& user, const Symbol& symbol, Span use);
// When the symbol is first reached, at `use`.
void settle_exposure(Linker& l, Symbol& symbol, Span use);
void check_alias_visibility(Linker& l);

// reach.cpp, merge.cpp, naming.cpp, text.cpp

void reach_from_root(Linker& l);
struct Use {
  TokenId token;  // In the linked tree.
  SymbolId symbol;
};
// Gives the tokens that wait for the names of their symbols.
Vector<Use> merge(Linker& l);
void choose_names(Linker& l, std::span<const Use> uses);
void gather_text(Linker& l);

}  // namespace woad::link
