// Module-scope variables, their registers, and what the host is told.
#include <algorithm>

#include "hlsl/print.hpp"
#include "hlsl/printer.hpp"

namespace woad::hlsl {
namespace {

constexpr uint32_t kFirstReservedSpace = 0xFFFFFFF0;

bool is_bound(const ir::Global& global) { return global.is_resource() || global.space() == Space::kImmediate; }

// What is only read is a shader resource view, which unlike an unordered access view can have any format.
char register_kind(const ir::Types& types, const ir::Global& global) {
  if (global.space() == Space::kStorage) return ir::access_of(global.type) == ir::Access::kRead ? 't' : 'u';
  if (global.space() != Space::kHandle) return 'b';
  const ir::Type* handle = &types[ir::store_type(global.type)];
  if (handle->kind == TypeKind::kBindingArray) handle = &types[handle->element];
  return handle->kind == TypeKind::kSampler ? 's' : handle->texture.access == ir::Access::kRead ? 't' : 'u';
}

Slot slot_of(const ir::Global& global) {
  return global.is_resource() ? Slot{global.binding.group, global.binding.binding} : kImmediateSlot;
}

std::string describe(const TargetResource& resource) {
  return resource.name.empty() ? "the " + resource.role + " values" : '`' + resource.name + '`';
}

}  // namespace

void Printer::register_clause(char kind, Slot slot) {
  out << " : register(" << kind << slot.binding << ", space" << slot.group << ')';
}

void Printer::declare_resource(GlobalId id) {
  const ir::Global& global = module.globals[id];
  const char kind = register_kind(module.types, global);
  if (slot_of(global).group >= kFirstReservedSpace) {
    unsupported("a group from 4294967280 up", "HLSL", global.position).help("remap it: Direct3D keeps those spaces");
  }
  if (kind == 'b') {
    out << "cbuffer " << names.global(std::string(global_name(id)) + "_buffer");
    register_clause(kind, slot_of(global));
    out << " {\n    ";
    declarator(ir::store_type(global.type), global_name(id));
    out << ";\n};\n";
    return;
  }
  if (global.space() == Space::kStorage) {
    out << (kind == 'u' ? "RW" : "") << "ByteAddressBuffer " << global_name(id);
  } else {
    declarator(ir::store_type(global.type), global_name(id));
  }
  register_clause(kind, slot_of(global));
  out << ";\n";
}

std::string Printer::spell_global(GlobalId id) {
  const ir::Global& global = module.globals[id];
  if (global.io.builtin == BuiltinValue::kSubgroupInvocationId) return "WaveGetLaneIndex()";
  if (global.io.builtin == BuiltinValue::kSubgroupSize) return "WaveGetLaneCount()";
  if (global.space() == Space::kInput || global.space() == Space::kOutput) return std::string(interface_[raw(id)]);
  declare([&] {
    if (is_bound(global)) return declare_resource(id);
    out << (global.space() == Space::kWorkgroup ? "groupshared " : "static ");
    declarator(ir::store_type(global.type), global_name(id));
    if (global.space() == Space::kPrivate && ir::is_basic(ir::store_type(global.type))) {
      out << " = ";
      expression(global.initializer);
    }
    out << ";\n";
  });
  return std::string(global_name(id));
}

// A binding array takes a register for each element.
void Printer::check_registers(const ir::EntryPoint& entry, std::span<const TargetResource> resources) {
  std::vector<const TargetResource*> sorted;
  for (const TargetResource& resource : resources) sorted.push_back(&resource);
  std::ranges::sort(sorted, {}, [](const TargetResource* resource) {
    return std::tuple(resource->kind[0], resource->slot.group, resource->slot.binding, resource);
  });
  for (size_t i = 1; i < sorted.size(); ++i) {
    const TargetResource& low = *sorted[i - 1];
    const TargetResource& high = *sorted[i];
    if (low.kind != high.kind || low.slot.group != high.slot.group) continue;
    if (high.slot.binding - low.slot.binding >= low.array_size) continue;
    diagnostics
        .error(module.span(module.functions[entry.function]), Code::kUnsupportedByTarget,
               "in HLSL, {} and {} would share register {}{} of space {}", describe(low), describe(high), high.kind,
               high.slot.binding, high.slot.group)
        .help("remap one of them");
    return;
  }
}

void Printer::list_resources(const ir::EntryPoint& entry, TargetEntryPoint& facts) {
  for (const GlobalId id : globals_of(entry.function)) {
    const ir::Global& global = module.globals[id];
    if (!is_bound(global)) continue;
    TargetResource& resource = facts.resources.emplace_back(describe_resource(id));
    resource.target_name = global_name(id);
    resource.kind = register_kind(module.types, global);
    resource.slot = slot_of(global);
  }
  list_internal_values(entry, facts);
  check_registers(entry, facts.resources);
}

// DXC reads the whole file for each entry point, so they all need the same options.
std::string Printer::finish(std::vector<TargetEntryPoint>& entry_points) {
  constexpr std::array<std::string_view, 3> kProfiles = {"vs_6_", "ps_6_", "cs_6_"};
  std::string preamble;
  for (size_t i = 0; i < entry_points.size(); ++i) {
    TargetEntryPoint& facts = entry_points[i];
    list_resources(module.entry_points[i], facts);
    facts.requirements = {"-T " + std::string(kProfiles[raw(facts.stage)]) + std::to_string(shader_model_), "-HV 2021"};
    if (has_16_bit_types_) facts.requirements.emplace_back("-enable-16bit-types");
    preamble += "// dxc -E " + facts.target_name;
    for (const std::string& option : facts.requirements) preamble += ' ' + option;
    preamble += '\n';
  }
  if (has_matrices_) preamble += "\n#pragma pack_matrix(row_major)\n";
  return preamble;
}

Translation print(const text::Input& input, const HlslOptions& options) { return Printer(input, options).print(); }

}  // namespace woad::hlsl
