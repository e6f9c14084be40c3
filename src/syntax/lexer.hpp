#pragma once

#include "base/diagnostics.hpp"
#include "syntax/token.hpp"

namespace woad::syntax {

struct Lexed {
  int32_t brace_balance = 0;  // How many more `{` there are than `}`.
  // After errors:
  bool is_readable = true;  // The tokens stand for the whole module, so parsing them tells the author something.
  bool includes_text = false;
  std::vector<NameId> defined_names;
};

// Splits the source into tokens, and discovers template lists on the way. The last token is kEnd.
Lexed lex(const Source& source, Names& names, Tokens& tokens, Diagnostics& diagnostics,
          Dialect dialect = Dialect::kWgsl);

}  // namespace woad::syntax
