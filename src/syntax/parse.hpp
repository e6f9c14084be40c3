#pragma once

#include "base/diagnostics.hpp"
#include "base/names.hpp"
#include "base/source.hpp"
#include "syntax/tree.hpp"

namespace woad::syntax {

// After a syntax error the tree lacks the statement, condition, signature or declaration that held it.
Tree parse(const Source& source, Names& names, Diagnostics& diagnostics, Dialect dialect = Dialect::kWgsl);

}  // namespace woad::syntax
