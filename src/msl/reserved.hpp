// The names that a shader cannot have in MSL.
#pragma once

#include "text/names.hpp"

namespace woad::msl {

// Begins the name of a struct as it is in a buffer, where that differs.
inline constexpr std::string_view kPackedPrefix = "Packed_";

text::Namer::Rules naming_rules();

}  // namespace woad::msl
