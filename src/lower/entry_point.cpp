// An entry point's parameters become input variables, and its result output variables.
#include <algorithm>

#include "ir/builtin_values.hpp"
#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

using ir::BuiltinValue;

constexpr int64_t kPastAnyDevice = 1 << 30;  // Of the invocations in a workgroup.

ir::EntryPoint& lowered_entry(Lowerer& l) { return l.out.entry_points.back(); }

// f16 crosses the interface as f32, which needs no feature, and the sample mask as an array of one.
ValueId add_io_variable(Lowerer& l, Space space, NameId name, TypeId type, const ir::Io& io) {
  if (l[type].has(ir::kHasF16)) type = ir::with_scalar(type, Scalar::kF32);
  if (io.builtin == BuiltinValue::kSampleMask && !l.is_text()) type = l.out.types.array(type, ir::Extent::fixed(1));
  if (io.is_builtin()) name = l.out.names.intern(ir::kBuiltinValueNames[raw(io.builtin)]);
  const ir::Access access = space == Space::kInput ? ir::Access::kRead : ir::Access::kWrite;
  return add_global(l, {.name = name, .type = ir::pointer_type(space, type, access), .io = io, .position = l.position});
}

ValueId add_to_interface(Lowerer& l, Space space, NameId name, TypeId type, ir::Io io) {
  // Only what goes from one stage to the next is interpolated.
  if ((l.source_entry->stage == ir::Stage::kFragment) != (space == Space::kInput)) {
    io.interpolation = ir::Interpolation::kPerspective;
    io.sampling = ir::Sampling::kCenter;
  }
  const ValueId variable = add_io_variable(l, space, name, type, io);
  lowered_entry(l).interface.push_back(ir::as_global(variable));
  return variable;
}

ValueId declare_builtin(Lowerer& l, BuiltinValue builtin) {
  const ValueId variable = builtin_input(l, builtin);
  std::vector<ir::GlobalId>& interface = lowered_entry(l).interface;
  if (std::find(interface.begin(), interface.end(), ir::as_global(variable)) == interface.end()) {
    interface.push_back(ir::as_global(variable));
  }
  return variable;
}

// `id.x + size.x * (id.y + size.y * id.z)`
ValueId linear_index(Lowerer& l, ValueId id, ValueId size) {
  ValueId index = l.member(id, 2);
  for (const uint32_t axis : {1U, 0U}) {
    index = l.binary(Op::kMultiply, index, l.member(size, axis));
    index = l.binary(Op::kAdd, index, l.member(id, axis));
  }
  return index;
}

// The most that a side of the workgroup can be.
int64_t longest(const Lowerer& l, ValueId size) { return ir::is_constant(size) ? l.integer(size) : kPastAnyDevice; }

uint32_t most_invocations(Lowerer& l) {
  int64_t count = 1;
  for (const ValueId size : lowered_entry(l).workgroup_size) count = std::min(count * longest(l, size), kPastAnyDevice);
  return static_cast<uint32_t>(count);
}

std::array<ValueId, 3> workgroup_size(Lowerer& l) {
  const auto [x, y, z] = lowered_entry(l).workgroup_size;
  return {read_open(l, x), read_open(l, y), read_open(l, z)};
}

ValueId count_invocations(Lowerer& l) {
  const auto [x, y, z] = workgroup_size(l);
  if (ir::is_constant(x) && ir::is_constant(y) && ir::is_constant(z)) return l.u32(most_invocations(l));
  return l.binary(Op::kMultiply, l.binary(Op::kMultiply, x, y), z);
}

// A vector has one range, so each component gets its own too, which later uses of it will share.
void assume_local_id(Lowerer& l, ValueId id) {
  int64_t most = 0;
  for (uint32_t axis = 0; const ValueId size : lowered_entry(l).workgroup_size) {
    most = std::max(most, longest(l, size));
    l.assume(l.member(id, axis++), {0, longest(l, size) - 1});
  }
  l.assume(id, {0, most - 1});
}

// What Vulkan promises of a built-in value.
void assume_bounds(Lowerer& l, BuiltinValue builtin, ValueId value) {
  switch (builtin) {
    case BuiltinValue::kLocalInvocationId: assume_local_id(l, value); break;
    case BuiltinValue::kLocalInvocationIndex: l.assume(value, {0, most_invocations(l) - 1}); break;
    case BuiltinValue::kNumSubgroups: l.assume(value, {1, kPastAnyDevice}); break;
    case BuiltinValue::kSubgroupInvocationId: l.assume(value, {0, kMostLanes - 1}); break;
    case BuiltinValue::kSubgroupSize: l.assume(value, {1, kMostLanes}); break;
    default: break;
  }
}

// In text it goes by the parameter's `name`, since a target's own is long and says less.
ValueId read_builtin(Lowerer& l, BuiltinValue builtin, NameId name = NameId::kNone) {
  if (builtin != BuiltinValue::kWorkgroupIndex && builtin != BuiltinValue::kGlobalInvocationIndex) {
    ValueId value = l.load(declare_builtin(l, builtin));
    if (l.is_text() && name != NameId::kNone && l.out.names[name] != ir::kBuiltinValueNames[raw(builtin)]) {
      value = l.copy(value, name);
    }
    assume_bounds(l, builtin, value);
    return builtin == BuiltinValue::kSampleMask && !l.is_text() ? l.member(value, 0) : value;
  }
  // No target has the two linear indices.
  const ValueId workgroups = read_builtin(l, BuiltinValue::kNumWorkgroups);
  if (builtin == BuiltinValue::kWorkgroupIndex) {
    return linear_index(l, read_builtin(l, BuiltinValue::kWorkgroupId), workgroups);
  }
  const ValueId grid =
      l.binary(Op::kMultiply, workgroups, l.emit(Op::kConstruct, l.type_of(workgroups), workgroup_size(l)));
  return linear_index(l, read_builtin(l, BuiltinValue::kGlobalInvocationId), grid);
}

