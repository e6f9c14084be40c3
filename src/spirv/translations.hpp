// The SPIR-V instruction for each operator and builtin function that has one.
#pragma once

#include <array>
#include <spirv/unified1/spirv.hpp>

#include "ir/op.hpp"

namespace woad::spirv {

struct Translation {
  enum class Form : uint8_t { kSpecial, kCore, kGlsl, kAtomic, kSubgroup };
  Form form = Form::kSpecial;
  std::array<uint16_t, 4> codes{};  // By the first operand's component type: float, i32, u32, bool.
  spv::Capability capability = spv::CapabilityShader;
  spv::GroupOperation scan = spv::GroupOperationMax;  // Only a reduction or scan has one.
};

const Translation& translation(ir::Op op);

}  // namespace woad::spirv
