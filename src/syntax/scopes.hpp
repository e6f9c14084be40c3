#pragma once

#include <vector>

#include "base/source.hpp"

namespace woad::syntax {

// The scopes of a valid module, in the order of their starts: each function's body, and each block or `for`
// statement that declares a variable or a `let`. Only a debugger needs them, so checking does not keep them.
std::vector<Scope> find_scopes(const Source& source);

}  // namespace woad::syntax
