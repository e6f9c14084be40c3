// An entry point takes its inputs as parameters, and returns a struct of its outputs.
#include <algorithm>

#include "hlsl/printer.hpp"

namespace woad::hlsl {
namespace {

constexpr uint32_t kRenderTargets = 8;

// Direct3D neither numbers nor counts the waves of a group, nor says which threads share one.
constexpr std::string_view kCountSubgroups = R"(groupshared uint woad_subgroup_count;

uint2 woad_number_subgroups(uint thread) {
    if (thread == 0u) woad_subgroup_count = 0u;
    GroupMemoryBarrierWithGroupSync();
    uint id = 0u;
    if (WaveIsFirstLane()) InterlockedAdd(woad_subgroup_count, 1u, id);
    GroupMemoryBarrierWithGroupSync();
    return uint2(WaveReadLaneFirst(id), woad_subgroup_count);
}
)";

// Empty for one that Direct3D does not give.
std::string_view system_value(BuiltinValue builtin) {
  switch (builtin) {
    case BuiltinValue::kVertexIndex: return "SV_VertexID";
    case BuiltinValue::kInstanceIndex: return "SV_InstanceID";
    case BuiltinValue::kPosition: return "SV_Position";
    case BuiltinValue::kFrontFacing: return "SV_IsFrontFace";
    case BuiltinValue::kFragDepth: return "SV_Depth";
    case BuiltinValue::kPrimitiveIndex: return "SV_PrimitiveID";
    case BuiltinValue::kSampleIndex: return "SV_SampleIndex";
    case BuiltinValue::kSampleMask: return "SV_Coverage";
    case BuiltinValue::kLocalInvocationId: return "SV_GroupThreadID";
    case BuiltinValue::kLocalInvocationIndex: return "SV_GroupIndex";
    case BuiltinValue::kGlobalInvocationId: return "SV_DispatchThreadID";
    case BuiltinValue::kWorkgroupId: return "SV_GroupID";
    default: return "";
  }
}

// Stages are linked by register, and DXC gives those out in order. What both may have therefore comes first.
auto rank(const ir::Io& io) {
  const uint32_t tier = !io.is_builtin() ? 0 : io.builtin == BuiltinValue::kPosition ? 1 : 2;
  return std::tuple(tier, io.location, io.blend_src, io.builtin);
}

constexpr uint32_t bit(BuiltinValue builtin) { return 1U << raw(builtin); }

struct Internal {
  BuiltinValue builtin;
  std::string_view kind;
  uint32_t offset;
};
constexpr std::array<Internal, 5> kInternals = {{
    {BuiltinValue::kVertexIndex, "first_vertex", 0},
    {BuiltinValue::kInstanceIndex, "first_instance", 4},
    {BuiltinValue::kNumWorkgroups, "num_workgroups_x", 0},
    {BuiltinValue::kNumWorkgroups, "num_workgroups_y", 4},
    {BuiltinValue::kNumWorkgroups, "num_workgroups_z", 8},
}};

std::string_view internal_buffer(ir::Stage stage) {
  return stage == ir::Stage::kVertex ? "woad_draw" : "woad_dispatch";
}

}  // namespace

// A bit for each built-in input that the entry point reads.
uint32_t Printer::builtins_read(FunctionId id) {
  uint32_t builtins = 0;
  for (const GlobalId global : globals_of(id)) builtins |= bit(module.globals[global].io.builtin);
  return builtins;
}

void Printer::list_internal_values(const ir::EntryPoint& entry, TargetEntryPoint& facts) {
  const uint32_t builtins = builtins_read(entry.function);
  for (const Internal& value : kInternals) {
    if ((builtins & bit(value.builtin)) == 0) continue;
    facts.internal_values.push_back({std::string(value.kind), "", value.offset});
  }
  if (facts.internal_values.empty()) return;
  TargetResource& resource = facts.resources.emplace_back();
  resource.role = "internal";
  resource.target_name = internal_buffer(entry.stage);
  resource.kind = "b";
  resource.slot = kInternalSlot;
}

