// What `woad compile` and `woad check` do with each file.
#pragma once

#include "options.hpp"

namespace woad::cli {

// Each prints its diagnostics, and tells whether there was no error among them.
bool compile(const Options& options);
bool check(const Options& options);

}  // namespace woad::cli
