// The formatter's result, as edits.
#pragma once

#include "protocol.hpp"

namespace woad::lsp {

// Of the lines that the range touches, if the request has one. Null if the text has a syntax error.
Json formatting(const Question& question);

}  // namespace woad::lsp
