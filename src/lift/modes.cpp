// Execution modes, and which of WGSL's built-in values each of SPIR-V's is.
#include "ir/builtin_values.hpp"
#include "lift/reader.hpp"

namespace woad::lift {
namespace {

using ir::BuiltinValue;

// It is newer than the oldest headers that woad builds with.
constexpr uint32_t kMaximallyReconverges = 6023;

// WGSL wants the three sizes to have one type.
void set_workgroup_size(Reader& r, ir::EntryPoint& entry, std::array<ValueId, 3> sizes) {
  const uint32_t job = std::exchange(r.job, 0);
  for (size_t i = 0; i < sizes.size(); ++i) {
    if (ir::is_runtime(sizes[i])) wrong_types(r);
    if (const Origin origin = origin_of(r, sizes[i]); origin.op == Op::kOverride) {
      NameId& name = r.module.overrides[ir::OverrideId{origin.detail}].name;
      if (name == NameId::kNone) name = make_name(r, woad::format("workgroup_size_{}", "xyz"[i]));
    }
    entry.workgroup_size[i] = retype(r, sizes[i], TypeId::kU32);
  }
  r.job = job;
}

// Without those effects, nothing can tell when the tests are made.
void check_early_tests(Reader& r) {
  const bool changes_tests =
      std::ranges::any_of(r.outputs, [](Output output) { return output.builtin != BuiltinValue::kNone; });
  if (r.source->has_side_effects || changes_tests) {
    unsupported(r, "`EarlyFragmentTests` with a discard, a write to a resource, or a depth or mask of its own");
  }
}

void apply_mode(Reader& r, Instruction mode, ir::EntryPoint& entry) {
  switch (mode[1]) {
    case spv::ExecutionModeLocalSize:
      return set_workgroup_size(r, entry, {u32(r, mode[2]), u32(r, mode[3]), u32(r, mode[4])});
    case spv::ExecutionModeLocalSizeId:
      return set_workgroup_size(r, entry, {value(r, mode[2]), value(r, mode[3]), value(r, mode[4])});
    case spv::ExecutionModeEarlyFragmentTests: return check_early_tests(r);
    // These say what WGSL always does, or are promises that only help a driver.
    case spv::ExecutionModeOriginUpperLeft:
    case spv::ExecutionModeDepthReplacing:
    case spv::ExecutionModeDepthGreater:
    case spv::ExecutionModeDepthLess:
    case spv::ExecutionModeDepthUnchanged: return;
    case spv::ExecutionModeDenormPreserve:
    case spv::ExecutionModeDenormFlushToZero:
    case spv::ExecutionModeSignedZeroInfNanPreserve:
    case spv::ExecutionModeRoundingModeRTE:
    case spv::ExecutionModeRoundingModeRTZ:
      return void(unsupported(r, "control of rounding, subnormal numbers, infinities or NaNs"));
    case spv::ExecutionModeSubgroupUniformControlFlowKHR:
    case kMaximallyReconverges:
      if (r.binary.has_subgroup_operations) unsupported(r, "a promise of where a subgroup's invocations reconverge");
      return;
    case spv::ExecutionModeOriginLowerLeft:
    case spv::ExecutionModePixelCenterInteger: return void(unsupported(r, "OpenGL's coordinates of a fragment"));
    case spv::ExecutionModeXfb: return void(unsupported(r, "transform feedback"));
    default: unsupported(r, woad::format("the execution mode {}", mode[1]));
  }
}

}  // namespace

void apply_execution_modes(Reader& r, Id function, ir::EntryPoint& entry) {
  const Vector<Instruction>& modes = r.binary.execution_modes;
  const Instruction* mode =
      std::partition_point(modes.begin(), modes.end(), [&](Instruction m) { return m[0] < function; });
  for (; mode != modes.end() && (*mode)[0] == function && take_step(r); ++mode) apply_mode(r, *mode, entry);
  if (entry.stage != ir::Stage::kCompute) return;
  if (r.workgroup_size != 0) {
    const ValueId size = value(r, r.workgroup_size);
    set_workgroup_size(r, entry, {member(r, size, 0), member(r, size, 1), member(r, size, 2)});
  }
  if (entry.workgroup_size[0] == ValueId::kNone) corrupt(r, "a compute shader has no workgroup size");
}

BuiltinValue builtin_value(uint32_t builtin) {
  switch (builtin) {
    case spv::BuiltInVertexIndex: return BuiltinValue::kVertexIndex;
    case spv::BuiltInInstanceIndex: return BuiltinValue::kInstanceIndex;
    case spv::BuiltInClipDistance: return BuiltinValue::kClipDistances;
    case spv::BuiltInPosition:
    case spv::BuiltInFragCoord: return BuiltinValue::kPosition;
    case spv::BuiltInFrontFacing: return BuiltinValue::kFrontFacing;
    case spv::BuiltInFragDepth: return BuiltinValue::kFragDepth;
    case spv::BuiltInPrimitiveId: return BuiltinValue::kPrimitiveIndex;
    case spv::BuiltInSampleId: return BuiltinValue::kSampleIndex;
    case spv::BuiltInSampleMask: return BuiltinValue::kSampleMask;
    case spv::BuiltInLocalInvocationId: return BuiltinValue::kLocalInvocationId;
    case spv::BuiltInLocalInvocationIndex: return BuiltinValue::kLocalInvocationIndex;
    case spv::BuiltInGlobalInvocationId: return BuiltinValue::kGlobalInvocationId;
    case spv::BuiltInWorkgroupId: return BuiltinValue::kWorkgroupId;
    case spv::BuiltInNumWorkgroups: return BuiltinValue::kNumWorkgroups;
    case spv::BuiltInSubgroupLocalInvocationId: return BuiltinValue::kSubgroupInvocationId;
    case spv::BuiltInSubgroupSize: return BuiltinValue::kSubgroupSize;
    case spv::BuiltInSubgroupId: return BuiltinValue::kSubgroupId;
    case spv::BuiltInNumSubgroups: return BuiltinValue::kNumSubgroups;
    default: return BuiltinValue::kNone;
  }
}

// WGSL's analysis would take a copy in a private variable not to be uniform.
bool is_passed_input(BuiltinValue builtin) {
  return builtin == BuiltinValue::kSubgroupInvocationId ||
         ir::uniformity_of(builtin, ir::Stage::kCompute) != ir::Uniform::kNowhere;
}

}  // namespace woad::lift
