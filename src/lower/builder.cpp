#include "lower/builder.hpp"

#include <algorithm>
#include <utility>

#include "ir/builtins.hpp"

namespace woad::lower {

ValueId Builder::compute(Op op, TypeId type, std::initializer_list<ValueId> operands, uint32_t detail) {
  if (std::all_of(operands.begin(), operands.end(), ir::is_constant)) {
    std::array<ir::ConstId, ir::kMostOverloadParameters> known{};
    std::transform(operands.begin(), operands.end(), known.begin(), ir::as_constant);
    const ir::ConstId result = evaluator_.evaluate({op, type, detail, {known.data(), operands.size()}});
    if (result != ir::ConstId::kNone) return ir::make_value(result);
  }
  return emit(op, type, operands, detail);
}

ValueId Builder::bitcast(ValueId value, Scalar scalar) {
  const TypeId type = type_of(value);
  return ir::scalar_of(type) == scalar ? value : compute(Op::kBitcast, ir::with_scalar(type, scalar), {value});
}

// Targets convert only between numbers.
ValueId Builder::convert(ValueId value, Scalar scalar) {
  const TypeId from = type_of(value);
  const TypeId to = ir::with_scalar(from, scalar);
  if (from == to) return value;
  if (scalar == Scalar::kBool) return compare(Op::kNotEqual, value, 0);
  if (ir::scalar_of(from) == Scalar::kBool) return select(value, number(to, 1), number(to, 0));
  return compute(Op::kConvert, to, {value});
}

ValueId Builder::select(ValueId condition, ValueId if_true, ValueId if_false) {
  const TypeId type = type_of(if_true);
  return compute(Op::kSelect, type, {if_false, if_true, widen(condition, type)});
}

ValueId Builder::below(ValueId index, ValueId count) {
  const ValueId last = binary(Op::kSubtract, count, 1);
  return binary(Op::kMin, as_unsigned(index), last);
}

ValueId Builder::member(ValueId whole, uint32_t index) {
  return compute(Op::kMember, out.types.part(type_of(whole), index), {whole}, index);
}

ValueId Builder::component(ValueId whole, ValueId index) {
  if (ir::is_constant(index)) return member(whole, static_cast<uint32_t>(integer(index)));
  return emit(Op::kIndex, ir::component_type(type_of(whole)), {whole, index});
}

ValueId Builder::swizzle(ValueId vector, std::initializer_list<uint32_t> components) {
  uint32_t detail = 0;
  uint32_t count = 0;
  for (const uint32_t component : components) detail |= component << (2 * count++);
  return compute(Op::kSwizzle, ir::basic_type(ir::scalar_of(type_of(vector)), count), {vector}, detail);
}

ValueId Builder::widen(ValueId value, TypeId like) {
  const TypeId type = type_of(value);
  if (!ir::is_scalar(type) || !ir::is_vector(like)) return value;
  return compute(Op::kConstruct, ir::with_scalar(like, ir::scalar_of(type)), {value});
}

ValueId Builder::number(TypeId type, double value) {
  const TypeId component = ir::component_type(type);
  const ir::ConstId scalar = ir::is_float(ir::scalar_of(type))
                                 ? out.constants.floating(component, value)
                                 : out.constants.integer(component, static_cast<int64_t>(value));
  return ir::make_value(type == component ? scalar : out.constants.splat(type, scalar));
}

ValueId Builder::variable(TypeId type, ValueId initial, NameId name) {
  const TypeId pointer = ir::pointer_type(Space::kFunction, type, ir::Access::kReadWrite);
  return emit(Op::kVar, pointer, std::span(&initial, initial == ValueId::kNone ? 0 : 1), raw(name));
}

void Builder::open(Op op) {
  Frame frame = frames_.empty() ? Frame{} : Frame{frames_.back().break_frame, frames_.back().loop_frame};
  if (op != Op::kIf) frame.break_frame = size32(frames_);
  if (op == Op::kLoop) frame.loop_frame = size32(frames_);
  frame.reaches_end = op == Op::kIf;  // Until an Else shows that there is no way around the arms.
  is_reachable_ = op != Op::kSwitch;
  frames_.push_back(frame);
}

void Builder::track(Op op) {
  switch (op) {
    case Op::kIf:
    case Op::kSwitch:
    case Op::kLoop: open(op); break;
    case Op::kElse: frames_.back().reaches_end = std::exchange(is_reachable_, true); break;
    case Op::kCase: frames_.back().reaches_end |= std::exchange(is_reachable_, true); break;
    case Op::kWhile:
    case Op::kBreakIf: frames_.back().reaches_end = true; break;
    case Op::kContinuing: is_reachable_ |= frames_.back().reaches_continuing; break;
    case Op::kEndLoop: is_reachable_ = false; [[fallthrough]];
    case Op::kEndIf:
    case Op::kEndSwitch:
      is_reachable_ |= frames_.back().reaches_end;
      frames_.pop_back();
      break;
    default:
      if (op == Op::kBreak) frames_[frames_.back().break_frame].reaches_end = true;
      if (op == Op::kContinue) frames_[frames_.back().loop_frame].reaches_continuing = true;
      is_reachable_ = false;
  }
}

ValueId Builder::control(Op op, std::span<const ValueId> operands, TypeId type, uint32_t detail) {
  track(op);
  ++block_;
  return emit(op, type, operands, detail);
}

}  // namespace woad::lower
