// The constant evaluator and the generated code are separate implementations of WGSL, and must agree.
#pragma once

#include "generator/program.hpp"

namespace woad::test {

// Compiles the program, validates its SPIR-V, runs it on lavapipe, and holds its results to those of its twin.
// One with open overrides runs twice: specialised by the driver, and with their values substituted.
// Throws std::runtime_error, with the program, if any of that fails.
//
// Suspect the driver too: Mesa 26.2 counts 64 bits in `countOneBits(sign(x))` and `countLeadingZeros(sign(x))`.
void check_against_twin(const Program& program);

}  // namespace woad::test
