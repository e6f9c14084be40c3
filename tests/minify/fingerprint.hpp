// A hash of what a module does, which knows nothing of how the minifier works.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace woad::test {

// One for each entry point, of its interface and of all that it computes, stores and calls, in order. Names, `let`s,
// unused values and code that never runs leave no trace. Without entry points, one for each function. Empty if the
// module has an error.
std::vector<uint64_t> fingerprints(std::string_view source);

}  // namespace woad::test
