// Indices are kept in bounds, and an array or matrix with a runtime index is put in memory, where it can have one.
#include <algorithm>

#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

// A constant is clamped even for a trusted shader, because a target may refuse one that is out of bounds.
ValueId clamp_index(Lowerer& l, ValueId index, uint32_t count) {
  if (ir::is_constant(index)) return l.u32(std::min(static_cast<uint32_t>(l.integer(index)), count - 1));
  return l.target.robustness ? l.emit(Op::kMin, TypeId::kU32, {l.as_unsigned(index), l.u32(count - 1)}) : index;
}

PlaceId index_place(Lowerer& l, PlaceId whole, ValueId index) {
  const ir::Type& type = l[l.type_at(whole)];
  if (!type.has(ir::kRuntimeSized)) return element_place(l, whole, clamp_index(l, index, type.count));
  // WebGPU binds a buffer only if it holds one element at least.
  if (l.target.robustness && !(ir::is_constant(index) && l.integer(index) == 0)) {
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
  return ir::kind_of(operand) == ir::ValueKind::kInst ? l.lowered_form(operand).place : PlaceId::kNone;
}

// All uses of a constant share one variable.
PlaceId constant_place(Lowerer& l, ValueId constant) {
  return root_place(l, l.constant_tables.memoize(raw(constant), [&] { return add_private(l, "table", constant); }));
}

}  // namespace

// A value is spilled where it is defined, and not at an index, which may be in a loop.
void mark_spills(Lowerer& l) {
  const auto body = l.source.body(*l.source_function);
  for (size_t i = body.size(); i-- > 0;) {
    const ir::Inst& inst = body[i];
    if ((inst.op != Op::kIndex && inst.op != Op::kMember && inst.op != Op::kLet) || ir::is_pointer(inst.type)) continue;
    const auto operands = l.source.code.operands(inst);
    if (ir::kind_of(operands[0]) != ir::ValueKind::kInst) continue;
    const bool has_runtime_index =
        inst.op == Op::kIndex && ir::is_runtime(operands[1]) && !ir::is_vector(l.source.type_of(operands[0]));
    if (has_runtime_index || (l.marks[i] & kNeedsSpill) != 0) {
      l.marks[ir::index_of(operands[0]) - l.source_function->body.first] |= kNeedsSpill;
    }
  }
}

void spill(Lowerer& l, Lowered& lowered) {
  if (lowered.place != PlaceId::kNone || ir::is_constant(lowered.value)) return;
  lowered.place = root_place(l, l.variable(l.type_of(lowered.value), lowered.value));
}

Lowered lower_index(Lowerer& l, const ir::Inst& inst) {
  const auto operands = l.source.code.operands(inst);
  const ValueId index = l.value(operands[1]);
  if (ir::is_pointer(inst.type)) return {.place = index_place(l, l.place(operands[0]), index)};
  if (const PlaceId whole = spilled_place(l, operands[0]); whole != PlaceId::kNone) {
    return part_of_spilled(l, index_place(l, whole, index));
  }
  const ValueId whole = l.value(operands[0]);
  const TypeId type = l.type_of(whole);
  if (ir::is_constant(index) || ir::is_vector(type)) return {l.component(whole, clamp_index(l, index, l[type].count))};
  return part_of_spilled(l, index_place(l, constant_place(l, whole), index));
}

Lowered lower_member(Lowerer& l, const ir::Inst& inst) {
  const ValueId whole = l.source.code.operands(inst)[0];
  if (ir::is_pointer(inst.type)) return {.place = part_place(l, l.place(whole), inst.detail)};
  if (const PlaceId place = spilled_place(l, whole); place != PlaceId::kNone) {
    return part_of_spilled(l, part_place(l, place, inst.detail));
  }
  return {l.compute(Op::kMember, inst.type, {l.value(whole)}, inst.detail)};
}

}  // namespace woad::lower
