// The formats that each command writes, with their names and extensions.
#pragma once

#include <string_view>
#include <vector>

#include "options.hpp"

namespace woad::cli {

std::vector<std::string_view> format_names(Command command);

// What a result's name ends with in an output folder.
std::string_view extension_of(Format format);

// By `--format`, or else by the output's name. Throws a UsageError if woad has no such format.
Format choose_format(const Arguments& arguments);

}  // namespace woad::cli
