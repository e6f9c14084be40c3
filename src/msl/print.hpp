// The Metal Shading Language, from lowered IR. docs/msl.md describes the output.
#pragma once

#include "lower/target.hpp"
#include "text/input.hpp"
#include "woad/translation.hpp"

namespace woad::msl {

lower::Target target_for(const MslOptions& options);

Translation print(const text::Input& input, const MslOptions& options);

}  // namespace woad::msl
