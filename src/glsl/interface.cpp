// `main`, and its inputs and outputs.
#include <algorithm>

#include "glsl/printer.hpp"

namespace woad::glsl {
namespace {

// Turning y over makes OpenGL's first row WebGPU's top one, in textures and in `gl_FragCoord` alike.
constexpr std::string_view kToClipSpace =
    "vec4 woad_to_clip_space(vec4 position) {\n"
    "    return vec4(position.x, -position.y, 2.0 * position.z - position.w, position.w);\n"
    "}\n";

}  // namespace

void Printer::interpolation(const ir::Global& global) {
  const ir::Io& io = global.io;
  if (io.interpolation == ir::Interpolation::kFlat) {
    out << "flat ";
    needs_first_vertex_ |= !is_vulkan() && io.sampling != ir::Sampling::kEither;
  } else if (io.interpolation == ir::Interpolation::kLinear) {
    require(Feature::kLinearInterpolation, global.position);
    out << "noperspective ";
  }
  if (io.sampling == ir::Sampling::kCentroid) out << "centroid ";
  if (io.sampling == ir::Sampling::kSample) {
    require(Feature::kSampleInterpolation, global.position);
    out << "sample ";
  }
}

// Not every OpenGL matches the stages by location alone, so what passes between them is named after it.
std::string Printer::matched_name(const ir::Global& global) const {
  const bool is_passed = (global.space() == Space::kInput) == (entry_.stage == ir::Stage::kFragment);
  return is_passed && !is_vulkan() ? "woad_varying" + std::to_string(global.io.location) : "";
}

// An input with a matched name is known by its own, as a copy that `main` makes.
std::string Printer::declare_location(const ir::Global& global) {
  const bool is_input = global.space() == Space::kInput;
  const std::string matched = matched_name(global);
  std::string name(is_input || matched.empty()
                       ? names.global(std::string(is_input ? "in_" : "out_").append(module.names[global.name]))
                       : matched);
  declare([&] {
    out << "layout(location = " << global.io.location;
    if (global.io.blend_src) {
      require(Feature::kDualSourceBlending, global.position);
      out << ", index = " << uint32_t{*global.io.blend_src};
    }
    out << ") ";
    interpolation(global);
    out << (is_input ? "in " : "out ") << type(ir::store_type(global.type)) << ' ' << (matched.empty() ? name : matched)
        << ";\n";
  });
  return name;
}

void Printer::redeclare_builtin(const ir::Global& global) {
  if (global.io.invariant && global.space() == Space::kOutput) out << "invariant gl_Position;\n";
  if (global.io.builtin == BuiltinValue::kClipDistances) {
    out << "out float gl_ClipDistance[" << (*this)[ir::store_type(global.type)].count << "];\n";
  }
  // It is only a hint, so it is worth no extension.
  if (global.io.depth_mode != ir::DepthMode::kAny && !is_es()) {
    out << "layout(depth_" << ir::kDepthModeNames[raw(global.io.depth_mode)] << ") out float gl_FragDepth;\n";
  }
}

// WebGPU's indices count from the draw's first vertex and instance.
std::string Printer::spell_index(BuiltinValue builtin) {
  const bool is_vertex = builtin == BuiltinValue::kVertexIndex;
  if (is_vulkan()) return is_vertex ? "uint(gl_VertexIndex)" : "uint(gl_InstanceIndex)";
  if (!is_es()) return is_vertex ? "uint(gl_VertexID)" : "uint(gl_InstanceID + gl_BaseInstance)";
  const std::string_view kind = is_vertex ? "base_vertex" : "first_instance";
  std::string text = is_vertex ? "(uint(gl_VertexID) + " : "(uint(gl_InstanceID) + ";
  return text.append(internal_value(kind, "", kind)) + ')';
}

std::string Printer::spell_builtin(const ir::Global& global) {
  const bool is_input = global.space() == Space::kInput;
  const auto given = [&](Feature feature, const char* text) {
    require(feature);
    return text;
  };
  switch (global.io.builtin) {
    case BuiltinValue::kVertexIndex:
    case BuiltinValue::kInstanceIndex: return spell_index(global.io.builtin);
    case BuiltinValue::kPosition: return is_input ? "gl_FragCoord" : "gl_Position";
    case BuiltinValue::kClipDistances: return given(Feature::kClipDistances, "gl_ClipDistance");
    case BuiltinValue::kFrontFacing: return "gl_FrontFacing";
    case BuiltinValue::kFragDepth: return "gl_FragDepth";
    case BuiltinValue::kPrimitiveIndex: return given(Feature::kPrimitiveIndex, "uint(gl_PrimitiveID)");
    case BuiltinValue::kSampleIndex:
      require(Feature::kSampleVariables);
      return capture([&] { narrow_result({.type = TypeId::kU32}, "gl_SampleID", TypeId::kI32); });
    case BuiltinValue::kSampleMask:
      return given(Feature::kSampleVariables, is_input ? "uint(gl_SampleMaskIn[0])" : "gl_SampleMask[0]");
    case BuiltinValue::kLocalInvocationId: return "gl_LocalInvocationID";
    case BuiltinValue::kLocalInvocationIndex: return "gl_LocalInvocationIndex";
    case BuiltinValue::kGlobalInvocationId: return "gl_GlobalInvocationID";
    case BuiltinValue::kWorkgroupId: return "gl_WorkGroupID";
    case BuiltinValue::kNumWorkgroups: return "gl_NumWorkGroups";
    case BuiltinValue::kSubgroupInvocationId: return given(Feature::kSubgroups, "gl_SubgroupInvocationID");
    case BuiltinValue::kSubgroupSize: return given(Feature::kSubgroups, "gl_SubgroupSize");
    case BuiltinValue::kSubgroupId: return given(Feature::kSubgroups, "gl_SubgroupID");
    case BuiltinValue::kNumSubgroups: return given(Feature::kSubgroups, "gl_NumSubgroups");
    default: assert(global.io.builtin == BuiltinValue::kPointSize); return "gl_PointSize";
  }
}

// Locations are declared whether or not they are used.
void Printer::declare_interface() {
  for (const GlobalId id : entry_.interface) {
    const ir::Global& variable = module.globals[id];
    variable.io.is_builtin() ? declare([&] { redeclare_builtin(variable); }) : void(global(id));
  }
  if (entry_.subgroup_size != ValueId::kNone) {
    require(Feature::kSubgroupSize, module.functions[entry_.function].position);
  }
}

// What cannot be done where the variable is declared.
void Printer::initialize(GlobalId id) {
  const ir::Global& variable = module.globals[id];
  const TypeId store = ir::store_type(variable.type);
  if (variable.space() == Space::kPrivate && is_zeroed_by_call(store)) {
    begin_line() << global(id) << " = ";
    expression(variable.initializer);
    out << ";\n";
  } else if (variable.space() == Space::kInput && !variable.io.is_builtin()) {
    const std::string matched = matched_name(variable);
    if (!matched.empty()) begin_line() << type(store) << ' ' << global(id) << " = " << matched << ";\n";
  }
}

void Printer::begin_function(FunctionId id, const ir::EntryPoint* entry) {
  if (std::exchange(current_function_, id) == FunctionId::kNone) declare_interface();
  if (entry == nullptr) {
    signature(id);
    return void(out << " {\n");
  }
  out << "void main() {\n";
  const Vector<GlobalId> used = globals_of(id);
  for (const GlobalId global : used) initialize(global);
  const auto is_idle_sample_index = [&](GlobalId global) {
    return module.globals[global].io.builtin == BuiltinValue::kSampleIndex && !std::ranges::binary_search(used, global);
  };
  if (std::ranges::any_of(entry_.interface, is_idle_sample_index)) {
    require(Feature::kSampleVariables);
    begin_line() << "gl_SampleID;  // To run for each sample.\n";
  }
}

void Printer::store(ValueId pointer, ValueId value) {
  const BuiltinValue builtin = module.globals[ir::as_global(root(pointer))].io.builtin;
  if (builtin == BuiltinValue::kSampleMask) {
    place(pointer);
    out << " = ";
    as_signed(value);
  } else if (builtin == BuiltinValue::kPosition && !is_vulkan()) {
    helper(kToClipSpace);
    pattern("gl_Position = woad_to_clip_space($0)", TypeId::kVoid, {&value, 1});
  } else {
    assign(pointer, value);
  }
}

}  // namespace woad::glsl
