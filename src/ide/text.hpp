// Finding one's way among the tokens and comments of a file. It needs no tree, so it works where the parser gave up.
#pragma once

#include <string>

#include "syntax/tree.hpp"
#include "woad/editor.hpp"

namespace woad::ide {

using syntax::TokenId;
using syntax::TokenKind;

// The token before the first is kNone.
constexpr TokenId operator+(TokenId token, uint32_t count) { return TokenId{raw(token) + count}; }
constexpr TokenId operator-(TokenId token, uint32_t count) { return TokenId{raw(token) - count}; }
constexpr TokenId& operator++(TokenId& token) { return token = token + 1; }
constexpr TokenId& operator--(TokenId& token) { return token = token - 1; }

// No expression holds such a token.
constexpr bool bounds_expression(TokenKind kind) {
  using enum TokenKind;
  if (syntax::is_keyword(kind)) return kind != kTrue && kind != kFalse && kind != kDiagnostic;
  return kind == kSemicolon || kind == kLeftBrace || kind == kRightBrace || kind == kEnd;
}

// Of a predeclared name; absent for any other.
std::optional<NameKind> predeclared_kind(std::string_view name);
// The kind of token that a text is, or kInvalid if it is not exactly one.
TokenKind kind_of_word(std::string_view text);

class Text {
 public:
  Text(const Source& source, const syntax::Tokens& tokens) : source_(source), tokens_(tokens) {}

  [[nodiscard]] const std::string& file() const { return source_.file().name; }
  [[nodiscard]] std::string_view all() const { return source_.text(); }
  // The kEnd token.
  [[nodiscard, gnu::always_inline]] TokenId end() const { return TokenId{tokens_.size() - 1}; }
  // These two take any id.
  [[nodiscard, gnu::always_inline]] TokenKind kind(TokenId token) const {
    return token < end() ? tokens_[token].kind : TokenKind::kEnd;
  }
  std::string_view operator[](TokenId token) const { return token < end() ? source_.text(span(token)) : ""; }
  [[nodiscard]] Span span(TokenId token) const { return tokens_[token].span; }

  // Between positions and the offsets of the public interface.
  [[nodiscard]] uint32_t position(uint32_t offset) const;
  [[nodiscard]] TextRange range(Span span) const {
    return {source_.file().saved_offset(span.begin), source_.file().saved_offset(span.end)};
  }
  [[nodiscard]] TextRange range(TokenId token) const { return range(span(token)); }
  [[nodiscard]] FileRange place(TokenId token) const { return {file(), range(token)}; }
  // "file:line", for a message.
  [[nodiscard]] std::string where(TokenId token) const;

  // The last token that begins before the position, or kNone.
  [[nodiscard]] TokenId before(uint32_t position) const;
  // The word that holds or touches the position; or else the token that holds it; or kNone.
  [[nodiscard]] TokenId at(uint32_t position) const;
  [[nodiscard]] bool is_in_comment(uint32_t position) const;
  [[nodiscard]] bool ends_line(TokenId token) const { return line_breaks(gap_before(token + 1)) != 0; }

  // Of a `)`, `]` or `>`; kNone if it has none within `reach` tokens. What is asked for many tokens takes kNear.
  static constexpr uint32_t kNear = 256;
  [[nodiscard]] TokenId opener(TokenId closer, uint32_t reach = UINT32_MAX) const;
  struct List {
    TokenId open = TokenId::kNone;  // A `(`, a `[` or a template list's `<`.
    uint32_t commas = 0;
  };
  // The innermost that is still open after the token.
  [[nodiscard]] List list_around(TokenId token) const;
  // The name before a `(`, with or without a template list between them; or kNone.
  [[nodiscard]] TokenId callee(TokenId open) const;
  // Where the operand that ends with the token, such as `f(x).a[i]`, begins; kNone if none ends there.
  [[nodiscard]] TokenId operand_start(TokenId last) const;
  // The first of the attributes and the visibility that come before a token, or that token.
  [[nodiscard]] TokenId attributes_start(TokenId token) const;

  // On one line, without comments.
  [[nodiscard]] std::string spell(Span span) const;
  // These give the text without its marks. The first takes the comments on the lines just above the token.
  [[nodiscard]] std::string comment_above(TokenId token) const;
  [[nodiscard]] std::string comment_after(TokenId token) const;

 private:
  [[nodiscard]] Span gap_before(TokenId token) const;
  // The first in a gap, from its begin on. One that is not closed ends past the text.
  [[nodiscard]] Span next_comment(Span gap) const;
  [[nodiscard]] uint32_t line_breaks(Span span) const;

  const Source& source_;
  const syntax::Tokens& tokens_;
};

}  // namespace woad::ide