void Printer::declare_internal_values() {
  declare_once(kInternalValues, raw(entry_point->stage), [&] {
    out << "cbuffer " << internal_buffer(entry_point->stage);
    register_clause('b', kInternalSlot);
    out << (entry_point->stage == ir::Stage::kVertex ? " {\n    uint woad_first_vertex;\n    uint woad_first_instance;"
                                                     : " {\n    uint3 woad_num_workgroups;")
        << "\n};\n";
  });
}

std::vector<GlobalId> Printer::sorted_interface(Space space) const {
  std::vector<GlobalId> ids;
  for (const GlobalId id : entry_point->interface) {
    if (module.globals[id].space() == space) ids.push_back(id);
  }
  std::ranges::sort(ids, {}, [&](GlobalId id) { return rank(module.globals[id].io); });
  return ids;
}

bool Printer::is_dropped(const ir::Io& io) const {
  const auto& wanted = options_.fragment_inputs;
  return entry_point->stage == ir::Stage::kVertex && wanted && !io.is_builtin() &&
         std::ranges::find(*wanted, io.location) == wanted->end();
}

void Printer::semantic(const ir::Global& variable) {
  const ir::Io& io = variable.io;
  if (io.is_builtin()) {
    out << system_value(io.builtin);
    // With a promise about the depth, Direct3D would want the position at the centroid.
    const auto is_position = [&](GlobalId id) { return module.globals[id].io.builtin == BuiltinValue::kPosition; };
    if (io.depth_mode == ir::DepthMode::kAny || std::ranges::any_of(entry_point->interface, is_position)) return;
    out << (io.depth_mode == ir::DepthMode::kLess ? "LessEqual" : "GreaterEqual");
  } else if (entry_point->stage == ir::Stage::kFragment && variable.space() == Space::kOutput) {
    if (io.location >= kRenderTargets) unsupported("a fragment output past `@location(7)`", "HLSL", variable.position);
    out << "SV_Target" << (io.blend_src ? uint32_t{*io.blend_src} : io.location);
  } else {
    out << "TEXCOORD" << io.location;
  }
}

void Printer::interface_member(const ir::Global& variable, std::string_view name) {
  const ir::Io& io = variable.io;
  if (io.invariant && variable.space() == Space::kOutput) out << "precise ";
  if (!io.is_builtin()) {
    if (io.interpolation == ir::Interpolation::kFlat) out << "nointerpolation ";
    if (io.interpolation == ir::Interpolation::kLinear) out << "noperspective ";
    if (io.sampling == ir::Sampling::kCentroid) out << "centroid ";
    if (io.sampling == ir::Sampling::kSample) out << "sample ";
  }
  out << type(ir::store_type(variable.type)) << ' ' << name << " : ";
  semantic(variable);
}

// An array of clip distances would take a register for each, and there are only two.
std::string_view Printer::declare_output_struct(std::span<const GlobalId> outputs) {
  const std::string_view name = names.type(std::string(function_name(entry_point->function)) + "_output");
  declare([&] {
    out << "struct " << name << " {\n";
    names.begin_members();
    for (const GlobalId id : outputs) {
      const ir::Global& variable = module.globals[id];
      if (variable.io.builtin == BuiltinValue::kClipDistances) {
        for (uint32_t i = 0; i < (*this)[ir::store_type(variable.type)].count; ++i) {
          out << "    float woad_clip_distance" << i << " : SV_ClipDistance" << i << ";\n";
        }
      } else if (!is_dropped(variable.io)) {
        const std::string_view member = names.member(module.names[variable.name]);
        interface_[raw(id)] = names.keep(capture([&] { out << output_ << '.' << member; }));
        out << "    ";
        interface_member(variable, member);
        out << ";\n";
      }
    }
    out << "};\n";
  });
  return name;
}

void Printer::store_clip_distances(ValueId distances) {
  for (uint32_t i = 0; i < (*this)[type_of(distances)].count; ++i) {
    begin_line() << output_ << ".woad_clip_distance" << i << " = ";
    expression(distances, Binds::kPostfix);
    out << '[' << i << "];\n";
  }
}

