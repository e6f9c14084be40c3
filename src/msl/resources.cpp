// How an entry point gets its module-scope variables, and what the host is told of them.
#include <algorithm>

#include "msl/printer.hpp"

namespace woad::msl {
namespace {

constexpr uint32_t kThreadgroupGranule = 16;  // Of `setThreadgroupMemoryLength`.

TargetResource& add_own_resource(TargetEntryPoint& host, std::string_view role, std::string_view name,
                                 std::string_view table, uint32_t index) {
  TargetResource& resource = host.resources.emplace_back();
  resource.role = role;
  resource.target_name = name;
  resource.kind = table;
  resource.slot = {0, index};
  return resource;
}

}  // namespace

void Printer::add_resources(Head& head) {
  const auto placed = place_resources(*this, head.globals, {options_.argument_buffers, !head.lengths.empty()});
  head.host.resources.reserve(placed.size() + 2);
  for (const Placed* next = placed.begin(); next != placed.end();) {
    const Placed* const first = next++;
    if (first->table == Table::kArgumentBuffer) {
      while (next != placed.end() && next->table == first->table && next->group == first->group) ++next;
      add_argument_buffer(head, {first, next});
    } else {
      const bool is_handle = module.globals[first->global].space() == Space::kHandle;
      head.parameter() << passed_type(first->global, is_handle) << ' ' << global_name(first->global) << " [["
                       << kTableNames[raw(first->table)] << '(' << first->index << ")]]";
    }
    for (const Placed& item : std::span(first, next)) {
      TargetResource& resource = head.host.resources.emplace_back(describe_resource(item.global));
      resource.target_name = global_name(item.global);
      resource.kind = kTableNames[raw(item.table)];
      resource.slot = {item.group, item.index};
    }
  }
  add_workgroup_memory(head);
  add_buffer_sizes(head);
  for (const GlobalId id : head.globals) {
    const ir::Global& variable = module.globals[id];
    if (variable.space() != Space::kPrivate) continue;
    head.prologue << "    " << type(ir::store_type(variable.type)) << ' ' << global_name(id) << " = "
                  << capture([&] { expression(variable.initializer); }) << ";\n";
  }
}

// Gaps are filled, so that a binding is at the same offset for every entry point.
void Printer::add_argument_buffer(Head& head, std::span<const Placed> resources) {
  const std::string wanted = "group" + std::to_string(resources[0].group);
  const std::string_view name = names.local(wanted);
  const std::string_view buffer = entry_type(head.entry, '_' + wanted);
  declare([&] {
    out << "struct " << buffer << " {\n";
    for (uint32_t end = 0; const Placed& item : resources) {
      if (item.index > end) {
        out << "    metal::array<uint2, " << item.index - end << "> woad_unused_" << end << " [[id(" << end << ")]];\n";
      }
      out << "    " << passed_type(item.global, true) << ' ' << global_name(item.global) << " [[id(" << item.index
          << ")]];\n";
      end = item.index + item.count;
    }
    out << "};\n";
  });
  head.parameter() << "constant " << buffer << "& " << name << " [[buffer(" << resources[0].group << ")]]";
  add_own_resource(head.host, "group", name, "buffer", resources[0].group);
  for (const Placed& item : resources) {
    const std::string_view local = passed_type(item.global);
    const bool follows = local.ends_with('&') && passed_type(item.global, true).ends_with('*');
    head.prologue << "    " << local << ' ' << global_name(item.global) << (follows ? " = *" : " = ") << name << '.'
                  << global_name(item.global) << ";\n";
  }
}

// It is one allocation of the host's, since before MSL 3 a kernel cannot declare a matrix in threadgroup memory.
void Printer::add_workgroup_memory(Head& head) {
  SmallVector<GlobalId, 16> variables;
  Layout layout;
  for (const GlobalId id : head.globals) {
    if (module.globals[id].space() != Space::kWorkgroup) continue;
    variables.push_back(id);
    layout.append(layouts_[ir::store_type(module.globals[id].type)]);
  }
  if (variables.empty()) return;
  const std::string_view name = names.local("workgroup");
  const std::string_view memory = entry_type(head.entry, "_workgroup");
  declare([&] {
    out << "struct " << memory << " {\n";
    for (const GlobalId id : variables) {
      out << "    " << type(ir::store_type(module.globals[id].type)) << ' ' << global_name(id) << ";\n";
      head.prologue << "    " << passed_type(id) << ' ' << global_name(id) << " = " << name << '.' << global_name(id)
                    << ";\n";
    }
    out << "};\n";
  });
  head.parameter() << "threadgroup " << memory << "& " << name << " [[threadgroup(0)]]";
  const uint64_t size = round_up(layout.size, kThreadgroupGranule);
  if (size > UINT32_MAX) unsupported("4 GiB of workgroup memory", kLanguage);
  add_own_resource(head.host, "workgroup", name, "threadgroup", 0).size = static_cast<uint32_t>(size);
}

void Printer::add_buffer_sizes(Head& head) {
  if (head.lengths.empty()) return;
  const std::string_view name = names.local("buffer_sizes");
  head.parameter() << "constant uint* " << name << " [[buffer(" << kBufferSizesIndex << ")]]";
  add_own_resource(head.host, "internal", name, "buffer", kBufferSizesIndex);
  head.host.internal_values.reserve(head.lengths.size());
  for (uint32_t i = 0; const GlobalId id : head.lengths) {
    const ir::Global& variable = module.globals[id];
    const auto [offset, stride] = ir::runtime_array_layout(module.types, ir::store_type(variable.type));
    head.prologue << "    uint " << name_for({Need::Kind::kLength, id}) << " = " << (offset != 0 ? "(" : "") << name
                  << '[' << i << ']';
    if (offset != 0) head.prologue << " - " << offset << "u)";
    head.prologue << " / " << stride << "u;\n";
    head.host.internal_values.push_back({"buffer_size", std::string(module.names[variable.name]), 4 * i++});
  }
}

}  // namespace woad::msl
