#pragma once

#include "base/diagnostics.hpp"
#include "base/names.hpp"
#include "base/source.hpp"
#include "syntax/tree.hpp"

namespace woad::syntax {

// Whether a file as it was saved is small enough to be a Source. If not, it reports that at `at`.
bool check_size(std::string_view saved, Diagnostics& diagnostics, Span at = {});

// After a syntax error the tree lacks the statement, condition, signature or declaration that held it.
Tree parse(const Source& source, Names& names, Diagnostics& diagnostics, Dialect dialect = Dialect::kWgsl);

}  // namespace woad::syntax
