// Names from GLSL, HLSL, C and early drafts of WGSL, and how WGSL says the same.
#pragma once

#include <string>
#include <string_view>

#include "base/diagnostics.hpp"

namespace woad::syntax {

// "f32" for `float`, "vec3i" for `ivec3` and `int3`; empty if `name` is no such type.
std::string foreign_type(std::string_view name);
// The name of a type as WGSL writes it, be it foreign or not. A bare `vec3` is taken for GLSL's.
std::string native_type(std::string_view name);

// By its spelling alone: a type of any of these languages, or a name with a capital.
[[nodiscard]] bool looks_like_type(std::string_view name);

// A word that starts a declaration or a statement in its language.
[[nodiscard]] bool is_foreign_keyword(std::string_view name);
[[nodiscard]] bool is_foreign(std::string_view name);
// Adds the WGSL way to a report about the name at `span`, and says whether there is one.
bool advise_on_foreign(Report report, std::string_view name, Span span);

}  // namespace woad::syntax
