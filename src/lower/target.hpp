// What a target can do, and which guards are left to lowering. The defaults are those of plain Vulkan.
#pragma once

#include "ir/types.hpp"

namespace woad::lower {

// These two are asked of types in the uniform, storage and immediate spaces.
inline bool is_unfit_for_vulkan(const ir::Type& type, ir::Space space) {
  return space == ir::Space::kUniform ? type.has(ir::kTightLayout)
                                      : space == ir::Space::kImmediate && type.has(ir::kHasF16);
}
inline bool is_matrix_type(const ir::Type& type, ir::Space /*space*/) { return type.kind == ir::TypeKind::kMatrix; }

struct Target {
  bool robustness = true;
  bool guards_buffers = true;  // With robustness: the end of a runtime-sized array or a texel buffer.
  bool guards_texels = true;   // Likewise.
  bool workgroup_init = true;
  bool point_size = true;
  bool can_demote = false;        // It has an instruction for `discard` that keeps the invocation as a helper.
  bool names = true;              // Of values. Variables and functions keep theirs in any case.
  bool describes_locals = false;  // For a debugger.

  // It is a language with variables and expressions. Any value may then have a runtime index, early returns stay, a
  // float operation or a `select` may mix a vector with a scalar, and the sample mask is a plain `u32`.
  bool is_text = false;
  bool has_bgra = false;              // Else a `bgra8unorm` texture is declared as `rgba8unorm`, and swizzled.
  bool layer_is_coordinate = true;    // It is converted to the type of the coordinates.
  bool has_signed_remainder = false;  // Its `%` takes negative integers.
  bool counts_zeros = false;          // It has `countLeadingZeros` and `countTrailingZeros`.
  // Whether a variable of this type must be declared as an array of words, as a `buffer` always is.
  bool (*needs_words)(const ir::Type&, ir::Space) = is_unfit_for_vulkan;
  // The word of immediate data: `u32`, or `vec4u` as in a uniform.
  ir::TypeId immediate_word = ir::TypeId::kU32;
  // Whether a matrix, array or struct is loaded as one value, and not in parts. So it is stored, unless it has padding.
  bool (*moves_whole)(const ir::Type&, ir::Space) = is_matrix_type;
};

}  // namespace woad::lower
