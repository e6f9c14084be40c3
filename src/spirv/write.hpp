#pragma once

#include <cstdint>
#include <vector>

#include "base/diagnostics.hpp"
#include "ir/module.hpp"

namespace woad::spirv {

struct Options {
  uint32_t minor_version = 3;
  bool vulkan_memory_model = false;
  bool names = true;
};

// Whether `discard` has an instruction of its own in this version, without an extension.
constexpr bool can_demote(const Options& options) { return options.minor_version >= 6; }

// Turns a lowered module into a SPIR-V binary for Vulkan. The only errors are limits.
std::vector<uint32_t> write(const ir::Module& module, const Options& options, Diagnostics& diagnostics);

}  // namespace woad::spirv
