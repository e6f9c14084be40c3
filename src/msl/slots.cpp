#include "msl/slots.hpp"

#include <algorithm>
#include <bitset>

namespace woad::msl {
namespace {

// "Metal Feature Set Tables". The last is the number of resources that argument buffers of tier 2 can hold.
constexpr std::array<uint32_t, 4> kTableSizes = {31, 128, 16, 500'000};

class Placer {
 public:
  explicit Placer(const text::Input& input) : input_(input) {}

  void take(Table table, uint32_t index, uint32_t count = 1) {
    for (uint32_t i = 0; i < count; ++i) taken_[raw(table)].set(index + i);
  }

  // The host's own choices come first.
  void place_in_tables(std::span<Placed> resources) {
    for (const bool chosen : {true, false}) {
      for (Placed& resource : resources) {
        if (is_chosen(resource.global) != chosen) continue;
        resource.table = table_of(resource.global);
        resource.index = chosen ? global(resource.global).binding.binding : 0;
        while (!chosen && resource.index < kTableSizes[raw(resource.table)] && !is_free(resource)) ++resource.index;
        is_free(resource) ? take(resource.table, resource.index, resource.count) : report(resource, chosen);
      }
    }
  }

  void place_in_argument_buffers(std::span<Placed> resources) {
    const Placed* last = nullptr;
    for (Placed& resource : resources) {
      const ir::Binding binding = global(resource.global).binding;
      resource = {resource.global, resource.count, Table::kArgumentBuffer, binding.group, binding.binding};
      const bool overlaps =
          last != nullptr && last->group == resource.group && resource.index - last->index < last->count;
      if (const Placed buffer = {resource.global, 1, Table::kBuffer, 0, binding.group}; !is_free(buffer)) {
        report(buffer, true);
      } else if (overlaps || uint64_t{resource.index} + resource.count > kTableSizes[raw(resource.table)]) {
        report(resource, true);
      }
      last = &resource;
    }
  }

 private:
  [[nodiscard]] const ir::Global& global(ir::GlobalId id) const { return input_.module.globals[id]; }

  [[nodiscard]] Table table_of(ir::GlobalId id) const {
    if (global(id).space() != ir::Space::kHandle) return Table::kBuffer;
    const ir::Type* type = &input_.module.types[ir::store_type(global(id).type)];
    if (type->kind == ir::TypeKind::kBindingArray) type = &input_.module.types[type->element];
    return type->kind == ir::TypeKind::kSampler ? Table::kSampler : Table::kTexture;
  }

  // Whether the options have moved it.
  [[nodiscard]] bool is_chosen(ir::GlobalId id) const {
    const ir::Binding source = input_.checked.globals[global(id).origin].binding;
    const auto moves_it = [&](const auto& move) { return move.from == Slot{source.group, source.binding}; };
    return global(id).part == 0 ? std::ranges::any_of(input_.pipeline.remaps, moves_it)
                                : std::ranges::any_of(input_.pipeline.external_textures, moves_it);
  }

  [[nodiscard]] bool is_free(const Placed& resource) const {
    if (uint64_t{resource.index} + resource.count > kTableSizes[raw(resource.table)]) return false;
    for (uint32_t i = 0; i < resource.count; ++i) {
      if (taken_[raw(resource.table)][resource.index + i]) return false;
    }
    return true;
  }

  void report(const Placed& resource, bool has_index) const {
    const ir::Global& origin = input_.checked.globals[global(resource.global).origin];
    const std::string_view name = input_.checked.names[origin.name];
    const std::string_view table = kTableNames[raw(resource.table)];
    const uint32_t size = kTableSizes[raw(resource.table)];
    const Span span = input_.checked.span(origin);
    if (has_index) {
      input_.diagnostics
          .error(span, Code::kUnsupportedByTarget, "MSL has no room for `{}` at `[[{}({})]]`", name, table,
                 resource.index)
          .note({}, "the indices are below {}, none is shared, and a binding array takes one for each element", size);
    } else {
      input_.diagnostics
          .error(span, Code::kUnsupportedByTarget, "MSL has no room for `{}` in its table of {} {}s", name, size, table)
          .help("use argument buffers");
    }
  }

  const text::Input& input_;
  std::array<std::bitset<128>, 3> taken_;
};

}  // namespace

SmallVector<Placed, 16> place_resources(const text::Input& input, std::span<const ir::GlobalId> globals,
                                        SlotRules rules) {
  const ir::Module& module = input.module;
  SmallVector<Placed, 16> resources;
  ir::GlobalId immediate = ir::GlobalId::kNone;
  for (const ir::GlobalId id : globals) {
    const ir::Type& type = module.types[ir::store_type(module.globals[id].type)];
    if (module.globals[id].space() == ir::Space::kImmediate) immediate = id;
    if (module.globals[id].is_resource()) {
      resources.push_back({id, type.kind == ir::TypeKind::kBindingArray ? type.count : 1});
    }
  }
  std::ranges::sort(resources, {}, [&](const Placed& resource) {
    const ir::Binding binding = module.globals[resource.global].binding;
    return pair_key(binding.group, binding.binding);
  });
  Placer placer(input);
  if (rules.has_buffer_sizes) placer.take(Table::kBuffer, kBufferSizesIndex);
  if (immediate != ir::GlobalId::kNone) placer.take(Table::kBuffer, kImmediateIndex);
  rules.argument_buffers ? placer.place_in_argument_buffers(resources) : placer.place_in_tables(resources);
  if (immediate != ir::GlobalId::kNone) resources.push_back({immediate, 1, Table::kBuffer, 0, kImmediateIndex});
  return resources;
}

}  // namespace woad::msl
