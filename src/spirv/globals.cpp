// Global variables with their decorations, and entry points.
#include "spirv/writer.hpp"

namespace woad::spirv {
namespace {

using ir::BuiltinValue;

struct SpirvBuiltin {
  spv::BuiltIn builtin;
  spv::Capability capability = spv::CapabilityShader;
};

SpirvBuiltin spirv_builtin(BuiltinValue builtin, Space space) {
  switch (builtin) {
    case BuiltinValue::kVertexIndex: return {spv::BuiltInVertexIndex};
    case BuiltinValue::kInstanceIndex: return {spv::BuiltInInstanceIndex};
    case BuiltinValue::kClipDistances: return {spv::BuiltInClipDistance, spv::CapabilityClipDistance};
    case BuiltinValue::kPosition: return {space == Space::kInput ? spv::BuiltInFragCoord : spv::BuiltInPosition};
    case BuiltinValue::kFrontFacing: return {spv::BuiltInFrontFacing};
    case BuiltinValue::kFragDepth: return {spv::BuiltInFragDepth};
    case BuiltinValue::kPrimitiveIndex: return {spv::BuiltInPrimitiveId, spv::CapabilityGeometry};
    case BuiltinValue::kSampleIndex: return {spv::BuiltInSampleId, spv::CapabilitySampleRateShading};
    case BuiltinValue::kSampleMask: return {spv::BuiltInSampleMask};
    case BuiltinValue::kLocalInvocationId: return {spv::BuiltInLocalInvocationId};
    case BuiltinValue::kLocalInvocationIndex: return {spv::BuiltInLocalInvocationIndex};
    case BuiltinValue::kGlobalInvocationId: return {spv::BuiltInGlobalInvocationId};
    case BuiltinValue::kWorkgroupId: return {spv::BuiltInWorkgroupId};
    case BuiltinValue::kNumWorkgroups: return {spv::BuiltInNumWorkgroups};
    case BuiltinValue::kSubgroupInvocationId:
      return {spv::BuiltInSubgroupLocalInvocationId, spv::CapabilityGroupNonUniform};
    case BuiltinValue::kSubgroupSize: return {spv::BuiltInSubgroupSize, spv::CapabilityGroupNonUniform};
    case BuiltinValue::kSubgroupId: return {spv::BuiltInSubgroupId, spv::CapabilityGroupNonUniform};
    case BuiltinValue::kNumSubgroups: return {spv::BuiltInNumSubgroups, spv::CapabilityGroupNonUniform};
    default: assert(builtin == BuiltinValue::kPointSize); return {spv::BuiltInPointSize};
  }
}

void decorate_io(Writer& w, Id id, const ir::Io& io, Space space) {
  if (io.is_builtin()) {
    const SpirvBuiltin builtin = spirv_builtin(io.builtin, space);
    w.decorate(id, spv::DecorationBuiltIn, builtin.builtin);
    w.require(builtin.capability);
  } else {
    w.decorate(id, spv::DecorationLocation, io.location);
  }
  if (io.blend_src) w.decorate(id, spv::DecorationIndex, *io.blend_src);
  if (io.invariant) w.decorate(id, spv::DecorationInvariant);
  if (io.interpolation == ir::Interpolation::kFlat) w.decorate(id, spv::DecorationFlat);
  if (io.interpolation == ir::Interpolation::kLinear) w.decorate(id, spv::DecorationNoPerspective);
  if (io.sampling == ir::Sampling::kCentroid) w.decorate(id, spv::DecorationCentroid);
  if (io.sampling == ir::Sampling::kSample) {
    w.decorate(id, spv::DecorationSample);
    w.require(spv::CapabilitySampleRateShading);
  }
}

void decorate_resource(Writer& w, Id id, const ir::Global& global) {
  const ir::Type& type = w.module.types[ir::store_type(global.type)];
  const bool is_storage = global.space() == Space::kStorage;
  w.decorate(id, spv::DecorationDescriptorSet, global.binding.group);
  w.decorate(id, spv::DecorationBinding, global.binding.binding);
  if (type.has(ir::kHasF16)) {
    w.require(is_storage ? spv::CapabilityStorageBuffer16BitAccess : spv::CapabilityUniformAndStorageBuffer16BitAccess);
  }
  if (!is_storage && type.texture.kind != ir::TextureKind::kStorage) return;
  const ir::Access access = is_storage ? ir::access_of(global.type) : type.texture.access;
  if (access == ir::Access::kRead) w.decorate(id, spv::DecorationNonWritable);
  if (access == ir::Access::kWrite) w.decorate(id, spv::DecorationNonReadable);
}

void write_execution_modes(Writer& w, const ir::EntryPoint& entry, Id function) {
  const auto mode = [&](spv::ExecutionMode which) { w.execution_modes.add(spv::OpExecutionMode, {function, which}); };
  if (entry.stage == ir::Stage::kCompute) {
    if (!std::ranges::all_of(entry.workgroup_size, ir::is_constant)) {
      return write_open_workgroup_size(w, entry, function);
    }
    mode(spv::ExecutionModeLocalSize);
    for (const ValueId size : entry.workgroup_size) {
      w.execution_modes.push(static_cast<uint32_t>(w.module.constants.as_integer(ir::as_constant(size))));
    }
  }
  if (entry.stage != ir::Stage::kFragment) return;
  mode(spv::ExecutionModeOriginUpperLeft);
  for (const ir::GlobalId id : entry.interface) {
    const ir::Io& io = w.module.globals[id].io;
    if (io.builtin == BuiltinValue::kFragDepth) mode(spv::ExecutionModeDepthReplacing);
    if (io.depth_mode == ir::DepthMode::kLess) mode(spv::ExecutionModeDepthLess);
    if (io.depth_mode == ir::DepthMode::kGreater) mode(spv::ExecutionModeDepthGreater);
  }
}

// 0 if there is none.
Id initializer_of(Writer& w, const ir::Global& global) {
  if (global.initializer != ValueId::kNone) return w.value(global.initializer);
  if (global.space() != Space::kWorkgroup || !w.options.zeroes_workgroups) return 0;
  const Id type = w.type(ir::store_type(global.type));
  const Id zero = w.fresh_id();
  w.declarations.add(spv::OpConstantNull, {type, zero});
  return zero;
}

Id declare_global(Writer& w, const ir::Global& global) {
  const Id id = w.fresh_id();
  const Space space = global.space();
  const Id pointer =
      ir::is_host_visible(space)
          ? w.unique_type(spv::OpTypePointer,
                          std::array<uint32_t, 2>{storage_class(space), w.block_type(ir::store_type(global.type))})
          : w.type(global.type);
  const Id initializer = initializer_of(w, global);
  w.declarations.add(spv::OpVariable, {pointer, id, storage_class(space)});
  if (initializer != 0) w.declarations.push(initializer);
  w.name(id, global.name);
  if (global.is_resource()) decorate_resource(w, id, global);
  if (space == Space::kInput || space == Space::kOutput) decorate_io(w, id, global.io, space);
  return id;
}

}  // namespace

Id Writer::global(ir::GlobalId index) {
  Id& id = variables[index].id;
  return id != 0 ? id : id = declare_global(*this, module.globals[index]);
}

// Under the GLSL450 model, invocations see each other's writes only in `Coherent` memory, which a driver cannot cache.
// WGSL promises that they do only across a barrier for that kind of memory.
void decorate_coherent_variables(Writer& w) {
  for (uint32_t i = 0; i < w.module.globals.size() && !w.options.vulkan_memory_model; ++i) {
    const TypeId pointer = w.module.globals[ir::GlobalId{i}].type;
    const bool is_buffer = ir::space_of(pointer) == Space::kStorage;
    const ir::Access access =
        is_buffer ? ir::access_of(pointer) : w.module.types[ir::store_type(pointer)].texture.access;
    const uint32_t memory = is_buffer ? spv::MemorySemanticsUniformMemoryMask : spv::MemorySemanticsImageMemoryMask;
    const Id id = w.variables[ir::GlobalId{i}].id;
    if (id != 0 && access == ir::Access::kReadWrite && (w.barrier_semantics & memory) != 0) {
      w.decorate(id, spv::DecorationCoherent);
    }
  }
}

void write_entry_point(Writer& w, const ir::EntryPoint& entry) {
  constexpr std::array<spv::ExecutionModel, 3> kModels = {spv::ExecutionModelVertex, spv::ExecutionModelFragment,
                                                          spv::ExecutionModelGLCompute};
  const ir::Function& function = w.module.functions[entry.function];
  const Id id = w.first_function + raw(entry.function);
  const size_t start = w.entry_points.size();
  w.entry_points.add(spv::OpEntryPoint, {kModels[raw(entry.stage)], id});
  w.entry_points.push(w.module.names[function.name]);
  for (const ir::GlobalId global : entry.interface) w.entry_points.push(w.value(ir::make_value(global)));
  // From SPIR-V 1.4 the interface lists every global that is used, and not only the inputs and outputs.
  if (w.options.minor_version >= 4) {
    const auto globals = w.variable_uses.of(entry.function);
    if (!globals) return ir::report_too_many_uses(w.module, entry.function, w.diagnostics);
    for (const ir::GlobalId global : *globals) w.entry_points.push(w.value(ir::make_value(global)));
  }
  if (w.entry_points.size() - start > UINT16_MAX) {
    w.diagnostics.error(Span::at(function.position), Code::kPastLimit, "`{}` has more variables than SPIR-V can list",
                        w.module.names[function.name]);
  }
  write_execution_modes(w, entry, id);
}

}  // namespace woad::spirv
