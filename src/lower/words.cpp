// Some variables cannot be declared with their WGSL type, and become arrays of words:
// - a buffer, which is viewed as many types;
// - a uniform whose layout is too tight for plain Vulkan;
// - immediate data with f16, which would need a feature of its own, or with the depth range after it;
// - an array of `vec3` that a subgroup matrix may lie in, since drivers do not agree on its padding.
#include "lower/words.hpp"

#include <algorithm>

#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

constexpr TypeId kUniformWords = ir::basic_type(Scalar::kU32, 4);
constexpr TypeId kHalves = ir::basic_type(Scalar::kF16, 2);

TypeId word_array(Lowerer& l, const Place& place) { return ir::store_type(l.type_of(place.root)); }
bool has_half_words(Lowerer& l, const Place& place) { return l[word_array(l, place)].element == TypeId::kF16; }

// The buffer that the place is in; null for a uniform or immediate data that has a type of its own.
const ir::Type* buffer_of(Lowerer& l, const Place& place) {
  if (ir::space_of(place.type) == Space::kImmediate) return nullptr;
  const ir::Type& type = l[ir::store_type(l.global_views[ir::as_global(place.root)].type)];
  return type.kind == TypeKind::kBuffer ? &type : nullptr;
}

// A view may be larger than a buffer whose size the function does not know, so each word of a buffer is confined.
ValueId confine(Lowerer& l, const Place& place, ValueId index) {
  if (buffer_of(l, place) == nullptr || !l.target.robustness) return index;
  // A uniform's array counts vectors of words.
  if (l[word_array(l, place)].element == kUniformWords) return l.below(index, (buffer_of(l, place)->size + 3) / 4);
  return l.below(index, array_length(l, l.add_place({place.root, l.type_of(place.root)})));
}

ValueId word_pointer(Lowerer& l, const Place& place, ValueId byte) {
  const bool is_half = has_half_words(l, place);
  const ValueId index = confine(l, place, l.binary(Op::kShiftRight, byte, is_half ? 1 : 2));
  const TypeId array = word_array(l, place);
  const TypeId pointer = ir::with_store_type(l.type_of(place.root), is_half ? TypeId::kF16 : TypeId::kU32);
  if (l[array].element != kUniformWords) return l.emit(Op::kAccess, pointer, {place.root, index});
  return l.emit(Op::kAccess, pointer, {place.root, l.binary(Op::kShiftRight, index, 2), l.binary(Op::kAnd, index, 3)});
}

ValueId load_scalar(Lowerer& l, const Place& place, TypeId type, uint32_t offset) {
  const ValueId byte = byte_offset(l, place, offset);
  const ValueId word = l.load(word_pointer(l, place, byte));
  if (has_half_words(l, place)) {
    if (type == TypeId::kF16) return word;
    const ValueId high = l.load(word_pointer(l, place, byte_offset(l, place, offset + 2)));
    return l.emit(Op::kBitcast, type, {l.emit(Op::kConstruct, kHalves, {word, high})});
  }
  if (type != TypeId::kF16) return l.bitcast(word, ir::scalar_of(type));
  const ValueId halves = l.emit(Op::kBitcast, kHalves, {word});
  return l.component(halves, l.binary(Op::kAnd, l.binary(Op::kShiftRight, byte, 1), 1));
}

void store_scalar(Lowerer& l, const Place& place, ValueId value, uint32_t offset) {
  const auto store_word = [&](uint32_t more, ValueId word) {
    l.store(word_pointer(l, place, byte_offset(l, place, offset + more)), word);
  };
  if (!has_half_words(l, place)) return store_word(0, l.as_unsigned(value));
  if (l.type_of(value) == TypeId::kF16) return store_word(0, value);
  const ValueId halves = l.emit(Op::kBitcast, kHalves, {value});
  store_word(0, l.member(halves, 0));
  store_word(2, l.member(halves, 1));
}

// The length of the array in a runtime-sized type.
ValueId elements_in(Lowerer& l, TypeId type, ValueId bytes) {
  const ir::RuntimeArrayLayout layout = ir::runtime_array_layout(l.out.types, type);
  return l.binary(Op::kDivide, l.binary(Op::kSubtract, bytes, layout.offset), layout.stride);
}

}  // namespace

TypeId word_for(const ir::Types& types, TypeId pointer, uint32_t effects, const Target& target) {
  const ir::Type& type = types[ir::store_type(pointer)];
  const Space space = ir::space_of(pointer);
  const bool may_hold_matrices =
      (effects & ir::kUsesSubgroupMatrices) != 0 && (space == Space::kStorage || space == Space::kWorkgroup);
  const bool has_unsure_padding = may_hold_matrices && (effects & ir::kMovesMatricesByVec3) != 0 &&
                                  type.has(ir::kHasVec3Array) && !type.has(ir::kHasAtomic | ir::kHasBool);
  const bool needs_words = type.kind == TypeKind::kBuffer || has_unsure_padding ||
                           (ir::is_host_visible(space) && target.needs_words(type, space));
  if (!needs_words) return TypeId::kVoid;
  if (space == Space::kImmediate) return target.immediate_word;
  // To store an f16 into a wider word would race with a store to its neighbour. Wider values then move as
  // pairs of f16, with no arithmetic on them; 16-bit integers would need a feature that the shader did not ask for.
  // A matrix must be able to start at any f16.
  const bool has_f16 = type.has(ir::kHasF16) || (effects & ir::kViewsF16) != 0 || type.size % 4 != 0;
  const bool needs_halves = has_f16 && (ir::access_of(pointer) == ir::Access::kReadWrite || may_hold_matrices);
  return space == Space::kUniform ? kUniformWords : needs_halves ? TypeId::kF16 : TypeId::kU32;
}

