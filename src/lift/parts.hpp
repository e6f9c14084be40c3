// Code that goes through the parts of a composite one by one.
#pragma once

#include "lift/reader.hpp"

namespace woad::lift {

// A longer array takes a loop.
inline constexpr uint32_t kMostUnrolledElements = 16;

inline bool takes_loop(const Reader& r, TypeId type) {
  return r[type].kind == TypeKind::kArray && r[type].count > kMostUnrolledElements;
}

// Calls `visit(index)` to add the code for each part.
template <typename Visit>
void for_each_part(Reader& r, TypeId type, bool loops, Visit visit) {
  const uint32_t count = r[type].count;
  if (!loops) {
    for (uint32_t i = 0; i < count && take_step(r); ++i) visit(u32(r, i));
    return;
  }
  const ValueId counter = add_variable(r, TypeId::kU32, intern_name(r, "i"), u32(r, 0));
  add(r, Op::kLoop);
  add_break_if(r, apply(r, Op::kGreaterEqual, {add_load(r, counter), u32(r, count)}));
  visit(add_load(r, counter));
  add(r, Op::kContinuing);
  add(r, Op::kStore, TypeId::kVoid, {counter, apply(r, Op::kAdd, {add_load(r, counter), u32(r, 1)})});
  add(r, Op::kEndLoop);
}

// The composite whose parts `part(index)` gives.
template <typename Part>
ValueId from_parts(Reader& r, TypeId type, bool loops, Part part) {
  if (!loops) {
    Vector<ValueId> parts;
    for_each_part(r, type, false, [&](ValueId index) { parts.push_back(part(index)); });
    return construct(r, type, parts);
  }
  const ValueId whole = add_variable(r, type);
  const TypeId pointer = ir::with_store_type(r.type_of(whole), r[type].element);
  for_each_part(r, type, true, [&](ValueId index) {
    const ValueId made = part(index);
    add(r, Op::kStore, TypeId::kVoid, {add(r, Op::kIndex, pointer, {whole, index}), made});
  });
  return add_load(r, whole);
}

}  // namespace woad::lift
