// Indices are kept in bounds, and an array or matrix with a runtime index is put in memory, where it can have one.
#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

// A constant is clamped even for a trusted shader, because a target may refuse one that is out of bounds.
ValueId clamp_index(Lowerer& l, ValueId index, uint32_t count) {
  return l.target.robustness || ir::is_constant(index) ? l.below(index, count) : index;
}

PlaceId index_place(Lowerer& l, PlaceId whole, ValueId index) {
  const ir::Type& type = l[l.type_at(whole)];
  if (type.has(ir::kHasSubgroupMatrix)) unroll_loops_behind(l, index);
  if (type.has_creation_fixed_size()) return element_place(l, whole, clamp_index(l, index, type.count));
  // A device guards only the end of a whole binding, and leaves the result of an atomic beyond it undefined.
  const bool needs_guard =
      l.target.guards_buffers || l[whole].is_in_words || type.has(ir::kHasAtomic | ir::kOverrideSized);
  // WebGPU binds a buffer only if it holds one element at least.
  if (l.target.robustness && needs_guard) {
    index = l.below(index, array_length(l, whole));
  } else if (ir::is_constant(index)) {
    index = clamp_index(l, index, INT32_MAX);
  }
  return element_place(l, whole, index);
}

// A part of a spilled value is loaded at once if it is small, and else only if it is needed whole.
Lowered part_of_spilled(Lowerer& l, PlaceId part) {
  const TypeId type = l.type_at(part);
  return ir::is_basic(type) && !ir::is_matrix(type) ? Lowered{load_place(l, part)} : Lowered{.place = part};
}

PlaceId spilled_place(Lowerer& l, ValueId operand) {
  return ir::is_inst(operand) ? l.lowered_form(operand).place : PlaceId::kNone;
}

// All uses of a constant share one variable.
PlaceId constant_place(Lowerer& l, ValueId constant) {
  return root_place(l, l.constant_tables.memoize(raw(constant), [&] { return add_private(l, "table", constant); }));
}

}  // namespace

void spill(Lowerer& l, Lowered& lowered) {
  if (lowered.place != PlaceId::kNone || !ir::is_inst(lowered.value)) return;
  lowered.place = root_place(l, l.variable(l.type_of(lowered.value), lowered.value));
}

// An array or matrix that has not been spilled is a constant, or is made of open overrides.
Lowered index_value(Lowerer& l, ValueId whole, ValueId index) {
  const TypeId type = l.type_of(whole);
  if (ir::is_pointer(type)) return {.place = index_place(l, root_place(l, whole), index)};  // A binding array.
  if (ir::is_constant(index) || ir::is_vector(type) || l.is_text()) {
    return {l.component(whole, clamp_index(l, index, l[type].count))};
  }
  const PlaceId place = ir::is_constant(whole) ? constant_place(l, whole) : root_place(l, l.variable(type, whole));
  return part_of_spilled(l, index_place(l, place, index));
}

Lowered lower_index(Lowerer& l, const ir::Inst& inst) {
  const auto operands = l.source.code.operands(inst);
  const ValueId index = l.value(operands[1]);
  if (ir::is_pointer(inst.type)) return {.place = index_place(l, l.place(operands[0]), index)};
  if (const PlaceId whole = spilled_place(l, operands[0]); whole != PlaceId::kNone) {
    return part_of_spilled(l, index_place(l, whole, index));
  }
  return index_value(l, l.value(operands[0]), index);
}

Lowered lower_member(Lowerer& l, const ir::Inst& inst) {
  const ValueId whole = l.source.code.operands(inst)[0];
  if (ir::is_pointer(inst.type)) return {.place = part_place(l, l.place(whole), inst.detail)};
  if (const PlaceId place = spilled_place(l, whole); place != PlaceId::kNone) {
    return part_of_spilled(l, part_place(l, place, inst.detail));
  }
  return {l.emit(Op::kMember, inst.type, {l.value(whole)}, inst.detail)};
}

}  // namespace woad::lower
