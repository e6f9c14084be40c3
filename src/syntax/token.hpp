// The tokens of WGSL. Comments and blankspace are the gaps between them.
#pragma once

#include <string_view>

#include "base/ids.hpp"
#include "base/limits.hpp"
#include "base/names.hpp"
#include "base/source.hpp"

namespace woad::syntax {

// clang-format off
#define WOAD_KEYWORDS(X) \
  X(Alias, "alias") X(Break, "break") X(Case, "case") X(Const, "const") X(ConstAssert, "const_assert") \
  X(Continue, "continue") X(Continuing, "continuing") X(Default, "default") X(Diagnostic, "diagnostic") \
  X(Discard, "discard") X(Else, "else") X(Enable, "enable") X(False, "false") X(Fn, "fn") X(For, "for") X(If, "if") \
  X(Let, "let") X(Loop, "loop") X(Override, "override") X(Requires, "requires") X(Return, "return") \
  X(Struct, "struct") X(Switch, "switch") X(True, "true") X(Var, "var") X(While, "while")

// `--` is two tokens, because `a--b` is a subtraction. `?` is always an error, which the parser explains.
// Only WESL has `::`.
#define WOAD_PUNCTUATORS(X) \
  X(LeftParen, "(") X(RightParen, ")") X(LeftBracket, "[") X(RightBracket, "]") X(LeftBrace, "{") X(RightBrace, "}") \
  X(TemplateStart, "<") X(TemplateEnd, ">") \
  X(At, "@") X(Arrow, "->") X(Colon, ":") X(Comma, ",") X(Dot, ".") X(Semicolon, ";") X(Underscore, "_") \
  X(Question, "?") X(ColonColon, "::") \
  X(Bang, "!") X(Tilde, "~") X(PlusPlus, "++") X(AndAnd, "&&") X(OrOr, "||") \
  X(Less, "<") X(LessEqual, "<=") X(Greater, ">") X(GreaterEqual, ">=") X(EqualEqual, "==") X(BangEqual, "!=") \
  X(Plus, "+") X(Minus, "-") X(Star, "*") X(Slash, "/") X(Percent, "%") X(And, "&") X(Or, "|") X(Caret, "^") \
  X(ShiftLeft, "<<") X(ShiftRight, ">>") \
  X(Equal, "=") X(PlusEqual, "+=") X(MinusEqual, "-=") X(StarEqual, "*=") X(SlashEqual, "/=") X(PercentEqual, "%=") \
  X(AndEqual, "&=") X(OrEqual, "|=") X(CaretEqual, "^=") X(ShiftLeftEqual, "<<=") X(ShiftRightEqual, ">>=")
// clang-format on

// WESL adds imports, paths, visibility and conditions.
enum class Dialect : uint8_t { kWgsl, kWesl };

enum class TokenKind : uint8_t {
  kEnd,
  kInvalid,  // The lexer has reported it.
  kInteger,
  kFloat,
  kIdentifier,
  kReservedWord,
#define WOAD_ENUMERATOR(name, text) k##name,
  WOAD_KEYWORDS(WOAD_ENUMERATOR) WOAD_PUNCTUATORS(WOAD_ENUMERATOR)
#undef WOAD_ENUMERATOR
};

enum class TokenId : uint32_t { kNone = kNoIndex };

struct Token {
  Token(TokenKind what, Span where, NameId name) : span(where), kind(what), name_(static_cast<int32_t>(name)) {}
  // Of an identifier, reserved word or keyword.
  [[nodiscard]] NameId name() const { return static_cast<NameId>(name_); }

  Span span;
  TokenKind kind : 8;

 private:
  int32_t name_ : 24;  // There are no more names than tokens. It is signed for kNone.
};
static_assert(sizeof(Token) == 12 && limits::kTokens < 1 << 22);

using Tokens = IdVector<TokenId, Token, 64>;

// The text of a keyword or punctuator.
std::string_view spelling(TokenKind kind);
// The kind of a token that has the form of an identifier.
TokenKind classify_word(std::string_view word);

constexpr bool is_word(TokenKind kind) { return kind >= TokenKind::kIdentifier && kind <= TokenKind::kWhile; }
constexpr bool is_keyword(TokenKind kind) { return kind >= TokenKind::kAlias && kind <= TokenKind::kWhile; }
constexpr bool is_binary_operator(TokenKind kind) {
  return kind >= TokenKind::kAndAnd && kind <= TokenKind::kShiftRight;
}
constexpr bool is_comparison(TokenKind kind) { return kind >= TokenKind::kLess && kind <= TokenKind::kBangEqual; }
constexpr bool is_assignment(TokenKind kind) { return kind >= TokenKind::kEqual; }
// The operator in a compound assignment.
constexpr TokenKind operator_of(TokenKind assignment) {
  return static_cast<TokenKind>(raw(assignment) - raw(TokenKind::kPlusEqual) + raw(TokenKind::kPlus));
}

}  // namespace woad::syntax
