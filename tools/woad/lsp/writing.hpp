// The requests that help to read and write one document.
#pragma once

#include "protocol.hpp"

namespace woad::lsp {

Json hover(const Question& question);
Json completion(const Question& question);
Json signature_help(const Question& question);
Json inlay_hints(const Question& question);

// Of the range, if the request has one.
Json semantic_tokens(const Question& question);
Json semantic_tokens_legend();

}  // namespace woad::lsp
