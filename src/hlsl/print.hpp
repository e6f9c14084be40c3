// HLSL 2021 for DXC and Direct3D 12. docs/hlsl.md describes the output.
#pragma once

#include "text/input.hpp"
#include "woad/translation.hpp"

namespace woad::hlsl {

Translation print(const text::Input& input, const HlslOptions& options);

}  // namespace woad::hlsl
