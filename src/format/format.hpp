// Lays out a file in the one style that docs/formatting.md describes.
#pragma once

#include <optional>
#include <string>

#include "base/source.hpp"
#include "syntax/tree.hpp"

namespace woad::formatter {

// `tree` has no errors. The text has no byte order mark, and is absent if it would be too large to be a source.
std::optional<std::string> lay_out(const Source& source, const syntax::Tree& tree);

}  // namespace woad::formatter
