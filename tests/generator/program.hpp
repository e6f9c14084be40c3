// Generates WGSL programs that are valid, and whose results WGSL or woad's guards fix to the bit.
//
// Each construct is made twice: as WGSL, and in the small language of core.hpp, from which twin.cpp writes the twin.
// generator.hpp lists the parts, and forms.cpp has the operators and builtin functions.
#pragma once

#include <span>
#include <string>

#include "run/gpu.hpp"
#include "woad/woad.hpp"

namespace woad::test {

struct Program {
  std::string source;  // It leaves its results in `out`, the array of vec4u at binding 0.
  std::string twin;    // It declares the same `out` as a constant, given `enable f16;`.
  PipelineOptions pipeline;
  SpirvOptions spirv;
  std::vector<Override> specialized;  // The values that the driver is given, with `spirv.spec_constants`.
  Inputs inputs;
};

// Any bytes will do. About this many make a program that the driver compiles in a fraction of a second.
constexpr size_t kProgramBytes = 1024;
Program generate_program(std::span<const uint8_t> bytes);

}  // namespace woad::test
