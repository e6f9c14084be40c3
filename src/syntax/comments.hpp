// For the tools that keep comments, which the lexer leaves between the tokens.
#pragma once

#include "base/bytes.hpp"
#include "base/source.hpp"

namespace woad::syntax {

// Of the comment that starts at `at` in the text of a Source. That of a `//` is before its line break, and that of a
// `/*` that is never closed is past the end of the text.
inline uint32_t end_of_comment(std::string_view text, uint32_t at) {
  if (text[at + 1] == '/') {
    for (;; ++at) {
      at = static_cast<uint32_t>(find_byte(text.data() + at, [](Bytes bytes) { return bytes <= '\r'; }) - text.data());
      if (at == text.size() || line_break_size(text.substr(at)) != 0) return at;
    }
  }
  for (uint32_t depth = 0; at < text.size();) {
    const std::string_view pair = text.substr(at, 2);
    at += pair == "/*" || pair == "*/" ? 2 : 1;
    if (pair == "/*") ++depth;
    if (pair == "*/" && --depth == 0) return at;
  }
  return size32(text) + 1;
}

}  // namespace woad::syntax
