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

// What a binding array needs for an index that is not a constant.
struct DescriptorIndexing {
  spv::Capability dynamic;
  spv::Capability non_uniform;
  std::string_view kind;  // As in the names of Vulkan's features.
};
// A sampler counts as a sampled image.
const DescriptorIndexing& descriptor_indexing(const ir::Texture& texture);

}  // namespace woad::spirv
