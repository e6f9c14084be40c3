// Tests that woad keeps each guard that can fire, and the meaning of the code around it.
//
// A generated program (generator.hpp) is run on many inputs, both as its own tree (reference.hpp) and as woad's SPIR-V
// (interpret.hpp). The SPIR-V must be valid, do nothing undefined, and leave the same buffers.
#pragma once

#include <optional>

#include "guards/tree.hpp"

namespace woad::test::guards {

struct Tally {
  struct Guards {
    uint64_t reached = 0;
    uint64_t fired = 0;  // On some input. The others are needless, or the inputs missed them.
  };
  uint64_t runs = 0;
  uint64_t unfinished = 0;  // These were checked for traps, but left no buffers to compare.
  Guards indices;
  Guards operators;
  Guards loops;
};

// What went wrong, and on which input.
std::optional<std::string> find_fault(const Program& program, Tally& tally);

// The fault, shader and options of a small program that fails, found from bytes that give one.
std::string shrink_and_describe(std::vector<uint8_t> bytes);

}  // namespace woad::test::guards
