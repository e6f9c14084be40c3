// What the test programs share.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "woad/woad.hpp"

namespace woad::test {

// Whether WOAD_SPIRV_VAL names a `spirv-val`. It then takes the place of the SPIRV-Tools that the tests are linked to,
// which in Debian 12 know no subgroup matrices.
bool has_current_validator();

// Throws std::runtime_error unless SPIRV-Tools finds the words valid for the matching version of Vulkan.
void validate(const std::vector<uint32_t>& words, SpirvVersion version);

// SPIR-V that has been validated.
// Throws std::runtime_error, with the diagnostics, if the shader is refused or its SPIR-V is invalid.
std::vector<uint32_t> compile(std::string_view source, const PipelineOptions& pipeline = {},
                              const SpirvOptions& spirv = {});

// Throws std::runtime_error, with the diagnostics, if the binary is refused.
std::string lift_to_wgsl(const std::vector<uint32_t>& words);
// SPIR-V from the WGSL that the words become. It leaves overrides open.
std::vector<uint32_t> round_trip(const std::vector<uint32_t>& words, bool workgroup_init = true);

// As `compile`, or, if WOAD_GLSLANG names a `glslang`, what that makes of woad's GLSL. Generated programs so test the
// text layer too. With WOAD_ROUND_TRIP set, they then test the reader of SPIR-V.
std::vector<uint32_t> compile_generated(std::string_view source, const PipelineOptions& pipeline,
                                        const SpirvOptions& spirv);

// How often `text` occurs in the disassembly.
size_t occurrences(const std::vector<uint32_t>& words, std::string_view text);

std::string describe(const std::vector<Diagnostic>& diagnostics);

std::string read_file(const std::filesystem::path& path);
// The .wgsl files in a folder and below it, sorted. Throws if there are none.
std::vector<std::filesystem::path> find_shaders(const std::filesystem::path& folder);

}  // namespace woad::test
