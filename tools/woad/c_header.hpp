// SPIR-V as an array in a header for C and C++.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace woad::cli {

// A C identifier for a path without its extension: `sky/main.wgsl` gives `sky_main_spv`.
std::string array_name_for(std::string_view path);

std::string c_header(std::span<const uint32_t> words, const std::string& array_name);

}  // namespace woad::cli
