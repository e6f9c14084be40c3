// Pointers as places: forming them, turning them into instructions, and passing them to functions.
#include <algorithm>

#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

PlaceId step(Lowerer& l, PlaceId whole, TypeId type, ValueId index) {
  return l.add_place(
      {.root = l[whole].root, .type = ir::with_store_type(l[whole].type, type), .parent = whole, .index = index});
}

bool is_member_step(Lowerer& l, PlaceId id) { return l[l.type_at(l[id].parent)].kind == TypeKind::kStruct; }

// Each step is a member's index, or kNoIndex for an index that is an argument.
void pass_steps(Lowerer& l, PlaceId id, Callee& callee, uint32_t steps_after) {
  if (l[id].parent == PlaceId::kNone) return callee.key.add(steps_after);
  pass_steps(l, l[id].parent, callee, steps_after + 1);
  const bool is_member = is_member_step(l, id);
  callee.key.add(is_member ? static_cast<uint32_t>(l.integer(l[id].index)) : kNoIndex);
  if (!is_member) callee.arguments.add(l.as_unsigned(l[id].index));
}

}  // namespace

PlaceId root_place(Lowerer& l, ValueId variable) {
  if (ir::kind_of(variable) != ir::ValueKind::kGlobal) return l.add_place({variable, l.type_of(variable)});
  const GlobalView view = l.global_views[ir::as_global(variable)];
  return l.add_place({.root = variable, .type = view.type, .is_in_words = view.is_in_words});
}

PlaceId part_place(Lowerer& l, PlaceId whole, uint32_t index) {
  const TypeId type = l.type_at(whole);
  const TypeId part = l.out.types.part(type, index);
  if (!l[whole].is_in_words) return step(l, whole, part, l.u32(index));
  Place place = l[whole];
  place.type = ir::with_store_type(place.type, part);
  place.fixed_offset += l.out.types.part_offset(type, index);
  return l.add_place(place);
}

PlaceId element_place(Lowerer& l, PlaceId whole, ValueId index) {
  const TypeId element = l[l.type_at(whole)].element;
  if (!l[whole].is_in_words) return step(l, whole, element, index);
  if (ir::is_constant(index)) return part_place(l, whole, static_cast<uint32_t>(l.integer(index)));
  Place place = l[whole];
  const ValueId offset = l.binary(Op::kMultiply, l.as_unsigned(index), l[element].stride());
  place.type = ir::with_store_type(place.type, element);
  place.offset = place.offset == ValueId::kNone ? offset : l.binary(Op::kAdd, place.offset, offset);
  return l.add_place(place);
}

ValueId pointer_to(Lowerer& l, PlaceId id) {
  const Place& place = l[id];
  if (place.parent == PlaceId::kNone) return place.root;
  ScratchList<ValueId> chain(l.value_stack);
  for (const Place* at = &place; at->parent != PlaceId::kNone; at = &l[at->parent]) chain.add(at->index);
  chain.add(place.root);
  std::reverse(chain.items().begin(), chain.items().end());
  return l.emit(Op::kAccess, place.type, chain.items());
}

ValueId array_length(Lowerer& l, PlaceId array) {
  const ir::Type& type = l[l.type_at(array)];
  if (type.has(ir::kOverrideSized)) return read_open(l, ir::extent_of(type));
  if (!type.has(ir::kRuntimeSized)) return l.u32(type.count);
  return l[array].is_in_words ? length_in_words(l, l[array]) : l.emit(Op::kArrayLength, TypeId::kU32, {l[array].root});
}

std::optional<uint32_t> known_offset(Lowerer& l, PlaceId id) {
  uint32_t offset = l[id].fixed_offset;
  if (l[id].offset != ValueId::kNone) {
    return ir::is_constant(l[id].offset) ? std::optional<uint32_t>(offset + l.integer(l[id].offset)) : std::nullopt;
  }
  for (; l[id].parent != PlaceId::kNone; id = l[id].parent) {
    if (!ir::is_constant(l[id].index)) return std::nullopt;
    offset += l.out.types.part_offset(l.type_at(l[id].parent), static_cast<uint32_t>(l.integer(l[id].index)));
  }
  return offset;
}

void pass_place(Lowerer& l, PlaceId id, Callee& callee) {
  const Place place = l[id];
  const bool is_global = ir::kind_of(place.root) == ir::ValueKind::kGlobal;
  callee.key.add(raw(is_global ? place.root : ValueId::kNone));
  if (!is_global) {
    callee.key.add(raw(l.type_of(place.root)));
    callee.arguments.add(place.root);
  }
  callee.key.add(place.is_in_words ? 1 : 0);
  if (!place.is_in_words) return pass_steps(l, id, callee, 0);

  callee.key.add(raw(place.type));
  callee.arguments.add(byte_offset(l, place, 0));
  if (l[ir::store_type(place.type)].has(ir::kRuntimeSized)) callee.arguments.add(length_in_words(l, place));
}

PlaceId receive_place(Lowerer& l, KeyReader& key, NameId name) {
  auto root = key.next<ValueId>();
  if (root == ValueId::kNone) root = l.parameter(key.next<TypeId>(), name);
  PlaceId id = l.add_place({.root = root, .type = l.type_of(root), .is_in_words = key.next<bool>()});
  if (l[id].is_in_words) {
    l[id].type = key.next<TypeId>();
    l[id].offset = l.parameter(TypeId::kU32);
    if (l[l.type_at(id)].has(ir::kRuntimeSized)) l[id].length = l.parameter(TypeId::kU32);
    return id;
  }
  for (auto steps = key.next<uint32_t>(); steps != 0; --steps) {
    const auto member = key.next<uint32_t>();
    id = member != kNoIndex ? part_place(l, id, member) : element_place(l, id, l.parameter(TypeId::kU32));
  }
  return id;
}

}  // namespace woad::lower
