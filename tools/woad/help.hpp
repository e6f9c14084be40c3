// What `--help` prints.
#pragma once

#include <string>

#include "options.hpp"

namespace woad::cli {

// Of the command that is named, or else of the program.
std::string help_for(const Arguments& arguments);

}  // namespace woad::cli
