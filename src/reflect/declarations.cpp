// Types, constants, overrides and functions: what a module declares, whichever entry points use it.
#include <algorithm>

#include "reflect/reflector.hpp"

namespace woad::reflect {
namespace {

static_assert(raw(TypeKind::kScalar) + 2 == raw(ir::TypeKind::kScalar) &&
              raw(TypeKind::kSubgroupMatrix) + 2 == raw(ir::TypeKind::kSubgroupMatrix));

Type describe_type(Reflector& r, TypeId id) {
  const ir::Type& type = r.module.types[id];
  Type item = {static_cast<TypeKind>(raw(type.kind) - 2), r.module.spell(id)};
  r.spend(sizeof item + item.name.size() * (type.depth + 1));
  if (type.kind == ir::TypeKind::kPointer) item.element = reflect_type(r, ir::store_type(id));
  if (type.kind == ir::TypeKind::kSubgroupMatrix) item.element = reflect_type(r, ir::matrix_component(type));
  if (type.kind == ir::TypeKind::kBindingArray) {
    item.element = reflect_type(r, type.element);
    item.count = type.count;
  }
  if (type.kind >= ir::TypeKind::kPointer) return item;
  item.size = type.size;
  item.align = type.align;
  item.is_runtime_sized = type.has(ir::kRuntimeSized);
  item.is_host_shareable = type.is_host_shareable();
  if (type.kind == ir::TypeKind::kStruct) {
    for (const ir::Member& member : r.module.types.members(id)) {
      item.members.push_back(
          {r.name<Member>(member.name), reflect_type(r, member.type), member.offset, member.size, member.align});
    }
  } else if (type.kind != ir::TypeKind::kScalar) {
    if (type.kind != ir::TypeKind::kBuffer) item.element = reflect_type(r, type.element);
    if (type.kind == ir::TypeKind::kAtomic) return item;
    item.count = type.has_creation_fixed_size() ? type.count : 0;
    item.stride = item.element ? r.module.types[type.element].stride() : 0;
  }
  return item;
}

Number as_number(const ir::Constants& constants, ir::ConstId id) {
  const ir::Scalar scalar = ir::scalar_of(constants.type(id));
  if (scalar == ir::Scalar::kBool) return constants.as_bool(id);
  return ir::is_float(scalar) ? Number(constants.as_float(id)) : Number(constants.as_integer(id));
}

// A constant is a graph, which may be far larger as a tree. So only those that fit a budget are spelled out.
class Flattener {
 public:
  explicit Flattener(const ir::Module& module) : module_(module) {}

  std::vector<Number> scalars(ir::ConstId id) {
    std::vector<Number> found;
    const TypeId type = module_.constants.type(id);
    // Indented text grows with the depth as well.
    const uint64_t parts = count_parts(type) * (1 + module_.types[type].depth / 4);
    if (parts > parts_left_) return found;
    parts_left_ -= parts;
    add_scalars(id, found);
    return found;
  }

 private:
  uint64_t count_parts(TypeId id) {
    if (ir::is_scalar(id)) return 1;
    return parts_.memoize(raw(id), [&] {
      const ir::Type& type = module_.types[id];
      uint64_t parts = type.kind == ir::TypeKind::kStruct ? 1 : 1 + type.count * count_parts(type.element);
      for (uint32_t i = 0; type.kind == ir::TypeKind::kStruct && i < type.count; ++i) {
        parts += count_parts(module_.types.part(id, i));
      }
      return std::min<uint64_t>(parts, UINT32_MAX);
    });
  }

  void add_scalars(ir::ConstId id, std::vector<Number>& found) const {
    const TypeId type = module_.constants.type(id);
    if (ir::is_scalar(type)) return found.push_back(as_number(module_.constants, id));
    for (uint32_t i = 0; i < module_.types[type].count; ++i) add_scalars(module_.constants.element(id, i), found);
  }

