// What each FILE is read as, and how often.
#pragma once

#include <string_view>

#include "options.hpp"

namespace woad::cli {

// Reads the files of feature sets, and fills in `inputs`.
void settle_inputs(Arguments& arguments);

// Without the extension, if that is one of a shader.
std::string_view shader_stem(std::string_view path);

}  // namespace woad::cli
