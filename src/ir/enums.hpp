// The enumerations of WGSL, and how they are spelled.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/ids.hpp"

namespace woad::ir {

// In order of preference: an abstract value converts to the first of these that is allowed (WGSL "Conversion Rank").
enum class Scalar : uint8_t { kAbstractInt, kI32, kU32, kAbstractFloat, kF32, kF16, kBool };
inline constexpr std::array<std::string_view, 7> kScalarNames = {"abstract-int", "i32", "u32", "abstract-float",
                                                                 "f32",          "f16", "bool"};

constexpr bool is_integer(Scalar scalar) { return scalar <= Scalar::kU32; }
constexpr bool is_float(Scalar scalar) { return scalar >= Scalar::kAbstractFloat && scalar <= Scalar::kF16; }
constexpr bool is_abstract(Scalar scalar) { return scalar == Scalar::kAbstractInt || scalar == Scalar::kAbstractFloat; }

// kInput and kOutput exist only after lowering.
enum class Space : uint8_t {
  kFunction,
  kPrivate,
  kWorkgroup,
  kUniform,
  kStorage,
  kImmediate,
  kHandle,
  kInput,
  kOutput
};
inline constexpr std::array<std::string_view, 9> kSpaceNames = {
    "function", "private", "workgroup", "uniform", "storage", "immediate", "handle", "input", "output"};

// The host sees these spaces as bytes, so values in them have WGSL's memory layout.
constexpr bool is_host_visible(Space space) { return space >= Space::kUniform && space <= Space::kImmediate; }

enum class Access : uint8_t { kRead, kWrite, kReadWrite };
inline constexpr std::array<std::string_view, 3> kAccessNames = {"read", "write", "read_write"};

enum class Stage : uint8_t { kVertex, kFragment, kCompute };
inline constexpr std::array<std::string_view, 3> kStageNames = {"vertex", "fragment", "compute"};

// A set of Stage.
enum Stages : uint8_t { kVertexStage = 1, kFragmentStage = 2, kComputeStage = 4 };

enum class Interpolation : uint8_t { kPerspective, kLinear, kFlat };
inline constexpr std::array<std::string_view, 3> kInterpolationNames = {"perspective", "linear", "flat"};

enum class Sampling : uint8_t { kCenter, kCentroid, kSample, kFirst, kEither };
inline constexpr std::array<std::string_view, 5> kSamplingNames = {"center", "centroid", "sample", "first", "either"};

enum class DepthMode : uint8_t { kLess, kGreater, kAny };
inline constexpr std::array<std::string_view, 2> kDepthModeNames = {"less", "greater"};

enum class Extension : uint8_t {
  kF16,
  kClipDistances,
  kDualSourceBlending,
  kSubgroups,
  kPrimitiveIndex,
  kSubgroupSizeControl,
  kSubgroupMatrix,
  kWideAtomics,
};
inline constexpr std::array<std::string_view, 8> kExtensionNames = {"f16",
                                                                    "clip_distances",
                                                                    "dual_source_blending",
                                                                    "subgroups",
                                                                    "primitive_index",
                                                                    "subgroup_size_control",
                                                                    "chromium_experimental_subgroup_matrix",
                                                                    "atomic_vec2u_min_max"};

// clang-format off
// WGSL "Language Extensions", which WebGPU calls language features.
#define WOAD_FEATURES(X) \
  X(ReadWriteTextures, "readonly_and_readwrite_storage_textures") X(Packed4x8, "packed_4x8_integer_dot_product") \
  X(UnrestrictedPointers, "unrestricted_pointer_parameters") X(PointerCompositeAccess, "pointer_composite_access") \
  X(StandardUniformLayout, "uniform_buffer_standard_layout") X(SubgroupId, "subgroup_id") \
  X(SubgroupUniformity, "subgroup_uniformity") X(HandleLet, "texture_and_sampler_let") \
  X(TextureFormatsTier1, "texture_formats_tier1") X(LinearIndexing, "linear_indexing") \
  X(Immediates, "immediate_address_space") X(FragmentDepth, "fragment_depth") X(BufferView, "buffer_view") \
  X(SwizzleAssignment, "swizzle_assignment") X(TexelBuffers, "texel_buffers") \
  X(BindingArrays, "sized_binding_array") X(Print, "chromium_print")

#define WOAD_BUILTIN_VALUES(X) \
  X(VertexIndex, "vertex_index") X(InstanceIndex, "instance_index") X(ClipDistances, "clip_distances") \
  X(Position, "position") X(FrontFacing, "front_facing") X(FragDepth, "frag_depth") \
  X(PrimitiveIndex, "primitive_index") X(SampleIndex, "sample_index") X(SampleMask, "sample_mask") \
  X(LocalInvocationId, "local_invocation_id") X(LocalInvocationIndex, "local_invocation_index") \
  X(GlobalInvocationId, "global_invocation_id") X(GlobalInvocationIndex, "global_invocation_index") \
  X(WorkgroupId, "workgroup_id") X(WorkgroupIndex, "workgroup_index") X(NumWorkgroups, "num_workgroups") \
  X(SubgroupInvocationId, "subgroup_invocation_id") X(SubgroupSize, "subgroup_size") X(SubgroupId, "subgroup_id") \
  X(NumSubgroups, "num_subgroups") X(PointSize, "point_size")

// The name in WGSL, and the type of a channel in the shader.
#define WOAD_TEXEL_FORMATS(X) \
  X(Rgba8Unorm, "rgba8unorm", F32) X(Rgba8Snorm, "rgba8snorm", F32) X(Rgba8Uint, "rgba8uint", U32) \
  X(Rgba8Sint, "rgba8sint", I32) X(Rgba16Unorm, "rgba16unorm", F32) X(Rgba16Snorm, "rgba16snorm", F32) \
  X(Rgba16Uint, "rgba16uint", U32) X(Rgba16Sint, "rgba16sint", I32) X(Rgba16Float, "rgba16float", F32) \
  X(Rgba32Uint, "rgba32uint", U32) X(Rgba32Sint, "rgba32sint", I32) X(Rgba32Float, "rgba32float", F32) \
  X(Rg8Unorm, "rg8unorm", F32) X(Rg8Snorm, "rg8snorm", F32) X(Rg8Uint, "rg8uint", U32) X(Rg8Sint, "rg8sint", I32) \
  X(Rg16Unorm, "rg16unorm", F32) X(Rg16Snorm, "rg16snorm", F32) X(Rg16Uint, "rg16uint", U32) \
  X(Rg16Sint, "rg16sint", I32) X(Rg16Float, "rg16float", F32) \
  X(Rg32Uint, "rg32uint", U32) X(Rg32Sint, "rg32sint", I32) X(Rg32Float, "rg32float", F32) \
  X(R8Unorm, "r8unorm", F32) X(R8Snorm, "r8snorm", F32) X(R8Uint, "r8uint", U32) X(R8Sint, "r8sint", I32) \
  X(R16Unorm, "r16unorm", F32) X(R16Snorm, "r16snorm", F32) X(R16Uint, "r16uint", U32) X(R16Sint, "r16sint", I32) \
  X(R16Float, "r16float", F32) X(R32Uint, "r32uint", U32) X(R32Sint, "r32sint", I32) X(R32Float, "r32float", F32) \
  X(Bgra8Unorm, "bgra8unorm", F32) X(Rgb10A2Unorm, "rgb10a2unorm", F32) X(Rgb10A2Uint, "rgb10a2uint", U32) \
  X(Rg11B10Ufloat, "rg11b10ufloat", F32)
// clang-format on

#define WOAD_ITEM(name, text) k##name,
enum class Feature : uint8_t { WOAD_FEATURES(WOAD_ITEM) };
#undef WOAD_ITEM
#define WOAD_ITEM(name, text) std::string_view(text),
inline constexpr std::array kFeatureNames = {WOAD_FEATURES(WOAD_ITEM)};
#undef WOAD_ITEM

// kPointSize exists only after lowering.
#define WOAD_ITEM(name, text) k##name,
enum class BuiltinValue : uint8_t { WOAD_BUILTIN_VALUES(WOAD_ITEM) kNone };
#undef WOAD_ITEM
#define WOAD_ITEM(name, text) std::string_view(text),
inline constexpr std::array kBuiltinValueNames = {WOAD_BUILTIN_VALUES(WOAD_ITEM)};
#undef WOAD_ITEM

#define WOAD_ITEM(name, text, channel) k##name,
enum class TexelFormat : uint8_t { WOAD_TEXEL_FORMATS(WOAD_ITEM) kNone };
#undef WOAD_ITEM
#define WOAD_ITEM(name, text, channel) std::string_view(text),
inline constexpr std::array kTexelFormatNames = {WOAD_TEXEL_FORMATS(WOAD_ITEM)};
#undef WOAD_ITEM
#define WOAD_ITEM(name, text, channel) Scalar::k##channel,
inline constexpr std::array kTexelFormatChannels = {WOAD_TEXEL_FORMATS(WOAD_ITEM)};
#undef WOAD_ITEM

// The formats that need `texture_formats_tier1`.
constexpr bool is_tier1(TexelFormat format) {
  using enum TexelFormat;
  return format == kRgba16Unorm || format == kRgba16Snorm || (format >= kRg8Unorm && format <= kRg16Float) ||
         (format >= kR8Unorm && format <= kR16Float) || format >= kRgb10A2Unorm;
}

// The formats that are optional for a storage image in Vulkan, and in OpenGL ES.
constexpr bool is_extended(TexelFormat format) {
  using enum TexelFormat;
  return format != kNone && (is_tier1(format) || (format >= kRg32Uint && format <= kRg32Float));
}

template <typename Enum>
constexpr std::optional<Enum> parse_enum(std::span<const std::string_view> names, std::string_view text) {
  for (size_t i = 0; i < names.size(); ++i) {
    if (names[i] == text) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

// How a value enters or leaves a shader stage.
struct Io {
  uint32_t location = 0;
  bool has_location = false;
  BuiltinValue builtin = BuiltinValue::kNone;
  bool has_interpolate = false;
  Interpolation interpolation = Interpolation::kPerspective;
  Sampling sampling = Sampling::kCenter;
  DepthMode depth_mode = DepthMode::kAny;
  std::optional<uint8_t> blend_src;
  bool invariant = false;

  [[nodiscard]] bool is_builtin() const { return builtin != BuiltinValue::kNone; }
};

}  // namespace woad::ir
