// `woad lsp`, a server of the Language Server Protocol 3.17. docs/editors.md describes it.
#pragma once

#include "settings.hpp"

namespace woad::lsp {

// Serves one client on standard input and output. Returns whether it asked to shut down before it left.
bool serve(const Settings& defaults);

}  // namespace woad::lsp
