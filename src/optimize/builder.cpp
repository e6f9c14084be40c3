#include "optimize/builder.hpp"

#include <algorithm>

#include "ir/purity.hpp"
#include "optimize/fold.hpp"

namespace woad::optimize {

ValueId Builder::emit(Op op, TypeId type, std::span<const ValueId> operands, uint32_t detail) {
  const Operation operation = {op, type, operands, detail};
  switch (ir::purity_of(op)) {
    case ir::Purity::kComputed: return compute(operation);
    case ir::Purity::kRepeatable: return share(operation, range_of_type(type));
    case ir::Purity::kDroppable: break;
    case ir::Purity::kEffect:
      for (const ValueId operand : operands) note_read(operand);
      note_any_write();
  }
  return append(operation);
}

ValueId Builder::append_equal(const Operation& operation, ValueId original) {
  const ValueId value = append(operation, has_range(operation.type) ? range(original) : kAnyNumber);
  facts_.inherit(original);
  return value;
}

ValueId Builder::share(const Operation& operation, Interval range) {
  if (is_text() && !has_range(operation.type) && !ir::is_pointer(operation.type)) return append(operation, range);
  uint32_t& index = numbering_.find(operation);
  if (index != kNoIndex && is_available(index)) return ir::make_value(ir::ValueKind::kInst, index);
  index = next_index();
  return append(operation, range);
}

// Gives kNone where WGSL would make a const-expression an error, and so leaves that to run time.
ValueId Builder::evaluate(const Operation& operation) {
  SmallVector<ir::ConstId, 16> known;
  for (const ValueId operand : operation.operands) known.push_back(ir::as_constant(operand));
  const ir::ConstId result = evaluator_.evaluate({operation.op, operation.type, operation.detail, known});
  return result != ir::ConstId::kNone ? ir::make_value(result) : ValueId::kNone;
}

ValueId Builder::compute(const Operation& operation) {
  const auto& [op, type, operands, detail] = operation;
  ValueId result = ValueId::kNone;
  if (op != Op::kInsert && std::ranges::all_of(operands, [](ValueId operand) { return ir::is_constant(operand); })) {
    result = evaluate(operation);
  }
  if (result == ValueId::kNone && Folder::has_shape_rules(op)) result = Folder(*this, operation).by_shape();
  return result != ValueId::kNone ? result : compute_as_it_is(operation);
}

ValueId Builder::compute_as_it_is(const Operation& operation) {
  if (!has_range(operation.type) || !has_range(type_of(operation.operands[0]))) {
    return share(operation, range_of_type(operation.type));
  }
  std::array<Interval, 4> storage;
  const std::span ranges(storage.data(), operation.operands.size());
  for (size_t i = 0; i < ranges.size(); ++i) ranges[i] = range(operation.operands[i]);
  const Interval results = result_range(operation.op, operation.type, ranges);
  if (results.is_single()) return number(operation.type, static_cast<double>(results.low));
  if (const ValueId same = Folder(*this, operation).by_range(ranges); same != ValueId::kNone) return same;

  const uint32_t fresh = next_index();
  const ValueId value = share(operation, results);
  // More may be known of the operands here than where a shared value was made.
  if (ir::index_of(value) != fresh) return assume(value, results);
  facts_.apply_limits(value, ranges);
  return value;
}

ValueId Builder::bitcast(ValueId value, Scalar scalar) {
  const TypeId type = type_of(value);
  if (ir::scalar_of(type) == scalar) return value;
  // Most indices are this, which the evaluator would take long over.
  if (type == TypeId::kI32 && scalar == Scalar::kU32 && ir::is_constant(value)) {
    return u32(static_cast<uint32_t>(integer(value)));
  }
  return emit(Op::kBitcast, ir::with_scalar(type, scalar), {value});
}

// Targets convert only between numbers.
ValueId Builder::convert(ValueId value, Scalar scalar) {
  const TypeId from = type_of(value);
  const TypeId to = ir::with_scalar(from, scalar);
  if (from == to) return value;
  if (scalar == Scalar::kBool) return compare(Op::kNotEqual, value, 0);
  if (ir::scalar_of(from) == Scalar::kBool) return select(value, number(to, 1), number(to, 0));
  return emit(has_range(from) && has_range(to) ? Op::kBitcast : Op::kConvert, to, {value});
}

ValueId Builder::select(ValueId condition, ValueId if_true, ValueId if_false) {
  const TypeId type = type_of(if_true);
  return emit(Op::kSelect, type, {if_false, if_true, is_text() ? condition : widen(condition, type)});
}

ValueId Builder::below(ValueId index, ValueId count) {
  if (ir::is_constant(index)) index = as_unsigned(index);
  if (facts_.is_below(index, count)) return index;
  const ValueId bits = as_unsigned(index);
  if (bits != index && facts_.is_below(bits, count)) return bits;
  return binary(Op::kMin, bits, binary(Op::kSubtract, count, 1));
}

ValueId Builder::below(ValueId index, uint32_t count) {
  if (ir::is_constant(index)) return u32(std::min(static_cast<uint32_t>(integer(index)), count - 1));
  if (Interval{0, count - 1}.contains(range(index))) return index;
  return binary(Op::kMin, as_unsigned(index), u32(count - 1));
}

ValueId Builder::member(ValueId whole, uint32_t index) {
  return emit(Op::kMember, out.types.part(type_of(whole), index), {whole}, index);
}

ValueId Builder::with_member(ValueId whole, uint32_t index, ValueId part) {
  return emit(Op::kInsert, type_of(whole), {whole, part}, index);
}

ValueId Builder::component(ValueId whole, ValueId index) {
  if (ir::is_constant(index)) return member(whole, static_cast<uint32_t>(integer(index)));
  return emit(Op::kIndex, (*this)[type_of(whole)].element, {whole, index});
}

ValueId Builder::swizzle(ValueId vector, std::initializer_list<uint32_t> components) {
  uint32_t detail = 0;
  uint32_t count = 0;
  for (const uint32_t component : components) detail |= component << (2 * count++);
  return emit(Op::kSwizzle, ir::basic_type(ir::scalar_of(type_of(vector)), count), {vector}, detail);
}

ValueId Builder::widen(ValueId value, TypeId like) {
  const TypeId type = type_of(value);
  if (!ir::is_scalar(type) || !ir::is_vector(like)) return value;
  return emit(Op::kConstruct, ir::with_scalar(like, ir::scalar_of(type)), {value});
}

void Builder::name(ValueId value, NameId name) {
  if (style_ != Style::kNamed || name == NameId::kNone || !ir::is_inst(value)) return;
  const bool has_own_name = out.code[value].op == Op::kParameter || out.code[value].op == Op::kOpen;
  if (has_own_name || note(value).block != block_) return;
  if (std::exchange(note(value).is_named, true)) return;
  append({Op::kLet, out.code[value].type, {&value, 1}, raw(name)});
}

ValueId Builder::number(TypeId type, double value) {
  const TypeId component = ir::component_type(type);
  const ir::ConstId scalar = ir::is_float(ir::scalar_of(type))
                                 ? out.constants.floating(component, value)
                                 : out.constants.integer(component, static_cast<int64_t>(value));
  return ir::make_value(type == component ? scalar : out.constants.splat(type, scalar));
}

}  // namespace woad::optimize
