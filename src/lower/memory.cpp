// Aggregates go in and out of buffers piece by piece. That leaves their padding alone, and spares the target from
// ever holding a value of a type with an explicit layout.
#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

// Larger aggregates get a function, which all copies from or to that part of the variable share.
constexpr uint32_t kMostInlineBytes = 64;
constexpr uint32_t kMostUnrolledElements = 4;

bool is_direct(const Place& place) { return !place.is_in_words && !ir::is_host_visible(ir::space_of(place.type)); }
bool moves_whole(const Lowerer& l, const Place& place) {
  const ir::Type& type = l[ir::store_type(place.type)];
  return type.kind <= TypeKind::kVector || is_direct(place) || l.target.moves_whole(type, ir::space_of(place.type));
}
bool is_part_of_ssa(const Lowerer& l, const Place& place) {
  return place.parent != PlaceId::kNone && l.is_in_ssa(place.root);
}
bool needs_loop(const ir::Type& type) { return type.kind == TypeKind::kArray && type.count > kMostUnrolledElements; }
bool needs_helper(const ir::Type& type) {
  return type.size > kMostInlineBytes || (type.kind == TypeKind::kStruct && type.depth > 3) || needs_loop(type);
}

void copy_elements(Lowerer& l, PlaceId to, PlaceId from) {
  l.count_up(l.u32(0), l.u32(l[l.type_at(from)].count), l.u32(1), [&](ValueId i) {
    const ValueId element = load_place(l, element_place(l, from, i));
    store_place(l, element_place(l, to, i), element);
  });
}

ValueId load_parts(Lowerer& l, PlaceId id) {
  const TypeId type = l.type_at(id);
  const uint32_t count = l[type].count;
  if (needs_loop(l[type])) {
    const PlaceId copy = root_place(l, l.variable(type, ValueId::kNone));
    copy_elements(l, copy, id);
    return load_place(l, copy);
  }
  ScratchList<ValueId> parts(l.value_stack);
  for (uint32_t i = 0; i < count; ++i) parts.add(load_place(l, part_place(l, id, i)));
  return l.emit(Op::kConstruct, type, parts.items());
}

void store_parts(Lowerer& l, PlaceId id, ValueId value) {
  const TypeId type = l.type_at(id);
  const uint32_t count = l[type].count;
  if (needs_loop(l[type])) {
    const PlaceId copy = root_place(l, l.variable(type, value));
    copy_elements(l, id, copy);
    return;
  }
  for (uint32_t i = 0; i < count; ++i) store_place(l, part_place(l, id, i), l.member(value, i));
}

}  // namespace

ValueId load_place(Lowerer& l, PlaceId id) {
  const TypeId type = l.type_at(id);
  if (ir::space_of(l[id].type) == Space::kHandle) return pointer_to(l, id);
  if (is_part_of_ssa(l, l[id])) return l.component(load_place(l, l[id].parent), l[id].index);
  if (l[id].is_in_words) {
    if (ir::is_basic(type) && !ir::is_matrix(type)) return load_words(l, id);
  } else if (moves_whole(l, l[id])) {
    return l.load(pointer_to(l, id));
  }
  if (!needs_helper(l[type])) return load_parts(l, id);
  Callee callee(l, Job::kLoad);
  pass_place(l, id, callee);
  return l.call(callee, type);
}

void store_place(Lowerer& l, PlaceId id, ValueId value) {
  if (is_part_of_ssa(l, l[id])) {
    const auto index = static_cast<uint32_t>(l.integer(l[id].index));
    return store_place(l, l[id].parent, l.with_member(load_place(l, l[id].parent), index, value));
  }
  const TypeId type = l.type_at(id);
  if (l[id].is_in_words) {
    if (ir::is_basic(type) && !ir::is_matrix(type)) return store_words(l, id, value);
  } else if (is_direct(l[id]) || (moves_whole(l, l[id]) && !l[type].has(ir::kHasPadding))) {
    return l.store(pointer_to(l, id), value);
  }
  if (!needs_helper(l[type])) return store_parts(l, id, value);
  Callee callee(l, Job::kStore);
  pass_place(l, id, callee);
  callee.arguments.add(value);
  l.call(callee, TypeId::kVoid);
}

void make_load_helper(Lowerer& l, KeyReader key) {
  const PlaceId place = receive_place(l, key);
  l.function.name = l.out.names.intern("load_in_parts");
  l.function.result = l.type_at(place);
  l.jump(Op::kReturn, load_parts(l, place));
}

void make_store_helper(Lowerer& l, KeyReader key) {
  const PlaceId place = receive_place(l, key);
  l.function.name = l.out.names.intern("store_in_parts");
  store_parts(l, place, l.parameter(l.type_at(place)));
  l.jump(Op::kReturn);
}

}  // namespace woad::lower
