// Pointers. A load or a store follows its path through the variable's Shape, and goes part by part where WGSL's type
// for the memory is not that of the value.
#include "lift/parts.hpp"

namespace woad::lift {
namespace {

using Form = Shape::Form;

// A point on the way from a variable to its scalars.
struct Cursor {
  ValueId pointer = ValueId::kNone;  // Or the value, if the shape is kValue.
  ShapeId shape = ShapeId::kValue;
  ValueId column = ValueId::kNone;  // With kRows, it stands for that column.
  uint32_t first_member = 0;        // With kScattered, where the pointer is to the struct.
};

using Path = SmallVector<ValueId, 16>;

bool is_made(ShapeId shape) { return shape >= ShapeId::kFirstMade; }
Shape shape_of(const Reader& r, const Cursor& at) { return r.shapes[raw(at.shape) - raw(ShapeId::kFirstMade)]; }
bool has_form(const Reader& r, const Cursor& at, Form form) {
  return is_made(at.shape) && shape_of(r, at).form == form;
}
Cursor failed(Reader& r) { return {wrong_types(r)}; }

// Of a cursor whose shape is made.
TypeId type_at(const Reader& r, const Cursor& at) {
  const TypeId type = shape_of(r, at).value;
  return at.column != ValueId::kNone ? r[type].element : type;
}

bool takes_only_constants(const Reader& r, const Cursor& at) {
  return has_form(r, at, Form::kMembers) || has_form(r, at, Form::kScattered) || has_form(r, at, Form::kSeparate);
}

ValueId point_into(Reader& r, ValueId pointer, ValueId index) {
  const TypeId type = r.type_of(pointer);
  const ir::Type whole = r[ir::store_type(type)];
  if (!ir::is_pointer(type) || (whole.count == 0 && whole.kind != TypeKind::kArray)) return wrong_types(r);
  const auto known = known_integer(r, index);
  const bool is_within = known && whole.has_creation_fixed_size() && *known < whole.count;
  if (whole.kind == TypeKind::kStruct || (whole.kind == TypeKind::kVector && is_within)) {
    if (known.value_or(kNoIndex) >= whole.count) return corrupt(r, "an index is not that of a member");
    return add(r, Op::kMember, ir::with_store_type(type, r.module.types.part(ir::store_type(type), *known)), {pointer},
               *known);
  }
  return add(r, Op::kIndex, ir::with_store_type(type, whole.element), {pointer, index});
}

Cursor root_cursor(const Reader& r, PlaceId root) { return {r.places[root].operand, r.places[root].shape}; }

Cursor step(Reader& r, const Cursor& at, ValueId index) {
  if (at.shape == ShapeId::kValue) return {element(r, at.pointer, index)};
  if (at.shape == ShapeId::kPlain) return {point_into(r, at.pointer, index), ShapeId::kPlain};
  if (!is_made(at.shape)) return failed(r);
  const Shape shape = shape_of(r, at);
  const uint32_t known = known_integer(r, index).value_or(kNoIndex);
  if (takes_only_constants(r, at) && known >= r[shape.value].count) return failed(r);
  if (shape.form == Form::kSeparate) return root_cursor(r, PlaceId{shape.parts.first + known});
  const Stored part = r.shape_parts[shape.parts.first + (shape.form == Form::kMembers ? known : 0)];
  switch (shape.form) {
    case Form::kMembers:
      if (has_form(r, {{}, part.shape}, Form::kScattered)) return {at.pointer, part.shape, ValueId::kNone, part.member};
      return {point_into(r, at.pointer, u32(r, part.member)), part.shape};
    case Form::kScattered: return {point_into(r, at.pointer, u32(r, at.first_member + known)), part.shape};
    case Form::kElements: return {point_into(r, at.pointer, index), part.shape};
    case Form::kPadded: {
      const ValueId wrapper = point_into(r, at.pointer, index);
      return {point_into(r, wrapper, u32(r, 0)), part.shape};
    }
    default: return {at.pointer, at.shape, index};
  }
}

// The transpose of a row-major matrix.
Cursor rows_of(const Reader& r, const Cursor& at) {
  return {at.pointer, r.shape_parts[shape_of(r, at).parts.first].shape};
}

ValueId load_at(Reader& r, const Cursor& at, std::span<const ValueId> path);
void store_at(Reader& r, const Cursor& at, std::span<const ValueId> path, ValueId value);

void check_length_is_fixed(Reader& r, const Cursor& at) {
  if (r[ir::store_type(r.type_of(at.pointer))].has_creation_fixed_size() || has_form(r, at, Form::kScattered)) return;
  unsupported(r, "a copy of a whole array whose length is not a constant");
}

ValueId load_whole(Reader& r, const Cursor& at) {
  check_length_is_fixed(r, at);
  switch (at.shape) {
    case ShapeId::kValue: return at.pointer;
    case ShapeId::kPointSize: return number(r, TypeId::kF32, 1);
    case ShapeId::kAtomic: return apply(r, Op::kAtomicLoad, {at.pointer});
    case ShapeId::kPlain: return add_load(r, at.pointer);
    default: break;
  }
  if (has_form(r, at, Form::kRows) && at.column == ValueId::kNone) return transpose(r, load_whole(r, rows_of(r, at)));
  const TypeId type = type_at(r, at);
  return from_parts(r, type, takes_loop(r, type) && !takes_only_constants(r, at), [&](ValueId index) {
    return load_at(r, at, {&index, 1});
  });
}

void store_whole(Reader& r, const Cursor& at, ValueId value) {
  check_length_is_fixed(r, at);
  const TypeId pointer = r.type_of(at.pointer);
  if (at.shape == ShapeId::kPointSize) {
    if (value != number(r, TypeId::kF32, 1)) unsupported(r, "a `PointSize` other than 1");
  } else if (at.shape == ShapeId::kValue || (ir::is_pointer(pointer) && ir::access_of(pointer) == ir::Access::kRead)) {
    corrupt(r, "it writes to memory that is read-only");
  } else if (at.shape == ShapeId::kAtomic) {
    apply(r, Op::kAtomicStore, {at.pointer, value});
  } else if (at.shape == ShapeId::kPlain) {
    add(r, Op::kStore, TypeId::kVoid, {at.pointer, retype(r, value, ir::store_type(pointer))});
  } else if (has_form(r, at, Form::kRows) && at.column == ValueId::kNone) {
    store_whole(r, rows_of(r, at), transpose(r, value));
  } else {
    const TypeId type = type_at(r, at);
    if (r.type_of(value) != type) wrong_types(r);
    for_each_part(r, type, takes_loop(r, type) && !takes_only_constants(r, at), [&](ValueId index) {
      store_at(r, at, {&index, 1}, element(r, value, index));
    });
  }
}

bool needs_choice(const Reader& r, const Cursor& at, ValueId index) {
  return takes_only_constants(r, at) && known_integer(r, index).value_or(kNoIndex) >= r[type_at(r, at)].count;
}

ValueId load_at(Reader& r, const Cursor& at, std::span<const ValueId> path) {
  if (r.has_failed || path.empty()) return r.has_failed ? u32(r, 0) : load_whole(r, at);
  if (at.column != ValueId::kNone) {
    return path.size() == 1 ? load_at(r, rows_of(r, at), std::array{path[0], at.column}) : wrong_types(r);
  }
  if (needs_choice(r, at, path[0])) return load_at(r, {load_whole(r, at)}, path);
  return load_at(r, step(r, at, path[0]), path.subspan(1));
}

void store_at(Reader& r, const Cursor& at, std::span<const ValueId> path, ValueId value) {
  if (r.has_failed || path.empty()) return r.has_failed ? void() : store_whole(r, at, value);
  if (at.column != ValueId::kNone) {
    return path.size() == 1 ? store_at(r, rows_of(r, at), std::array{path[0], at.column}, value) : void(wrong_types(r));
  }
  if (!needs_choice(r, at, path[0])) return store_at(r, step(r, at, path[0]), path.subspan(1), value);
  if (!has_form(r, at, Form::kScattered)) return void(wrong_types(r));
  // Only that component may be written, since other invocations may write the others.
  const ValueId wanted = convert(r, path[0], Scalar::kU32);
  for_each_part(r, type_at(r, at), false, [&](ValueId index) {
    add(r, Op::kIf, TypeId::kVoid, {apply(r, Op::kEqual, {wanted, index})});
    store_at(r, step(r, at, index), path.subspan(1), value);
    add(r, Op::kEndIf);
  });
}

Cursor find_root(const Reader& r, PlaceId place, Path& path) {
  path.resize(r.places[place].depth);
  for (size_t i = path.size(); i-- > 0; place = r.places[place].parent) path[i] = r.places[place].operand;
  return root_cursor(r, place);
}

}  // namespace

PlaceId add_root(Reader& r, ValueId root, ShapeId shape) { return r.places.add({PlaceId::kNone, root, shape, 0}); }

PlaceId add_step(Reader& r, PlaceId parent, ValueId index) {
  const uint32_t depth = r.places[parent].depth + 1;
  if (!is_index(r, index) || depth > limits::kTypeDepth) return add_root(r, wrong_types(r), ShapeId::kValue);
  return r.places.add({parent, index, ShapeId::kPlain, depth});
}

PlaceId place(Reader& r, Id pointer) {
  if (r.kind(pointer) == Kind::kPlace) return PlaceId{r[pointer].index};
  const bool is_derived = r.kind(pointer) == Kind::kDerivedInput;
  if (r.kind(pointer) == Kind::kHandle) unsupported(r, "a texture or sampler that is chosen as the shader runs");
  return add_root(r, is_derived ? derived_input(r, pointer) : wrong_id(r, pointer, "a pointer"), ShapeId::kValue);
}

void lift_access_chain(Reader& r, Instruction instruction) {
  if (r.kind(instruction[2]) == Kind::kHandle && instruction.size() == 3) {
    return bind_handle(r, instruction.result(), handle(r, instruction[2]));
  }
  PlaceId result = place(r, instruction[2]);
  for (const Id index : instruction.from(3)) result = add_step(r, result, value(r, index));
  r.bind(instruction.result(), Kind::kPlace, raw(result));
}

ValueId load(Reader& r, PlaceId place) {
  Path path;
  const Cursor root = find_root(r, place, path);
  return load_at(r, root, path);
}

void store(Reader& r, PlaceId place, ValueId value) {
  Path path;
  const Cursor root = find_root(r, place, path);
  store_at(r, root, path, value);
}

Address address_of(Reader& r, PlaceId place) {
  Path path;
  Cursor at = find_root(r, place, path);
  if (at.shape == ShapeId::kValue) {
    const ValueId copy = load(r, place);
    return {add_variable(r, r.type_of(copy), NameId::kNone, copy), ShapeId::kPlain};
  }
  for (size_t i = 0; i < path.size() && at.column == ValueId::kNone && !r.has_failed; ++i) at = step(r, at, path[i]);
  if (at.column != ValueId::kNone || !ir::is_pointer(r.type_of(at.pointer)) || has_form(r, at, Form::kScattered)) {
    return {unsupported(r, "a pointer to something that is not in one piece in memory"), ShapeId::kValue};
  }
  return {at.pointer, at.shape};
}

ValueId lift_array_length(Reader& r, Instruction instruction) {
  const PlaceId structure = place(r, instruction[2]);
  const ValueId array = address_of(r, add_step(r, structure, u32(r, instruction[3]))).pointer;
  const ir::Type& type = r[ir::store_type(r.type_of(array))];
  if (type.kind != TypeKind::kArray || !type.has(ir::kRuntimeSized)) return wrong_types(r);
  return add(r, Op::kArrayLength, TypeId::kU32, {array});
}

}  // namespace woad::lift
