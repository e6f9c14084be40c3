// The SPIR-V instruction for each operator and builtin function that has one.
#pragma once

#include <array>
#include <spirv/unified1/spirv.hpp>

#include "ir/op.hpp"
#include "ir/types.hpp"

namespace woad::spirv {

struct Translation {
  enum class Form : uint8_t { kSpecial, kCore, kGlsl, kAtomic, kSubgroup };
  Form form = Form::kSpecial;
  std::array<uint16_t, 4> codes{};  // By the first operand's component type: float, i32, u32, bool.
  spv::Capability capability = spv::CapabilityShader;
  spv::GroupOperation scan = spv::GroupOperationMax;  // Only a reduction or scan has one.

  [[nodiscard]] uint32_t code(ir::Scalar first) const {
    constexpr std::array<uint8_t, ir::kScalarNames.size()> kByScalar = {1, 1, 2, 0, 0, 0, 3};
    return codes[kByScalar[raw(first)]];
  }
};

const Translation& translation(ir::Op op);

// By ir::TexelFormat. Lowering leaves no `bgra8unorm`.
inline constexpr std::array<spv::ImageFormat, ir::kTexelFormatNames.size()> kFormats = {
    spv::ImageFormatRgba8,   spv::ImageFormatRgba8Snorm,  spv::ImageFormatRgba8ui,   spv::ImageFormatRgba8i,
    spv::ImageFormatRgba16,  spv::ImageFormatRgba16Snorm, spv::ImageFormatRgba16ui,  spv::ImageFormatRgba16i,
    spv::ImageFormatRgba16f, spv::ImageFormatRgba32ui,    spv::ImageFormatRgba32i,   spv::ImageFormatRgba32f,
    spv::ImageFormatRg8,     spv::ImageFormatRg8Snorm,    spv::ImageFormatRg8ui,     spv::ImageFormatRg8i,
    spv::ImageFormatRg16,    spv::ImageFormatRg16Snorm,   spv::ImageFormatRg16ui,    spv::ImageFormatRg16i,
    spv::ImageFormatRg16f,   spv::ImageFormatRg32ui,      spv::ImageFormatRg32i,     spv::ImageFormatRg32f,
    spv::ImageFormatR8,      spv::ImageFormatR8Snorm,     spv::ImageFormatR8ui,      spv::ImageFormatR8i,
    spv::ImageFormatR16,     spv::ImageFormatR16Snorm,    spv::ImageFormatR16ui,     spv::ImageFormatR16i,
    spv::ImageFormatR16f,    spv::ImageFormatR32ui,       spv::ImageFormatR32i,      spv::ImageFormatR32f,
    spv::ImageFormatUnknown, spv::ImageFormatRgb10A2,     spv::ImageFormatRgb10a2ui, spv::ImageFormatR11fG11fB10f};

// What a binding array needs for an index that is not a constant.
struct DescriptorIndexing {
  spv::Capability dynamic;
  spv::Capability non_uniform;
  std::string_view kind;  // As in the names of Vulkan's features.
};
// A sampler counts as a sampled image.
const DescriptorIndexing& descriptor_indexing(const ir::Texture& texture);

}  // namespace woad::spirv
