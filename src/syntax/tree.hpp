// The syntax tree of one file: flat arrays of expressions, statements and declarations. It is never changed.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "syntax/token.hpp"
#include "syntax/wesl.hpp"

namespace woad::syntax {

enum class ExprId : uint32_t { kNone = kNoIndex };
enum class StmtId : uint32_t { kNone = kNoIndex };
enum class DeclId : uint32_t { kNone = kNoIndex };

enum class ExprKind : uint8_t {
  kLiteral,  // token
  kName,     // token<arguments>; types and enumerants are names too
  kCall,     // left(arguments), where left is a kName; token is the `)`
  kParen,    // (left); token is the `(`
  kUnary,    // token left
  kBinary,   // left token right
  kIndex,    // left[right]; token is the `]`
  kMember,   // left.token
  kError,    // Stands for text with a syntax error, from left, which may be absent, to token.
};

// Expressions are stored in source order, each after its operands, so a range of ids is a stretch of the source.
struct Expr {
  static constexpr uint32_t kMostArguments = UINT16_MAX;  // Any more are left out. The checker's limit is lower.

  // Of a kBinary or kIndex.
  [[nodiscard]] ExprId right() const { return ExprId{rest}; }
  // Empty but for a kName or kCall.
  [[nodiscard]] Range<ExprId> arguments() const { return {argument_count != 0 ? rest : 0, argument_count}; }

  ExprKind kind : 4;
  uint16_t height : 12;  // A chain of binary operators, which leans left, counts once.
  uint16_t argument_count;
  TokenId token;
  ExprId left;
  uint32_t rest;
};
static_assert(sizeof(Expr) == 16 && limits::kArguments < Expr::kMostArguments);

// `@name(arguments)`. The attributes `builtin`, `interpolate` and `diagnostic` take context-dependent names, which
// are no expressions: they have `words` in place of `arguments`. A dotted rule name is two words.
struct Attribute {
  TokenId name;
  Range<ExprId> arguments;
  Range<TokenId> words;
};

// `token` is the first token after the attributes, except where it is named below. Empty statements are left out.
enum class StmtKind : uint8_t {
  kBlock,       // { children }
  kDecl,        // decl
  kAssign,      // target token value, where token is `=` or a compound assignment
  kStep,        // target token, where token is `++`, or the first `-` of `--`
  kPhony,       // _ = value
  kCall,        // value
  kIf,          // children, each a kBranch
  kBranch,      // if value body; the final `else` has no value
  kSwitch,      // switch value body, where body is a kBlock of kCase
  kCase,        // case selectors body; `default` is ExprId::kNone among the selectors
  kLoop,        // loop body; the last child of body may be a kContinuing
  kContinuing,  // continuing body; the last child of body may be a kBreakIf
  kFor,         // for (children[0]; value; children[1]) body, where all but body may be kNone
  kWhile,       // while value body
  kBreak,
  kBreakIf,  // break if value
  kContinue,
  kReturn,  // return value, which may be absent
  kDiscard,
};

struct Stmt {
  StmtKind kind;
  TokenId token;
  Range<Attribute> attributes;
  ExprId target = ExprId::kNone;
  ExprId value = ExprId::kNone;
  DeclId decl = DeclId::kNone;
  StmtId body = StmtId::kNone;  // A kBlock.
  Range<StmtId> children;
  Range<ExprId> selectors;
};

enum class DeclKind : uint8_t {
  kVar,          // var<qualifiers> name: type = value
  kLet,          // let name: type = value
  kConst,        // const name: type = value
  kOverride,     // override name: type = value
  kAlias,        // alias name = type
  kStruct,       // struct name { members }
  kMember,       // name: type
  kFunction,     // fn name(members) -> result_attributes type body
  kParameter,    // name: type
  kConstAssert,  // const_assert value; it has no name
};

// Where a function lacks text that had a syntax error.
enum class Damage : uint8_t { kNone, kBody, kSignature };

struct Decl {
  DeclKind kind;
  Damage damage = Damage::kNone;
  bool may_lack_attributes = false;  // Text just before it had a syntax error.
  TokenId keyword = TokenId::kNone;
  TokenId name = TokenId::kNone;
  ExprId type = ExprId::kNone;
  ExprId value = ExprId::kNone;
  StmtId body = StmtId::kNone;
  Range<Attribute> attributes;
  Range<Attribute> result_attributes;
  Range<ExprId> qualifiers;
  Range<DeclId> members;
  ExprId end_of_header = ExprId::kNone;  // The id after all of its expressions but those of `body`.
};

// Of a diagnostic filter.
inline constexpr std::array<std::string_view, 4> kSeverities = {"error", "warning", "info", "off"};

// `enable words;`, `requires words;` or `diagnostic(words);`
struct Directive {
  TokenId keyword;
  Range<TokenId> words;
};

struct Tree {
  Tokens tokens;  // The last is kEnd.
  IdVector<ExprId, Expr, 64> exprs;
  IdVector<StmtId, Stmt, 16> stmts;
  IdVector<DeclId, Decl, 16> decls;
  SmallVector<Directive, 4> directives;
  SmallVector<DeclId, 64> globals;  // In source order.
  std::unique_ptr<Wesl> wesl;       // Null for plain WGSL.

