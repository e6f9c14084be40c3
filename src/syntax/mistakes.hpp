// The message for a token that the grammar does not allow. It names the mistake where the tokens around show one.
#pragma once

#include <span>

#include "base/diagnostics.hpp"
#include "syntax/token.hpp"

namespace woad::syntax {

// What the grammar asks for.
enum class Want : uint8_t {
  kToken,
  kCommaOrToken,
  kName,
  kType,
  kExpression,
  kStatement,
  kAssignment,
  kCase,
  kDeclaration,
};

struct Unexpected {
  const Source& source;
  Diagnostics& diagnostics;
  std::span<const Token> tokens;
  const Token* phrase;  // The first token, after any attributes, of the statement, declaration, member or parameter.
  const Token* found;
  Want want;
  TokenKind wanted_token;
  bool is_in_function;
  bool is_wesl;

  [[nodiscard]] bool wants(TokenKind kind) const { return want == Want::kToken && wanted_token == kind; }
  // The token so many after, or before, the one that was found; kEnd outside the file.
  [[nodiscard]] const Token& at(ptrdiff_t distance) const {
    const ptrdiff_t index = found - tokens.data() + distance;
    return index >= 0 && index < std::ssize(tokens) ? tokens[static_cast<size_t>(index)] : tokens.back();
  }
  [[nodiscard]] TokenKind kind(ptrdiff_t distance) const { return at(distance).kind; }
  [[nodiscard]] std::string_view text(ptrdiff_t distance) const { return source.text(at(distance).span); }
  [[nodiscard]] Span span(ptrdiff_t first, ptrdiff_t last) const { return {at(first).span.begin, at(last).span.end}; }
  [[nodiscard]] bool is_name(ptrdiff_t distance) const {
    return kind(distance) == TokenKind::kIdentifier || kind(distance) == TokenKind::kReservedWord;
  }
  [[nodiscard]] bool touches_previous(ptrdiff_t distance) const {
    return at(distance - 1).span.end == at(distance).span.begin;
  }
  // The distance to the start of the phrase: 0 or less.
  [[nodiscard]] ptrdiff_t start() const { return phrase - found; }

  // "expected this, found that".
  [[nodiscard]] Report plainly() const;
  [[nodiscard]] Report foreign(Span where, std::string_view message) const {
    return diagnostics.error(where, Code::kForeignSyntax, "{}", message);
  }
};

[[gnu::cold]] void report_unexpected(const Unexpected& u);

// Knows one mistake. If the tokens show it, it reports that.
using Recognizer = Report (*)(const Unexpected& u);
std::span<const Recognizer> declaration_mistakes();
std::span<const Recognizer> expression_mistakes();

}  // namespace woad::syntax
