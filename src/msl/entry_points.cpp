// The heads of entry points, with their inputs and outputs.
#include <algorithm>

#include "msl/printer.hpp"

namespace woad::msl {
namespace {

using ir::BuiltinValue;

constexpr uint32_t kVertexAttributes = 31;
constexpr uint32_t kColorAttachments = 8;

std::string_view attribute_of(const ir::Io& io) {
  constexpr std::array<std::string_view, 3> kDepths = {"depth(less)", "depth(greater)", "depth(any)"};
  switch (io.builtin) {
    case BuiltinValue::kVertexIndex: return "vertex_id";
    case BuiltinValue::kInstanceIndex: return "instance_id";
    case BuiltinValue::kClipDistances: return "clip_distance";
    case BuiltinValue::kFragDepth: return kDepths[raw(io.depth_mode)];
    case BuiltinValue::kPrimitiveIndex: return "primitive_id";
    case BuiltinValue::kSampleIndex: return "sample_id";
    case BuiltinValue::kLocalInvocationId: return "thread_position_in_threadgroup";
    case BuiltinValue::kLocalInvocationIndex: return "thread_index_in_threadgroup";
    case BuiltinValue::kGlobalInvocationId: return "thread_position_in_grid";
    case BuiltinValue::kWorkgroupId: return "threadgroup_position_in_grid";
    case BuiltinValue::kNumWorkgroups: return "threadgroups_per_grid";
    case BuiltinValue::kSubgroupInvocationId: return "thread_index_in_simdgroup";
    case BuiltinValue::kSubgroupId: return "simdgroup_index_in_threadgroup";
    case BuiltinValue::kNumSubgroups: return "simdgroups_per_threadgroup";
    default: return ir::kBuiltinValueNames[raw(io.builtin)];
  }
}

// Built-in inputs are parameters of their own.
bool is_member(const ir::Global& global, Space space) {
  return global.space() == space && (space == Space::kOutput || !global.io.is_builtin());
}

}  // namespace

void Printer::begin_function(FunctionId id, const ir::EntryPoint* entry) {
  function_name_ = function_name(id);
  if (entry != nullptr) return begin_entry_point(*entry);
  signature(id);
  out << " {\n";
}

void Printer::begin_entry_point(const ir::EntryPoint& entry) {
  constexpr std::array<std::string_view, 3> kStageWords = {"vertex", "fragment", "kernel"};
  Head head = {entry, hosts_[static_cast<size_t>(&entry - module.entry_points.data())]};
  for (const Need need : needs_.of(entry.function)) {
    if (need.kind == Need::Kind::kVariable) head.globals.push_back(need.global);
    if (need.kind == Need::Kind::kLength) head.lengths.push_back(need.global);
  }
  if (entry.subgroup_size != ValueId::kNone) unsupported("`@subgroup_size`", kLanguage);
  add_inputs(head);
  add_resources(head);
  const std::string_view result = add_outputs(head);
  add_requirements(head);

  if (entry.stage == ir::Stage::kCompute) {
    uint64_t threads = 1;
    for (const ValueId size : entry.workgroup_size) {
      const auto side = static_cast<uint64_t>(module.constants.as_integer(ir::as_constant(size)));
      threads = std::min<uint64_t>(threads * side, INT32_MAX);
    }
    out << "[[max_total_threads_per_threadgroup(" << threads << ")]]\n";
  }
  out << kStageWords[raw(entry.stage)] << ' ' << result << ' ' << function_name(entry.function) << '('
      << head.parameters.view() << ") {\n"
      << head.prologue.view();
}

void Printer::add_inputs(Head& head) {
  const std::vector<GlobalId>& interface = head.entry.interface;
  if (std::ranges::any_of(interface, [&](GlobalId id) { return is_member(module.globals[id], Space::kInput); })) {
    const std::string_view name = names.local("in");
    head.parameter() << declare_interface(head.entry, Space::kInput, name) << ' ' << name << " [[stage_in]]";
  }
  // Those that are not used stay, since `sample_id` also makes the shader run for each sample.
  for (const GlobalId id : interface) {
    const ir::Global& input = module.globals[id];
    if (input.space() != Space::kInput || !input.io.is_builtin() || input.io.builtin == BuiltinValue::kSubgroupSize) {
      continue;
    }
    head.parameter() << passed_type(id) << ' ' << global_name(id) << " [[" << attribute_of(input.io) << "]]";
  }
  for (const Need need : needs_.of(head.entry.function)) {
    if (need.kind != Need::Kind::kSubgroupSize) continue;
    head.parameter() << "uint " << name_for(need) << " [[threads_per_simdgroup]]";
  }
}

std::string_view Printer::add_outputs(Head& head) {
  const ir::EntryPoint& entry = head.entry;
  outputs_ = {};
  if (!masks_samples(entry) && std::ranges::none_of(entry.interface, [&](GlobalId id) {
        return module.globals[id].space() == Space::kOutput;
      })) {
    return "void";
  }
  outputs_ = names.local("out");
  const std::string_view result = declare_interface(entry, Space::kOutput, outputs_);
  head.prologue << "    " << result << ' ' << outputs_ << " = {};\n";
  if (masks_samples(entry) && !has_builtin(entry, Space::kOutput, BuiltinValue::kSampleMask)) {
    head.prologue << "    " << outputs_ << ".woad_sample_mask = " << options_.sample_mask << "u;\n";
  }
  return result;
}

std::string_view Printer::declare_interface(const ir::EntryPoint& entry, Space space, std::string_view variable) {
  const std::string_view name = entry_type(entry, space == Space::kInput ? "_in" : "_out");
  declare([&] {
    out << "struct " << name << " {\n";
    names.begin_members();
    for (const GlobalId id : entry.interface) {
      const ir::Global& io = module.globals[id];
      if (!is_member(io, space)) continue;
      const ir::Type& info = (*this)[ir::store_type(io.type)];
      const bool is_array = info.kind == TypeKind::kArray;
      const std::string_view field = names.member(module.names[io.name]);
      interface_members_.insert(raw(id), names.keep(capture([&] { out << variable << '.' << field; })));
      out << "    " << type(is_array ? info.element : ir::store_type(io.type)) << ' ' << field << " [[";
      attributes(io, entry.stage);
      out << "]]";
      if (is_array) out << " [" << info.count << ']';
      out << ";\n";
    }
    if (space == Space::kOutput && masks_samples(entry) && !has_builtin(entry, space, BuiltinValue::kSampleMask)) {
      out << "    uint woad_sample_mask [[sample_mask]];\n";
    }
    out << "};\n";
  });
  return name;
}

void Printer::attributes(const ir::Global& global, ir::Stage stage) {
  const ir::Io& io = global.io;
  const bool is_input = global.space() == Space::kInput;
  if (io.is_builtin()) {
    out << attribute_of(io) << (io.invariant ? ", invariant" : "");
  } else if (stage == ir::Stage::kVertex && is_input) {
    if (io.location >= kVertexAttributes) {
      unsupported("a vertex attribute past `@location(30)`", kLanguage, global.position);
    }
    out << "attribute(" << io.location << ')';
  } else if (stage == ir::Stage::kFragment && !is_input) {
    if (io.location >= kColorAttachments) {
      unsupported("a fragment output past `@location(7)`", kLanguage, global.position);
    }
    out << "color(" << io.location << ')';
    if (io.blend_src) out << ", index(" << uint32_t{*io.blend_src} << ')';
  } else {
    out << "user(locn" << io.location << ')';
    const bool is_linear = io.interpolation == ir::Interpolation::kLinear;
    if (io.interpolation == ir::Interpolation::kFlat) {
      out << ", flat";
    } else if (is_linear || io.sampling != ir::Sampling::kCenter) {
      out << ", " << ir::kSamplingNames[raw(io.sampling)] << (is_linear ? "_no_perspective" : "_perspective");
    }
  }
}

bool Printer::masks_samples(const ir::EntryPoint& entry) const {
  return entry.stage == ir::Stage::kFragment && options_.sample_mask != UINT32_MAX;
}

bool Printer::has_builtin(const ir::EntryPoint& entry, Space space, BuiltinValue builtin) const {
  return std::ranges::any_of(entry.interface, [&](GlobalId id) {
    return module.globals[id].space() == space && module.globals[id].io.builtin == builtin;
  });
}

std::string_view Printer::entry_type(const ir::EntryPoint& entry, std::string_view ending) {
  return names.type(std::string(module.names[module.functions[entry.function].name]).append(ending));
}

void Printer::add_requirements(Head& head) {
  const auto needs = needs_.of(head.entry.function);
  const auto has = [&](Need::Kind kind) { return std::ranges::find(needs, kind, &Need::kind) != needs.end(); };
  const auto is_invariant = [&](GlobalId id) {
    return module.globals[id].space() == Space::kOutput && module.globals[id].io.invariant;
  };
  std::vector<std::string>& list = head.host.requirements;
  list.emplace_back(has(Need::Kind::kLogging) ? "MSL 3.2" : has(Need::Kind::kWideAtomics) ? "MSL 2.4" : "MSL 2.3");
  if (std::ranges::any_of(head.entry.interface, is_invariant)) list.emplace_back("preserveInvariance");
  if (has(Need::Kind::kLogging)) list.emplace_back("enableLogging");
  if (has(Need::Kind::kSubgroupMatrices)) list.emplace_back("SIMD-scoped matrix multiply");
  if (has(Need::Kind::kWideAtomics)) list.emplace_back("64-bit atomics");
  if (std::ranges::any_of(head.host.resources, [](const TargetResource& item) { return item.role == "group"; })) {
    list.emplace_back("argument buffers tier 2");
  }
}

}  // namespace woad::msl
