// Reads SPIR-V for Vulkan, which is not trusted, into IR that WGSL can express.
#pragma once

#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.hpp"
#include "ir/module.hpp"

namespace woad::lift {

// The sampler of a combined image-sampler, which WebGPU binds apart from its texture.
struct SplitSampler {
  uint32_t group;
  uint32_t texture_binding;
  uint32_t sampler_binding;
};

struct Lifted {
  // The module's names are views of these two.
  SmallVector<uint32_t, 256> words;
  std::forward_list<std::string> made_names;

  ir::Module module;
  std::vector<SplitSampler> split_samplers;  // By group and binding.
};

// WGSL takes what is read from workgroup memory to differ between invocations, so no barrier may depend on it, unless
// it is read by `workgroupUniformLoad`. That is a barrier itself, and so only for a shader that needs it.
enum class UniformLoads : uint8_t {
  kNone,
  kBesideBarriers,  // From a fixed place, in each block that has a barrier.
  kBeforeBranches,  // Also in each that ends with a choice.
  kAtAnyIndex,      // As kBesideBarriers, and from any place just before a barrier.
};

// It stops at the first error, and `out` is then of no use. No diagnostic has a span.
void read(std::string_view binary, UniformLoads uniform_loads, Lifted& out, Diagnostics& diagnostics);

}  // namespace woad::lift
