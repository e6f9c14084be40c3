// The tool's JSON, kept in one file because the library is slow to compile.
#pragma once

#include <optional>
#include <string>

#include "woad/woad.hpp"

namespace woad::cli {

// A JSON number, or `true` or `false` as 1 or 0.
std::optional<double> parse_json_number(const std::string& text);

// One line, without its line break.
std::string to_json(const Diagnostic& diagnostic);

}  // namespace woad::cli
