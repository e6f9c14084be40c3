// GLSL from a module that is lowered for it. docs/glsl.md gives the host's side.
#pragma once

#include "glsl/bindings.hpp"
#include "lower/target.hpp"
#include "text/input.hpp"
#include "woad/translation.hpp"

namespace woad::glsl {

lower::Target target_for(const GlslOptions& options);

// The module has one entry point. `bindings` are not used for Vulkan.
Translation print(const text::Input& input, GlslVersion version, const Bindings& bindings);

}  // namespace woad::glsl
