#pragma once

#include "base/diagnostics.hpp"
#include "syntax/token.hpp"

namespace woad::syntax {

// Splits the source into tokens, and discovers template lists on the way. The last token is kEnd.
IdVector<TokenId, Token> lex(const Source& source, Names& names, Diagnostics& diagnostics);

}  // namespace woad::syntax
