// The file that tells a host the new names of entry points, overrides and bindings.
#pragma once

#include <string>
#include <vector>

#include "woad/wgsl.hpp"

namespace woad::cli {

std::string to_name_map(const std::vector<RenamedItem>& renamed);

}  // namespace woad::cli
