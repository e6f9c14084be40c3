// The names that GLSL keeps for itself, in any version, and with any extension that a compiler may know.
#pragma once

#include "text/names.hpp"

namespace woad::glsl {

text::Namer::Rules naming_rules();

}  // namespace woad::glsl
