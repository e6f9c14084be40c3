// WGSL's predeclared names: types, type-generators, enumerants and builtin functions.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "check/features.hpp"
#include "ir/op.hpp"
#include "ir/types.hpp"

namespace woad::check {

struct Predeclared {
  enum class Kind : uint8_t {
    kNotLookedUp,
    kUnknown,
    kFunction,
    kSpace,
    kAccess,
    kFormat,
    kMajorness,
    // The rest name types, some with a template list.
    kType,
    kShape,  // vecN or matCxR.
    kArray,
    kAtomic,
    kPointer,
    kBuffer,
    kTexture,
    kBindingArray,
    kSubgroupMatrix,
  };
  Kind kind = Kind::kNotLookedUp;
  ir::Texture texture;  // Without what its template list gives.
  uint16_t value = 0;   // The Op, enumerant, TypeId or MatrixUse.
  Extra extra = Extra::kNone;

  [[nodiscard]] bool names_type() const { return kind >= Kind::kType; }
};

Predeclared find_predeclared(std::string_view name);
inline bool is_predeclared(std::string_view name) { return find_predeclared(name).kind != Predeclared::Kind::kUnknown; }
// All of them, for suggestions.
std::vector<std::string> predeclared_names();

}  // namespace woad::check
