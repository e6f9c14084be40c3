#pragma once

#include <cstdint>
#include <vector>

#include "base/diagnostics.hpp"
#include "ir/module.hpp"
#include "woad/options.hpp"

namespace woad::spirv {

// What debug information needs beside the source and the lowered module.
struct Outline {
  std::vector<Scope> scopes;
  std::span<const ir::Declaration> declarations;
  std::vector<std::pair<NameId, std::string_view>> authors_names;  // Of what linking has renamed.
};

struct Options {
  uint32_t minor_version = 3;
  bool vulkan_memory_model = false;
  bool names = true;
  bool zeroes_workgroups = false;  // By an initializer on each variable.
  std::optional<Outline> debug;
};

constexpr bool can_demote(const SpirvOptions& options) {
  return options.native_demotion || options.version >= SpirvVersion::k1_6;
}
// `effects` are those of all the pipeline's entry points.
constexpr bool has_vulkan_memory_model(const SpirvOptions& options, uint32_t effects) {
  return options.vulkan_memory_model || (effects & ir::kUsesSubgroupMatrices) != 0;
}
inline bool zeroes_workgroups(const PipelineOptions& pipeline, const SpirvOptions& options) {
  return pipeline.workgroup_init && options.native_workgroup_init;
}

// Turns a lowered module into a SPIR-V binary for Vulkan. Its errors are limits, and open sizes that it cannot express.
std::vector<uint32_t> write(const Source& source, const ir::Module& module, const Options& options,
                            Diagnostics& diagnostics);

}  // namespace woad::spirv