ValueId read_input(Lowerer& l, NameId name, TypeId type, const ir::Io& io) {
  if (io.is_builtin()) return read_builtin(l, io.builtin, name);
  if (io.has_location) {
    return l.convert(l.load(add_to_interface(l, Space::kInput, name, type, io)), ir::scalar_of(type));
  }
  ScratchList<ValueId> members(l.value_stack);
  for (uint32_t i = 0; i < l[type].count; ++i) {
    const ir::Member member = l.out.types.members(type)[i];
    members.add(read_input(l, member.name, member.type, member.io));
  }
  return l.emit(Op::kConstruct, type, members.items());
}

void declare_outputs(Lowerer& l, TypeId type) {
  l.outputs.clear();
  if (l[type].kind == TypeKind::kStruct) {
    for (const ir::Member& member : l.source.types.members(type)) {
      l.outputs.push_back(add_to_interface(l, Space::kOutput, member.name, member.type, member.io));
    }
  } else if (type != TypeId::kVoid) {
    l.outputs.push_back(
        add_to_interface(l, Space::kOutput, l.out.names.intern("result"), type, l.source_entry->result));
  }
  // Without this, points would have no defined size.
  if (l.source_entry->stage != ir::Stage::kVertex || !l.target.point_size) return;
  const ValueId point_size =
      add_to_interface(l, Space::kOutput, NameId::kNone, TypeId::kF32, {.builtin = BuiltinValue::kPointSize});
  l.store(point_size, l.number(TypeId::kF32, 1));
}

// WebGPU clamps `frag_depth` to the viewport's range, and Vulkan need not.
ValueId clamp_depth(Lowerer& l, ValueId depth) {
  const auto range = l.pipeline.layout.depth_range(*l.source_entry);
  if (!range) return depth;
  const ValueId bounds = load_place(l, depth_range_place(l, *range));
  const ValueId low = l.member(bounds, 0);
  return clamp(l, depth, low, l.member(bounds, 1));
}

void write_output(Lowerer& l, ValueId variable, ValueId value) {
  if (l.out.globals[ir::as_global(variable)].io.builtin == BuiltinValue::kFragDepth) value = clamp_depth(l, value);
  const TypeId type = ir::store_type(l.type_of(variable));
  if (type != l.type_of(value)) {
    value = ir::is_basic(type) ? l.convert(value, Scalar::kF32) : l.emit(Op::kConstruct, type, {value});
  }
  l.store(variable, value);
}

}  // namespace

// One variable serves every entry point, and every function.
ValueId builtin_input(Lowerer& l, BuiltinValue builtin) {
  ValueId& variable = l.builtin_inputs[raw(builtin)];
  if (variable != ValueId::kNone) return variable;
  const ir::BuiltinValueInfo info = ir::builtin_value_info(builtin);
  ir::Io io = {.builtin = builtin};
  if ((info.inputs & ir::kFragmentStage) != 0 && info.type == TypeId::kU32) io.interpolation = ir::Interpolation::kFlat;
  return variable = add_io_variable(l, Space::kInput, NameId::kNone, info.type, io);
}

void return_from_entry_point(Lowerer& l, ValueId result) {
  kill_if_discarded(l);
  if (!l.is_reachable()) return;
  const bool is_struct = l[l.source_function->result].kind == TypeKind::kStruct;
  for (uint32_t i = 0; i < l.outputs.size(); ++i) {
    write_output(l, l.outputs[i], is_struct ? l.member(result, i) : result);
  }
  l.jump(Op::kReturn);
}

void make_entry_point(Lowerer& l, KeyReader key) {
  const ir::EntryPoint& entry = *l.pipeline.entry_points[key.next<uint32_t>()];
  begin_copy(l, entry.function);
  const uint32_t effects = l.source_function->effects;
  l.source_entry = &entry;
  l.guards_writes = (effects & ir::kDiscards) != 0 && !l.target.can_demote;
  l.out.entry_points.push_back({.function = l.function_id, .stage = entry.stage});
  for (size_t i = 0; i < entry.workgroup_size.size() && entry.stage == ir::Stage::kCompute; ++i) {
    const ValueId size = entry.workgroup_size[i];
    lowered_entry(l).workgroup_size[i] =
        l.pipeline.is_open(size) ? l.open->workgroup_sizes[raw(size)] : l.as_unsigned(l.pipeline.fix(size));
  }
  lowered_entry(l).subgroup_size = l.pipeline.fix(entry.subgroup_size);

  for (size_t i = 0; i < entry.parameters.size(); ++i) {
    const ir::Inst& parameter = l.body[i];
    l.position = parameter.position;
    l.lowered_insts[i] = {read_input(l, NameId{parameter.detail}, parameter.type, entry.parameters[i])};
  }
  l.position = l.function.position;
  declare_outputs(l, l.source_function->result);
  if ((effects & ir::kReadsOtherLanes) != 0 && l.target.robustness) {
    declare_builtin(l, BuiltinValue::kSubgroupInvocationId);
  }
  if ((effects & ir::kUsesWorkgroup) != 0 && l.target.workgroup_init) {
    const ValueId invocation = read_builtin(l, BuiltinValue::kLocalInvocationIndex);
    zero_workgroup_memory(l, invocation, count_invocations(l));
  }
  copy_body(l);
}

}  // namespace woad::lower
