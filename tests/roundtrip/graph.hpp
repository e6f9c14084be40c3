// Random control flow in SPIR-V, of shapes that woad itself never writes.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace woad::test {

// Assembly for a compute shader with phis, cases that fall through, exits from several levels, arms that meet before
// their merge, unreachable blocks, and values that outlive their construct. Each loop ends within a few laps. It reads
// and writes the first four words of binding 0.
std::string generate_graph(std::span<const uint8_t> bytes);

}  // namespace woad::test
