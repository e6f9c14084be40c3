// WGSL "Built-in Inputs and Outputs".
#pragma once

#include "ir/types.hpp"

namespace woad::ir {

struct BuiltinValueInfo {
  uint8_t inputs;  // Sets of Stages.
  uint8_t outputs;
  TypeId type;  // kVoid for the array of `clip_distances`.
  std::optional<Extension> extension;
};

constexpr BuiltinValueInfo builtin_value_info(BuiltinValue builtin) {
  using enum BuiltinValue;
  switch (builtin) {
    case kVertexIndex:
    case kInstanceIndex: return {kVertexStage, 0, TypeId::kU32};
    case kClipDistances: return {0, kVertexStage, TypeId::kVoid, Extension::kClipDistances};
    case kPosition: return {kFragmentStage, kVertexStage, basic_type(Scalar::kF32, 4)};
    case kFrontFacing: return {kFragmentStage, 0, TypeId::kBool};
    case kFragDepth: return {0, kFragmentStage, TypeId::kF32};
    case kPrimitiveIndex: return {kFragmentStage, 0, TypeId::kU32, Extension::kPrimitiveIndex};
    case kSampleIndex: return {kFragmentStage, 0, TypeId::kU32};
    case kSampleMask: return {kFragmentStage, kFragmentStage, TypeId::kU32};
    case kLocalInvocationId:
    case kGlobalInvocationId:
    case kWorkgroupId:
    case kNumWorkgroups: return {kComputeStage, 0, basic_type(Scalar::kU32, 3)};
    case kSubgroupInvocationId:
    case kSubgroupSize: return {kFragmentStage | kComputeStage, 0, TypeId::kU32, Extension::kSubgroups};
    case kSubgroupId:
    case kNumSubgroups: return {kComputeStage, 0, TypeId::kU32, Extension::kSubgroups};
    default: return {kComputeStage, 0, TypeId::kU32};  // The linear indices.
  }
}

}  // namespace woad::ir
