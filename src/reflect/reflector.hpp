// The state of reflecting a module, and the files that share it.
#pragma once

#include "lower/overrides.hpp"
#include "reflect/reflect.hpp"
#include "reflect/uses.hpp"

namespace woad::reflect {

using ir::TypeId;
using ir::ValueId;

struct Reflector {
  // Names are copied for each use, and entry points repeat what they share, so the result has a budget.
  void spend(size_t bytes) { spent += bytes; }
  [[nodiscard]] bool is_over_budget() const { return spent > limits::kReflectionBytes; }
  // These two are for an item of the result, and pay for it.
  template <typename Item>
  std::string name(NameId id) {
    spend(sizeof(Item) + module.names[id].size());
    return is_over_budget() ? "" : std::string(module.names[id]);
  }
  template <typename Item>
  Item declare(NameId id, uint32_t position) {
    const std::string_view file = source.file_count() > 1 ? source.file_at(position).name : std::string_view();
    spend(file.size());
    return {name<Item>(id), lines.locate(position).line, std::string(is_over_budget() ? "" : file)};
  }

  const Source& source;
  const ir::Module& module;
  ir::Module& scratch;  // For the values of override-expressions.
  const lower::Pipeline& pipeline;
  lower::Overrides& overrides;
  const SpirvOptions& spirv;
  Diagnostics& diagnostics;
  LineTable lines;

  Reflection out;
  IdMap<TypeIndex> type_indices;
  uint64_t spent = 0;
};

struct Bindings {
  std::vector<Binding> list;
  IdMap<uint32_t> indices;  // By global.
};

// declarations.cpp

TypeIndex reflect_type(Reflector& r, TypeId id);
OverrideDeclaration reflect_override(Reflector& r, ir::OverrideId id);
Declaration reflect_immediate(Reflector& r, const ir::Global& global);
// All but entry points, bindings and functions. It comes first, so that structs are in source order.
void reflect_declarations(Reflector& r);
void reflect_functions(Reflector& r, const Bindings& bindings);

// bindings.cpp

// The resources among the globals, as if nothing used them.
Bindings declare_bindings(Reflector& r, std::span<const ir::GlobalId> globals, Diagnostics& diagnostics);
// `bindings` has all that is reached.
void add_uses(Reflector& r, const Reached& reached, Stage stage, Bindings& bindings);

// entry_points.cpp

EntryPoint reflect_entry_point(Reflector& r, const ir::EntryPoint& entry, const Reached& reached);

// vulkan.cpp

std::vector<std::string> vulkan_features(const Reflector& r, const ir::EntryPoint& entry, const Reached& reached,
                                         std::span<const ir::Io> interface);

}  // namespace woad::reflect