TypeId words_for_size(Lowerer& l, TypeId word, uint32_t bytes) {
  const uint32_t word_size = l[word].size;
  return l.out.types.array(word,
                           ir::Extent::fixed(std::min((bytes - 1) / word_size + 1, limits::kTypeBytes / word_size)));
}

TypeId word_array_for(Lowerer& l, TypeId pointer) {
  const ir::Type type = l[ir::store_type(pointer)];
  const TypeId word = word_for(l.out.types, pointer, l.pipeline.effects, l.target);
  if (word == TypeId::kVoid) return word;
  if (type.has(ir::kRuntimeSized)) return l.out.types.array(word, ir::Extent::runtime());
  return words_for_size(l, word, type.size);
}

ValueId byte_offset(Lowerer& l, const Place& place, uint32_t more) {
  const uint32_t fixed = place.fixed_offset + more;
  if (place.offset == ValueId::kNone) return l.u32(fixed);
  return fixed == 0 ? place.offset : l.binary(Op::kAdd, place.offset, fixed);
}

ValueId length_in_words(Lowerer& l, const Place& place) {
  if (place.length != ValueId::kNone) return place.length;
  const ValueId words = l.emit(Op::kArrayLength, TypeId::kU32, {place.root});
  const ValueId bytes = l.binary(Op::kMultiply, words, has_half_words(l, place) ? 2 : 4);
  if (buffer_of(l, place) != nullptr) return bytes;
  return elements_in(l, ir::store_type(l.global_views[ir::as_global(place.root)].type), bytes);
}

ValueId load_words(Lowerer& l, PlaceId id) {
  Place place = l[id];
  const TypeId type = ir::store_type(place.type);
  if (ir::space_of(place.type) == Space::kImmediate && place.offset != ValueId::kNone) {
    // Vulkan allows only dynamically uniform indices into an array of push constants.
    const ValueId words = load_place(l, l.add_place({place.root, l.type_of(place.root)}));
    place.root = l.variable(l.type_of(words), words);
  }
  if (ir::is_scalar(type)) return load_scalar(l, place, type, 0);
  if (l[type].align == 16 && l[word_array(l, place)].element == kUniformWords && buffer_of(l, place) == nullptr) {
    const ValueId index = l.binary(Op::kShiftRight, byte_offset(l, place, 0), 4);
    const ValueId words =
        l.load(l.emit(Op::kAccess, ir::with_store_type(place.type, kUniformWords), {place.root, index}));
    return l.bitcast(ir::rows_of(type) == 3 ? l.swizzle(words, {0, 1, 2}) : words, ir::scalar_of(type));
  }
  const TypeId component = ir::component_type(type);
  std::array<ValueId, 4> components{};
  for (uint32_t i = 0; i < ir::rows_of(type); ++i) {
    components[i] = load_scalar(l, place, component, i * l[component].size);
  }
  return l.emit(Op::kConstruct, type, std::span(components.data(), ir::rows_of(type)));
}

void store_words(Lowerer& l, PlaceId id, ValueId value) {
  const Place place = l[id];
  const TypeId type = ir::store_type(place.type);
  for (uint32_t i = 0; i < ir::rows_of(type); ++i) {
    store_scalar(l, place, ir::is_scalar(type) ? value : l.member(value, i), i * l[ir::component_type(type)].size);
  }
}

ValueId buffer_length(Lowerer& l, PlaceId buffer) {
  const Place place = l[buffer];
  const ir::Type& type = l[ir::store_type(place.type)];
  return type.has(ir::kRuntimeSized) ? length_in_words(l, place) : array_length(l, buffer);
}

// WGSL "Buffer View Built-in Functions". A view that does not fit starts at 0, and has the least size.
PlaceId view_buffer(Lowerer& l, PlaceId buffer, const ir::Inst& inst, ValueId offset, ValueId size) {
  const TypeId type = ir::store_type(inst.type);
  const bool is_runtime_sized = l[type].has(ir::kRuntimeSized);
  Place view = {.root = l[buffer].root, .type = inst.type, .is_in_words = true};
  view.offset = l.binary(Op::kAnd, l.as_unsigned(offset), ~(inst.detail - 1));
  if (!is_runtime_sized && !l.target.robustness) return l.add_place(view);

  const ValueId total = buffer_length(l, buffer);
  const ValueId room = l.binary(Op::kSubtract, total, l.binary(Op::kMin, view.offset, total));
  size = size == ValueId::kNone ? room : l.as_unsigned(size);
  if (l.target.robustness) {
    const ValueId least = l.u32(static_cast<uint32_t>(ir::min_type_size(l.out.types, type)));
    ValueId fits = l.compare(Op::kGreaterEqual, size, least);
    if (size != room) fits = l.binary(Op::kAnd, fits, l.compare(Op::kLessEqual, size, room));
    view.offset = l.select(fits, view.offset, l.u32(0));
    if (is_runtime_sized) size = l.select(fits, size, least);
  }
  if (is_runtime_sized) view.length = elements_in(l, type, size);
  return l.add_place(view);
}

}  // namespace woad::lower
