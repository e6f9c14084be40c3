// `woad fmt`.
#pragma once

#include "options.hpp"

namespace woad::cli {

bool run_fmt(const Options& options);

}  // namespace woad::cli
