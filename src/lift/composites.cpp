// Taking values apart and putting them together. SPIR-V does that one part at a time, so each function here looks
// through what made its operand.
#include "lift/parts.hpp"

namespace woad::lift {
namespace {

constexpr uint32_t kUndefinedComponent = UINT32_MAX;

ValueId swizzle(Reader& r, ValueId vector, std::span<const uint32_t> components) {
  const TypeId type = r.type_of(vector);
  uint32_t detail = 0;
  bool is_identity = components.size() == ir::rows_of(type);
  for (uint32_t i = 0; i < components.size(); ++i) {
    detail |= components[i] << (2 * i);
    is_identity &= components[i] == i;
  }
  if (is_identity) return vector;
  return make(r, Op::kSwizzle, ir::basic_type(ir::scalar_of(type), size32(components)), {&vector, 1}, detail);
}

// The value of which these are all the parts in order, or kNone.
ValueId find_whole(const Reader& r, TypeId type, std::span<const ValueId> parts) {
  const ValueId whole = operand_of(r, parts[0], Op::kMember);
  if (whole == ValueId::kNone || r.type_of(whole) != type || parts.size() != r[type].count) return ValueId::kNone;
  for (uint32_t i = 0; i < parts.size(); ++i) {
    if (operand_of(r, parts[i], Op::kMember) != whole || origin_of(r, parts[i]).detail != i) return ValueId::kNone;
  }
  return whole;
}

// Slang keeps a matrix as an array of its rows, and builds the columns from their components. kNone for any other.
ValueId find_transpose(Reader& r, TypeId type, std::span<const ValueId> columns) {
  const TypeId transposed = ir::basic_type(ir::scalar_of(type), ir::columns_of(type), ir::rows_of(type));
  std::array<ValueId, 4> rows{};
  for (uint32_t c = 0; c < columns.size(); ++c) {
    const Origin column = origin_of(r, columns[c]);
    if (column.op != Op::kConstruct || column.operands.size() != ir::rows_of(type)) return ValueId::kNone;
    for (uint32_t i = 0; i < column.operands.size(); ++i) {
      const ValueId row = operand_of(r, column.operands[i], Op::kMember);
      if (row == ValueId::kNone || r.type_of(row) != r[transposed].element || (c > 0 && row != rows[i]) ||
          origin_of(r, column.operands[i]).detail != c) {
        return ValueId::kNone;
      }
      rows[i] = row;
    }
  }
  const auto parts = std::span<const ValueId>(rows).first(ir::rows_of(type));
  const ValueId whole = find_whole(r, transposed, parts);
  return transpose(r, whole != ValueId::kNone ? whole : make(r, Op::kConstruct, transposed, parts));
}

bool are_parts_of(const Reader& r, TypeId type, std::span<const ValueId> parts) {
  const bool is_vector = ir::is_vector(type);
  uint32_t count = 0;
  for (const ValueId part : parts) {
    const TypeId given = r.type_of(part);
    const bool is_run = is_vector && ir::is_vector(given);
    if (count >= r[type].count || (is_run ? ir::component_type(given) : given) != r.module.types.part(type, count)) {
      return false;
    }
    count += is_run ? ir::rows_of(given) : 1;
  }
  return count != 0 && count == r[type].count;
}

ValueId shuffle(Reader& r, Instruction instruction) {
  const std::array sources = {value(r, instruction[2]), value(r, instruction[3])};
  const TypeId type = value_type(r, instruction.type());
  const TypeId first = r.type_of(sources[0]);
  const auto picks = instruction.from(4);
  if (!ir::is_vector(type) || !ir::is_vector(first) || picks.size() != ir::rows_of(type)) return wrong_types(r);
  const uint32_t split = ir::rows_of(first);
  if (std::ranges::all_of(picks, [&](uint32_t pick) { return pick < split; }) &&
      origin_of(r, sources[0]).op != Op::kConstruct && origin_of(r, sources[0]).op != Op::kSwizzle) {
    return swizzle(r, sources[0], picks);
  }
  SmallVector<ValueId, 4> components;
  for (const uint32_t pick : picks) {
    components.push_back(pick == kUndefinedComponent ? zero(r, ir::component_type(type))
                         : pick < split              ? member(r, sources[0], pick)
                                                     : member(r, sources[1], pick - split));
  }
  return construct(r, type, components);
}

// A large composite is changed in a variable, so that the code does not grow with it.
ValueId insert_in_memory(Reader& r, ValueId whole, ValueId part, std::span<const ValueId> path) {
  PlaceId target = add_root(r, add_variable(r, r.type_of(whole), NameId::kNone, whole));
  const PlaceId root = target;
  for (const ValueId index : path) target = add_step(r, target, index);
  store(r, target, part);
  return load(r, root);
}

ValueId insert(Reader& r, ValueId whole, ValueId part, std::span<const uint32_t> path) {
  const TypeId type = r.type_of(whole);
  if (path.empty()) return retype(r, part, type);
  if (path[0] >= r[type].count) return wrong_types(r);
  if (r[type].count > kMostUnrolledElements) {
    SmallVector<ValueId, 8> indices;
    for (const uint32_t index : path) indices.push_back(u32(r, index));
    return insert_in_memory(r, whole, part, indices);
  }
  return from_parts(r, type, false, [&](ValueId index) {
    const ValueId old = element(r, whole, index);
    return known_integer(r, index) == path[0] ? insert(r, old, part, path.subspan(1)) : old;
  });
}

// OpCopyLogical: the types have one structure, and differ in their layouts.
ValueId copy_as(Reader& r, ValueId whole, TypeId type) {
  const TypeId from = r.type_of(whole);
  if (from == type || ir::is_basic(type)) return retype(r, whole, type);
  if (r[from].kind != r[type].kind || r[from].count != r[type].count) return wrong_types(r);
  return from_parts(r, type, takes_loop(r, type), [&](ValueId index) {
    return copy_as(r, element(r, whole, index), r.module.types.part(type, known_integer(r, index).value_or(0)));
  });
}

}  // namespace

ValueId member(Reader& r, ValueId whole, uint32_t index) {
  const TypeId type = r.type_of(whole);
  if (index >= r[type].count) return corrupt(r, "an index is out of the bounds of its composite");
  const Origin origin = origin_of(r, whole);
  if (origin.op == Op::kConstruct && !ir::is_vector(type)) return origin.operands[index];
  if (origin.op == Op::kSwizzle) {
    whole = origin.operands[0];
    index = ir::swizzle_component(origin.detail, index);
  } else if (origin.op == Op::kConstruct) {
    if (origin.operands.size() == 1) return origin.operands[0];
    size_t at = 0;
    while (index >= ir::rows_of(r.type_of(origin.operands[at]))) index -= ir::rows_of(r.type_of(origin.operands[at++]));
    whole = origin.operands[at];
    if (ir::is_scalar(r.type_of(whole))) return whole;
  }
  return make(r, Op::kMember, r.module.types.part(type, index), {&whole, 1}, index);
}

ValueId element(Reader& r, ValueId whole, ValueId index) {
  const ir::Type& type = r[r.type_of(whole)];
  const auto known = known_integer(r, index);
  if (known && *known < type.count) return member(r, whole, *known);
  if (type.count == 0 || type.kind == TypeKind::kStruct || !is_index(r, index)) return wrong_types(r);
  return make(r, Op::kIndex, type.element, std::array{whole, index});
}

ValueId construct(Reader& r, TypeId type, std::span<const ValueId> parts) {
  if (parts.size() == 1 && r.type_of(parts[0]) == type) return parts[0];
  if (!are_parts_of(r, type, parts)) return wrong_types(r);
  ValueId found = find_whole(r, type, parts);
  if (found == ValueId::kNone && ir::is_matrix(type)) found = find_transpose(r, type, parts);
  return found != ValueId::kNone ? found : make(r, Op::kConstruct, type, parts);
}

ValueId leading(Reader& r, ValueId vector, uint32_t count) {
  const TypeId type = r.type_of(vector);
  if (!ir::is_basic(type) || ir::is_matrix(type) || count > ir::rows_of(type)) return wrong_types(r);
  if (count == ir::rows_of(type)) return vector;
  SmallVector<ValueId, 4> components;
  for (uint32_t i = 0; i < count; ++i) components.push_back(member(r, vector, i));
  return construct(r, ir::basic_type(ir::scalar_of(type), count), components);
}

ValueId splat(Reader& r, ValueId scalar, uint32_t count) {
  const TypeId type = r.type_of(scalar);
  if (!ir::is_scalar(type)) return wrong_types(r);
  return count == 1 ? scalar : make(r, Op::kConstruct, ir::basic_type(ir::scalar_of(type), count), {&scalar, 1});
}

ValueId transpose(Reader& r, ValueId matrix) {
  const ValueId original = operand_of(r, matrix, Op::kTranspose);
  return original != ValueId::kNone ? original : apply(r, Op::kTranspose, {matrix});
}

ValueId select(Reader& r, ValueId condition, ValueId if_true, ValueId if_false) {
  const TypeId type = r.type_of(if_true);
  if (ir::is_scalar(type) || ir::is_vector(type)) return apply(r, Op::kSelect, {if_false, if_true, condition});
  if (r.type_of(condition) != TypeId::kBool || r.type_of(if_false) != type) return wrong_types(r);
  const ValueId chosen = add_variable(r, type, NameId::kNone, if_false);
  add(r, Op::kIf, TypeId::kVoid, {condition});
  add(r, Op::kStore, TypeId::kVoid, {chosen, if_true});
  add(r, Op::kEndIf);
  return add_load(r, chosen);
}

ValueId lift_composite_operation(Reader& r, Instruction instruction) {
  const spv::Op op = instruction.op();
  if (op == spv::OpVectorShuffle) return shuffle(r, instruction);
  if (op == spv::OpCompositeConstruct) {
    if (is_empty_struct(r, instruction.type())) return zero(r, value_type(r, instruction.type()));
    SmallVector<ValueId, 16> parts;
    for (const Id part : instruction.from(2)) parts.push_back(value(r, part));
    return construct(r, value_type(r, instruction.type()), parts);
  }
  ValueId first = value(r, instruction[2]);
  switch (op) {
    case spv::OpVectorExtractDynamic: return element(r, first, value(r, instruction[3]));
    case spv::OpVectorInsertDynamic: {
      const ValueId component = value(r, instruction[3]);
      return insert_in_memory(r, first, component, std::array{value(r, instruction[4])});
    }
    case spv::OpCompositeExtract:
      for (const uint32_t index : instruction.from(3)) first = member(r, first, index);
      return first;
    case spv::OpCompositeInsert: return insert(r, value(r, instruction[3]), first, instruction.from(4));
    case spv::OpTranspose: return transpose(r, first);
    case spv::OpCopyLogical: return copy_as(r, first, value_type(r, instruction.type()));
    default: return first;
  }
}

}  // namespace woad::lift
