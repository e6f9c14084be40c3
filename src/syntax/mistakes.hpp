// The message for a token that the grammar does not allow, which names the mistake where the tokens show one.
#pragma once

#include <span>

#include "base/diagnostics.hpp"
#include "syntax/token.hpp"

namespace woad::syntax {

struct Unexpected {
  const Source& source;
  std::span<const Token> tokens;
  const Token* phrase;  // The first token, after any attributes, of the statement, declaration or member.
  const Token* found;
  std::string_view expected;  // "an expression", "`;`".
  bool is_in_function;
};

[[gnu::cold]] void report_unexpected(const Unexpected& unexpected, Diagnostics& diagnostics);

}  // namespace woad::syntax
