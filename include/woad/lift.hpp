// Reads SPIR-V for Vulkan. docs/spirv-input.md describes what it takes.
#pragma once

#include <string_view>

#include "woad/woad.hpp"

namespace woad {

// `binary` holds the bytes of a `.spv` file, and need not be aligned. `file` only labels diagnostics.
// The module's source is the WGSL that the binary becomes, which `to_wgsl` gives.
WOAD_API Result<Module> lift_spirv(std::string_view binary, std::string_view file, const CheckOptions& options = {});

}  // namespace woad
