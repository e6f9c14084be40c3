#pragma once

#include <cstdint>
#include <string>

namespace woad::test {

// A compute shader in GLSL that reads and writes random structs, in blocks of random layouts, whole and in parts.
std::string generate_layouts(uint32_t seed);

}  // namespace woad::test