void Printer::compute_attributes() {
  const auto number_of = [&](ValueId size) { return module.constants.as_integer(ir::as_constant(size)); };
  if (entry_point->subgroup_size != ValueId::kNone) {
    require_model(6);
    out << "[WaveSize(" << number_of(entry_point->subgroup_size) << ")]\n";
  }
  const auto [x, y, z] = entry_point->workgroup_size;
  out << "[numthreads(" << number_of(x) << ", " << number_of(y) << ", " << number_of(z) << ")]\n";
}

// Gives the name of the thread's index in its group, if it has or needs one.
std::string_view Printer::entry_parameters(std::span<const GlobalId> inputs, bool needs_thread) {
  std::string_view thread;
  const auto is_parameter = [&](GlobalId id) {
    const ir::Io& io = module.globals[id].io;
    return !io.is_builtin() || !system_value(io.builtin).empty();
  };
  std::string_view separator = std::ranges::count_if(inputs, is_parameter) > 1 ? "\n    " : "";
  for (const GlobalId id : inputs) {
    if (!is_parameter(id)) continue;
    const ir::Global& variable = module.globals[id];
    const std::string_view name = interface_[raw(id)] = names.local(module.names[variable.name]);
    if (variable.io.builtin == BuiltinValue::kLocalInvocationIndex) thread = name;
    out << std::exchange(separator, ",\n    ");
    interface_member(variable, name);
  }
  if (needs_thread && thread.empty()) {
    thread = names.local("local_invocation_index");
    out << separator << "uint " << thread << " : SV_GroupIndex";
  }
  return thread;
}

// Where Direct3D's value differs from WGSL's, or it has none.
void Printer::adjust_input(GlobalId id) {
  std::string_view& name = interface_[raw(id)];
  switch (const BuiltinValue builtin = module.globals[id].io.builtin) {
    case BuiltinValue::kPosition: begin_line() << name << ".w = 1.0f / " << name << ".w;\n"; break;
    case BuiltinValue::kVertexIndex:
    case BuiltinValue::kInstanceIndex:
      begin_line() << name << " += woad_first_" << (builtin == BuiltinValue::kVertexIndex ? "vertex" : "instance");
      out << ";\n";
      declare_internal_values();
      break;
    case BuiltinValue::kNumWorkgroups:
      name = "woad_num_workgroups";
      declare_internal_values();
      break;
    case BuiltinValue::kSubgroupId: name = "woad_subgroups.x"; break;
    case BuiltinValue::kNumSubgroups: name = "woad_subgroups.y"; break;
    default: break;
  }
}

void Printer::begin_function(FunctionId id, const ir::EntryPoint* entry) {
  current_ = id;
  if (entry == nullptr) {
    signature(id);
    out << " {\n";
    return;
  }
  forget_interface(*entry);
  const std::vector<GlobalId> inputs = sorted_interface(Space::kInput);
  const std::vector<GlobalId> outputs = sorted_interface(Space::kOutput);
  const uint32_t builtins = builtins_read(id);
  const bool counts_subgroups = (builtins & (bit(BuiltinValue::kSubgroupId) | bit(BuiltinValue::kNumSubgroups))) != 0;
  output_ = outputs.empty() ? "" : names.local("output");
  const std::string_view result = outputs.empty() ? "void" : declare_output_struct(outputs);

  if (entry->stage == ir::Stage::kCompute) compute_attributes();
  out << result << ' ' << function_name(id) << '(';
  const std::string_view thread = entry_parameters(inputs, counts_subgroups);
  out << ") {\n";
  for (const GlobalId input : inputs) {
    if ((builtins & bit(module.globals[input].io.builtin)) != 0) adjust_input(input);
  }
  if (counts_subgroups) {
    helper(kCountSubgroups);
    begin_line() << "uint2 woad_subgroups = woad_number_subgroups(" << thread << ");\n";
  }
  initialize_private_aggregates();
  if (!outputs.empty()) begin_line() << result << ' ' << output_ << ";\n";
  for (const GlobalId output : outputs) {
    const ir::Global& variable = module.globals[output];
    if (!is_dropped(variable.io)) continue;
    const std::string_view name = interface_[raw(output)] = names.local(module.names[variable.name]);
    begin_line() << type(ir::store_type(variable.type)) << ' ' << name << ";  // The fragment shader lacks it.\n";
  }
}

}  // namespace woad::hlsl
