// Lays out WGSL and WESL in woad's one style. docs/formatting.md describes it.
#pragma once

#include <string>
#include <string_view>

#include "woad/export.h"
#include "woad/options.hpp"
#include "woad/result.hpp"

namespace woad {

// It gives no text if the source has a syntax error. `file` only labels diagnostics.
WOAD_API Result<std::string> format_source(std::string_view source, std::string_view file,
                                           Language language = Language::kWgsl);

}  // namespace woad