  const ir::Module& module_;
  IdMap<uint64_t> parts_;
  uint64_t parts_left_ = limits::kReflectedConstantParts;
};

// The module has its declarations in the order of their dependencies.
template <typename Items>
std::vector<uint32_t> in_source_order(const Items& items) {
  std::vector<uint64_t> keys;
  for (const auto& item : items) keys.push_back(pair_key(item.position, keys.size()));
  std::sort(keys.begin(), keys.end());
  return {keys.begin(), keys.end()};
}

void reflect_named_types_and_constants(Reflector& r) {
  Flattener flattener(r.module);
  for (const uint32_t index : in_source_order(r.module.declarations)) {
    const ir::Declaration& declaration = r.module.declarations[index];
    auto item = r.declare<Declaration>(declaration.name, declaration.position);
    item.type = reflect_type(r, declaration.type);
    if (r.is_over_budget()) return;
    if (declaration.value != ir::ConstId::kNone) {
      r.out.constants.push_back(
          {std::move(item.name), item.line, std::move(item.file), item.type, flattener.scalars(declaration.value)});
    } else if (r.module.types[declaration.type].name == declaration.name) {
      r.out.types[item.type].line = item.line;
      r.out.types[item.type].file = std::move(item.file);
    } else {
      r.out.aliases.push_back(std::move(item));
    }
  }
}

// Where each item is in that order.
std::vector<uint32_t> places_in(const std::vector<uint32_t>& order) {
  std::vector<uint32_t> places(order.size());
  for (uint32_t i = 0; i < order.size(); ++i) places[order[i]] = i;
  return places;
}

// From the module's ids to the indices of the result.
struct Places {
  std::vector<uint32_t> functions;
  std::vector<uint32_t> overrides;
  const IdMap<uint32_t>& bindings;
};

Function reflect_function(Reflector& r, const ir::Function& function, const Places& places) {
  auto item = r.declare<Function>(function.name, function.position);
  if (function.result != TypeId::kVoid) item.result = reflect_type(r, function.result);
  IdMap<bool> is_visited;
  const auto add_override = [&](const ir::Inst& inst) {
    r.spend(1 + inst.operand_count);
    if (inst.op == ir::Op::kOverride) item.overrides.push_back(places.overrides[inst.detail]);
  };
  for (const ir::Inst& inst : r.module.body(function)) {
    if (inst.op == ir::Op::kCall) item.calls.push_back(places.functions[inst.detail]);
    if (inst.op == ir::Op::kParameter) {
      item.parameters.push_back({r.name<Parameter>(NameId{inst.detail}), reflect_type(r, inst.type)});
    }
    for (const ValueId operand : r.module.code.operands(inst)) {
      if (ir::kind_of(operand) == ir::ValueKind::kOverride) {
        lower::visit_expressions(r.module, operand, is_visited, add_override);
      } else if (ir::kind_of(operand) == ir::ValueKind::kGlobal) {
        if (const auto index = places.bindings.find(ir::index_of(operand))) item.bindings.push_back(*index);
      }
    }
  }
  for (auto* indices : {&item.calls, &item.bindings, &item.overrides}) sort_distinct(*indices);
  // The names of the others are in the source as often as here.
  for (const uint32_t index : item.overrides) r.spend(sizeof index + r.out.overrides[index].name.size());
  return item;
}

std::vector<std::string> names_in(uint32_t set, std::span<const std::string_view> names) {
  std::vector<std::string> found;
  for (uint32_t i = 0; i < names.size(); ++i) {
    if ((set >> i & 1) != 0) found.emplace_back(names[i]);
  }
  return found;
}

}  // namespace

TypeIndex reflect_type(Reflector& r, TypeId id) {
  if (r.is_over_budget()) return 0;
  const TypeIndex index = r.type_indices.memoize(raw(id), [&] {
    Type type = describe_type(r, id);
    r.out.types.push_back(std::move(type));
    return size32(r.out.types) - 1;
  });
  r.spend(r.out.types[index].name.size());
  return index;
}

OverrideDeclaration reflect_override(Reflector& r, ir::OverrideId id) {
  const ir::Override& declared = r.module.overrides[id];
  auto item = r.declare<OverrideDeclaration>(declared.name, declared.position);
  item.type = reflect_type(r, declared.type);
  if (declared.id != kNoIndex) item.id = declared.id;
  item.spec_id = r.pipeline.directory.spec_id(id);
  item.has_default = declared.initializer != ValueId::kNone;
  const ir::ConstId value = r.overrides.evaluate(declared.value);
  if (value != ir::ConstId::kNone) item.value = as_number(r.scratch.constants, value);
  return item;
}

Declaration reflect_immediate(Reflector& r, const ir::Global& global) {
  auto item = r.declare<Declaration>(global.name, global.position);
  item.type = reflect_type(r, ir::store_type(global.type));
  return item;
}

void reflect_declarations(Reflector& r) {
  reflect_named_types_and_constants(r);
  for (const uint32_t id : in_source_order(r.module.overrides)) {
    r.out.overrides.push_back(reflect_override(r, ir::OverrideId{id}));
  }
  for (const uint32_t id : in_source_order(r.module.globals)) {
    const ir::Global& global = r.module.globals[ir::GlobalId{id}];
    if (global.space() == ir::Space::kImmediate) r.out.immediates.push_back(reflect_immediate(r, global));
  }
  r.out.enables = names_in(r.module.enables, ir::kExtensionNames);
  r.out.requirements = names_in(r.module.requirements, ir::kFeatureNames);
}

void reflect_functions(Reflector& r, const Bindings& bindings) {
  const std::vector<uint32_t> order = in_source_order(r.module.functions);
  const Places places = {places_in(order), places_in(in_source_order(r.module.overrides)), bindings.indices};
  for (const uint32_t id : order) {
    if (r.is_over_budget()) return;
    r.out.functions.push_back(reflect_function(r, r.module.functions[ir::FunctionId{id}], places));
  }
  std::vector<ir::FunctionId> roots;
  for (const ir::EntryPoint* entry : r.pipeline.entry_points) roots.push_back(entry->function);
  const ir::Reach reach = ir::reach(r.module, roots);
  for (const ir::FunctionId id : reach.functions) r.out.functions[places.functions[raw(id)]].is_used = true;
}

}  // namespace woad::reflect
