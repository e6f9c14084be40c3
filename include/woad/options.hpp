// What a caller can ask of woad. The defaults are safe, and need no optional Vulkan feature.
#pragma once

#if __cplusplus < 202002L && !defined(_MSC_VER)
#error "woad's C++ interface needs C++20. The one in <woad/woad.h> does not."
#endif

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace woad {

// WESL is WGSL with imports and conditions.
enum class Language : uint8_t { kWgsl, kWesl };

// NOLINTBEGIN(readability-redundant-member-init): GCC warns of a member that has none and is left out of braces.
struct CheckOptions {
  // What a module may use, as on a WebGPU device. An absent list allows all that woad has.
  std::optional<std::vector<std::string>> enables{};            // Names for `enable`, such as "f16".
  std::optional<std::vector<std::string>> language_features{};  // As in `navigator.gpu.wgslLanguageFeatures`.
};

struct Override {
  std::string key;   // The override's name, or its `@id` in decimal.
  double value = 0;  // Converted to the override's type as WebGPU does; 0 is false.
};

// `@group` and `@binding`; in Vulkan, a descriptor set and a binding.
struct Slot {
  uint32_t group = 0;
  uint32_t binding = 0;

  bool operator==(const Slot&) const = default;
};

struct Remap {
  Slot from;  // In the source.
  Slot to;

  bool operator==(const Remap&) const = default;
};

// Where the two further bindings of a `texture_external` go. They are not remapped.
struct ExternalTexture {
  Slot from;  // In the source.
  Slot plane1;
  Slot parameters;

  bool operator==(const ExternalTexture&) const = default;
};

struct PipelineOptions {
  std::optional<std::string> entry_point{};  // Absent: all of them.
  std::vector<Override> overrides{};
  std::vector<Remap> remaps{};
  std::vector<ExternalTexture> external_textures{};
  // Clamps `frag_depth` between two f32 of the immediate data, at this offset in bytes.
  std::optional<uint32_t> depth_range_offset{};
  bool robustness = true;      // Bounds checks and loop termination. Turn off only for trusted shaders.
  bool workgroup_init = true;  // Zeroed workgroup memory. Turn off only for trusted shaders.
};
// NOLINTEND(readability-redundant-member-init)

enum class SpirvVersion : uint8_t { k1_3 = 3, k1_4, k1_5, k1_6 };

struct SpirvOptions {
  SpirvVersion version = SpirvVersion::k1_3;
  bool strip = false;      // Leave out source names.
  bool point_size = true;  // A vertex stage writes `PointSize`, which only a pipeline that draws points needs.

  // Each of these relies on Vulkan features, which the device must have enabled.
  bool vulkan_memory_model = false;       // vulkanMemoryModel and vulkanMemoryModelDeviceScope
  bool native_demotion = false;           // shaderDemoteToHelperInvocation; always used from SPIR-V 1.6
  bool native_workgroup_init = false;     // shaderZeroInitializeWorkgroupMemory
  bool native_buffer_robustness = false;  // robustBufferAccess2
  bool native_image_robustness = false;   // robustImageAccess2

  bool spec_constants = false;  // An override that is given no value stays open, as a specialization constant.
  bool debug_info = false;      // The source, lines, scopes and variables. Needs VK_KHR_shader_non_semantic_info.
};

struct MslOptions {
  bool argument_buffers = false;      // Each group is one argument buffer.
  bool point_size = true;             // As for SPIR-V.
  uint32_t sample_mask = 0xFFFFFFFF;  // The pipeline's, which Metal leaves to the fragment shader.
};

struct HlslOptions {
  // The locations that the fragment shader declares, if not all that the vertex shader gives. The others are dropped.
  std::optional<std::vector<uint32_t>> fragment_inputs{};
};

enum class GlslVersion : uint8_t { k310Es, k460, kVulkan };

struct GlslOptions {
  GlslVersion version = GlslVersion::k310Es;
  bool point_size = true;  // As for SPIR-V.
};

}  // namespace woad
