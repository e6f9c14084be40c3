// Reads the words of the command line.
#pragma once

#include <span>

#include "options.hpp"

namespace woad::cli {

// `words` is `argv`. Call it once, since getopt keeps its state in globals. Throws a UsageError.
Arguments read_arguments(std::span<char*> words);

}  // namespace woad::cli
