// WGSL "Built-in Inputs and Outputs".
#pragma once

#include "ir/types.hpp"

namespace woad::ir {

struct BuiltinValueInfo {
  uint8_t inputs;  // Sets of Stages.
  uint8_t outputs;
  TypeId type;  // kVoid for the array of `clip_distances`.
  std::optional<Extension> extension;
  std::optional<Feature> feature;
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
    case kNumSubgroups: return {kComputeStage, 0, TypeId::kU32, Extension::kSubgroups, Feature::kSubgroupId};
    case kGlobalInvocationIndex:
    case kWorkgroupIndex: return {kComputeStage, 0, TypeId::kU32, std::nullopt, Feature::kLinearIndexing};
    default: return {kComputeStage, 0, TypeId::kU32};
  }
}

// WGSL "Uniformity Rules for Expressions": the widest scope in which an input is the same for all invocations.
enum class Uniform : uint8_t { kNowhere, kInSubgroup, kInWorkgroup };
constexpr Uniform uniformity_of(BuiltinValue builtin, Stage stage) {
  using enum BuiltinValue;
  if (builtin == kWorkgroupId || builtin == kNumWorkgroups || builtin == kNumSubgroups) return Uniform::kInWorkgroup;
  if (builtin == kSubgroupSize && stage == Stage::kCompute) return Uniform::kInWorkgroup;
  return builtin == kSubgroupId ? Uniform::kInSubgroup : Uniform::kNowhere;
}

}  // namespace woad::ir
