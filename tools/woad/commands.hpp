// What each command does with each file.
#pragma once

#include "options.hpp"

namespace woad::cli {

// Prints the diagnostics, and tells whether there was no error among them.
bool run_command(const Options& options);

}  // namespace woad::cli
