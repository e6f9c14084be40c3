// What the command does to SPIR-V before the library reads it, and after the library has written it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "woad/options.hpp"
#include "woad/result.hpp"

namespace woad::cli {

// Whether the bytes start with the magic number, in either order.
bool is_spirv(std::string_view bytes);

// The bytes of a `.spv` file. Ids that are numbers stay, so that errors name those of the text.
Result<std::string> assemble(std::string_view text, const std::string& file);

std::string disassemble(const std::vector<uint32_t>& words);

// An older SPIRV-Tools would refuse a valid module that has subgroup matrices.
std::optional<std::string> why_tools_cannot_validate(const std::vector<uint32_t>& words);

// What SPIRV-Tools finds wrong, by the rules of the oldest Vulkan that takes `version`.
std::optional<std::string> find_invalid(const std::vector<uint32_t>& words, SpirvVersion version);

// Gives each entry point Tint's name for it. Later ones of the same stage get `_1`, `_2` and so on after that.
std::vector<uint32_t> rename_entry_points(const std::vector<uint32_t>& words);

}  // namespace woad::cli
