// Diagnostics in the form of Tint's `--diagnostics-format json`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "woad/diagnostic.hpp"

namespace woad::cli {

// One array, in which each note follows its diagnostic as an item of its own. Nothing if there are no diagnostics.
std::string to_tint_json(const std::vector<Diagnostic>& diagnostics, std::string_view source);

}  // namespace woad::cli
