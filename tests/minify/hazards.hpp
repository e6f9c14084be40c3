// Generates programs that tempt a minifier to move a value past what changes it, or to drop what is needed.
#pragma once

#include <cstdint>
#include <string>

namespace woad::test {

// Most are valid.
std::string generate_hazards(uint32_t seed);

}  // namespace woad::test
