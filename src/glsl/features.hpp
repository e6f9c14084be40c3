// What is not in every version of GLSL, and the extension that gives it.
#pragma once

#include <array>
#include <string_view>

namespace woad::glsl {

// The name, what a message calls it, and what it takes in ES 3.1, in 4.6 and for Vulkan, in the order of GlslVersion.
// clang-format off
#define WOAD_GLSL_FEATURES(X) \
  X(F16, "f16", kAbsent, "GL_AMD_gpu_shader_half_float", "GL_EXT_shader_explicit_arithmetic_types_float16") \
  X(Int8, "an 8-bit integer", kAbsent, kAbsent, "GL_EXT_shader_explicit_arithmetic_types_int8") \
  X(Int64, "`atomic<vec2u>`", kAbsent, kAbsent, "GL_EXT_shader_explicit_arithmetic_types_int64") \
  X(Int64Atomics, "`atomic<vec2u>`", kAbsent, kAbsent, "GL_EXT_shader_atomic_int64") \
  X(FineDerivatives, "a fine derivative", kAbsent, kCore, kCore) \
  X(LinearInterpolation, "linear interpolation", "GL_NV_shader_noperspective_interpolation", kCore, kCore) \
  X(SampleInterpolation, "interpolation at samples", "GL_OES_shader_multisample_interpolation", kCore, kCore) \
  X(SampleVariables, "a sample's index or mask", "GL_OES_sample_variables", kCore, kCore) \
  X(PrimitiveIndex, "`primitive_index`", "GL_EXT_geometry_shader", kCore, kCore) \
  X(ClipDistances, "`clip_distances`", "GL_EXT_clip_cull_distance", kCore, kCore) \
  X(DualSourceBlending, "`@blend_src`", "GL_EXT_blend_func_extended", kCore, kCore) \
  X(CubeArrays, "a cube array", "GL_EXT_texture_cube_map_array", kCore, kCore) \
  X(TexelBuffers, "a texel buffer", "GL_EXT_texture_buffer", kCore, kCore) \
  X(ExtendedFormats, "a storage texture of an extended format", kAbsent, kCore, kCore) \
  X(WideReadWrite, "a `read_write` texture that is not `r32float`, `r32sint` or `r32uint`", kAbsent, kCore, kCore) \
  X(ShadowLevels, "`textureSampleCompareLevel` on a cube array", kAbsent, "GL_EXT_texture_shadow_lod", \
    "GL_EXT_texture_shadow_lod") \
  X(BareTextures, "a texture without a sampler", kCore, kCore, "GL_EXT_samplerless_texture_functions") \
  X(SamplerArrays, "a binding array of samplers", kAbsent, kAbsent, kCore) \
  X(RuntimeHandles, "an index into a binding array that is not constant", kAbsent, kAbsent, \
    "GL_EXT_nonuniform_qualifier") \
  X(Subgroups, "a subgroup operation", kAbsent, "GL_KHR_shader_subgroup_basic", "GL_KHR_shader_subgroup_basic") \
  X(Votes, "a subgroup operation", kAbsent, "GL_KHR_shader_subgroup_vote", "GL_KHR_shader_subgroup_vote") \
  X(Ballots, "a subgroup operation", kAbsent, "GL_KHR_shader_subgroup_ballot", "GL_KHR_shader_subgroup_ballot") \
  X(Reductions, "a subgroup operation", kAbsent, "GL_KHR_shader_subgroup_arithmetic", \
    "GL_KHR_shader_subgroup_arithmetic") \
  X(Shuffles, "a subgroup operation", kAbsent, "GL_KHR_shader_subgroup_shuffle", "GL_KHR_shader_subgroup_shuffle") \
  X(RelativeShuffles, "a subgroup operation", kAbsent, "GL_KHR_shader_subgroup_shuffle_relative", \
    "GL_KHR_shader_subgroup_shuffle_relative") \
  X(Quads, "a subgroup operation", kAbsent, "GL_KHR_shader_subgroup_quad", "GL_KHR_shader_subgroup_quad") \
  X(F16InSubgroups, "a subgroup operation on f16", kAbsent, kAbsent, "GL_EXT_shader_subgroup_extended_types_float16") \
  X(SubgroupSize, "`@subgroup_size`", kAbsent, kAbsent, kCore) \
  X(MemoryScopes, "a subgroup matrix", kAbsent, kAbsent, "GL_KHR_memory_scope_semantics") \
  X(SubgroupMatrices, "a subgroup matrix", kAbsent, kAbsent, "GL_KHR_cooperative_matrix") \
  X(Unrolling, "a subgroup matrix", kAbsent, kAbsent, "GL_EXT_control_flow_attributes") \
  X(Print, "`print`", kAbsent, kAbsent, "GL_EXT_debug_printf")
// clang-format on

inline constexpr std::string_view kCore = "core";
inline constexpr std::string_view kAbsent = "absent";

#define WOAD_ITEM(name, ...) k##name,
enum class Feature : uint8_t { WOAD_GLSL_FEATURES(WOAD_ITEM) };
#undef WOAD_ITEM

struct FeatureInfo {
  std::string_view description;
  std::array<std::string_view, 3> extensions;
};

#define WOAD_ITEM(name, description, ...) FeatureInfo{description, {__VA_ARGS__}},
inline constexpr std::array kFeatures = {WOAD_GLSL_FEATURES(WOAD_ITEM)};
#undef WOAD_ITEM

}  // namespace woad::glsl
