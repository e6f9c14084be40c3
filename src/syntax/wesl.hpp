// What WESL adds to a file, kept beside its tree. Paths need no record: `a::b::c` is a kName whose token is `c`.
#pragma once

#include <array>
#include <optional>

#include "syntax/token.hpp"

namespace woad::syntax {

enum class ExprId : uint32_t;

// The arrays of a tree that a stretch of source adds to.
enum Pool : uint8_t { kTokenPool, kExprPool, kStmtPool, kDeclPool, kPools };

// A stretch of source, as a range of ids in each pool.
struct Extent {
  std::array<uint32_t, kPools> begin{};
  std::array<uint32_t, kPools> end{};

  [[nodiscard]] TokenId first_token() const { return TokenId{begin[kTokenPool]}; }
  [[nodiscard]] TokenId last_token() const { return TokenId{end[kTokenPool] - 1}; }
};

// `@if(value)`, `@elif(value)` or `@else`. It is in no node's list of attributes.
struct Condition {
  enum class Kind : uint8_t { kIf, kElif, kElse };
  Kind kind;
  bool is_global = false;  // Its subject is at module scope. That may be `{ declarations }`, which has no node.
  ExprId value;
  uint32_t previous = kNoIndex;  // The `@if` or `@elif` that it follows.
  Extent attribute;
  Extent subject;  // With all its attributes, and its `;` or `,`.
};

// Of the word after an `@`.
inline std::optional<Condition::Kind> condition_kind(std::string_view word) {
  if (word == "if") return Condition::Kind::kIf;
  if (word == "elif") return Condition::Kind::kElif;
  return word == "else" ? std::optional(Condition::Kind::kElse) : std::nullopt;
}

// The first two are errors by default, and the others warnings.
enum class WeslRule : uint8_t { kUnsupportedWildcard, kCrossPackageWildcard, kWildcardShadow, kBuiltinShadow };
inline constexpr std::array<std::string_view, 4> kWeslRules = {"unsupported_wildcard", "cross_package_wildcard",
                                                               "wildcard_shadow", "builtin_shadow"};
inline std::optional<WeslRule> find_wesl_rule(std::string_view name) {
  const size_t index = std::find(kWeslRules.begin(), kWeslRules.end(), name) - kWeslRules.begin();
  return index == kWeslRules.size() ? std::nullopt : std::optional(static_cast<WeslRule>(index));
}

// `@diagnostic(severity, rule)` with one of WESL's own rules. It is in no node's list of attributes either.
struct RuleFilter {
  TokenId subject;  // The first token of the import or declaration.
  TokenId severity;
  WeslRule rule;
  Extent attribute;
};

// An import, a directive or a module-scope declaration.
struct Phrase {
  Extent extent;
  TokenId visibility = TokenId::kNone;  // `public` or `private`.
};

// The imports of one statement share the start of their paths.
struct PathSegment {
  TokenId token;
  uint32_t parent;
};

// One leaf of an import statement.
struct Import {
  uint32_t path;       // Its last segment, or that before the `*`.
  TokenId name;        // What it binds, or the `*`.
  uint32_t statement;  // In `Wesl::import_statements`.
};

// Each list is in source order.
struct Wesl {
  Vector<Phrase> import_statements;
  Vector<Import> imports;
  Vector<PathSegment> segments;
  Vector<Phrase> module_attributes;  // `@!name;`
  Vector<Phrase> directives;         // As `Tree::directives`.
  Vector<Phrase> globals;            // As `Tree::globals`.
  Vector<Condition> conditions;
  Vector<RuleFilter> filters;
  bool says_visibility = false;
};

}  // namespace woad::syntax