  uint32_t top = 0;  // The position at which a directive can be added.

  // After syntax errors:
  bool can_be_checked = true;
  bool includes_text = false;       // A line for a preprocessor may have declared any name.
  std::vector<bool> skipped_names;  // By NameId: text that the tree lacks may have declared it.
  std::vector<TokenId> lost_names;  // Those that it seems to declare, in order. They may hide others.
  void skip(NameId name) {
    if (raw(name) >= skipped_names.size()) skipped_names.resize(raw(name) + 1);
    skipped_names[raw(name)] = true;
  }
  [[nodiscard]] bool is_skipped(NameId name) const {
    return raw(name) < skipped_names.size() && skipped_names[raw(name)];
  }

  // What the ranges in the nodes refer to.
  SmallVector<ExprId, 32> expr_lists;
  SmallVector<StmtId, 32> stmt_lists;
  SmallVector<DeclId, 32> decl_lists;
  SmallVector<TokenId, 32> token_lists;
  SmallVector<Attribute, 32> attribute_lists;

  const Token& operator[](TokenId id) const { return tokens[id]; }
  const Expr& operator[](ExprId id) const { return exprs[id]; }
  const Stmt& operator[](StmtId id) const { return stmts[id]; }
  const Decl& operator[](DeclId id) const { return decls[id]; }
  std::span<const ExprId> operator[](Range<ExprId> list) const { return list.in(expr_lists); }
  std::span<const StmtId> operator[](Range<StmtId> list) const { return list.in(stmt_lists); }
  std::span<const DeclId> operator[](Range<DeclId> list) const { return list.in(decl_lists); }
  std::span<const TokenId> operator[](Range<TokenId> list) const { return list.in(token_lists); }
  std::span<const Attribute> operator[](Range<Attribute> list) const { return list.in(attribute_lists); }

  // Of any loop; kNone where it has none.
  [[nodiscard]] StmtId initializer(const Stmt& loop) const {
    return loop.children.empty() ? StmtId::kNone : (*this)[loop.children][0];
  }
  [[nodiscard]] StmtId update(const Stmt& loop) const {
    return loop.children.empty() ? StmtId::kNone : (*this)[loop.children][1];
  }

  // The token that stands for an expression: its operator, its member, or the name that it calls.
  [[nodiscard]] TokenId main_token(ExprId id) const {
    return exprs[exprs[id].kind == ExprKind::kCall ? exprs[id].left : id].token;
  }
  [[nodiscard]] TokenId first_token(ExprId id) const;
  // The first token of the WESL path that ends with `last`.
  [[nodiscard]] TokenId path_start(TokenId last) const {
    while (raw(last) >= 2 && tokens[TokenId{raw(last) - 1}].kind == TokenKind::kColonColon) {
      last = TokenId{raw(last) - 2};
    }
    return last;
  }
  // From an expression's first token to its last. It walks the expression's edges, so it is for diagnostics.
  [[nodiscard]] Span span(ExprId id) const;
};

}  // namespace woad::syntax
