// What the command does to finished SPIR-V.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "woad/options.hpp"

namespace woad::cli {

std::string disassemble(const std::vector<uint32_t>& words);

// An older SPIRV-Tools would refuse a valid module that has subgroup matrices.
std::optional<std::string> why_tools_cannot_validate(const std::vector<uint32_t>& words);

// What SPIRV-Tools finds wrong, by the rules of the oldest Vulkan that takes `version`.
std::optional<std::string> find_invalid(const std::vector<uint32_t>& words, SpirvVersion version);

// Gives each entry point Tint's name for it. Later ones of the same stage get `_1`, `_2` and so on after that.
std::vector<uint32_t> rename_entry_points(const std::vector<uint32_t>& words);

}  // namespace woad::cli
