// Operators and numeric functions, where WGSL defines what targets leave undefined, or has forms that they lack.
#include <algorithm>

#include "base/half.hpp"
#include "ir/builtins.hpp"
#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

// `x / 0` and `INT_MIN / -1` are `x`, and their remainders 0, as with a divisor of 1.
ValueId safe_divisor(Lowerer& l, ValueId dividend, ValueId divisor) {
  if (l.range(divisor).low > 0) return divisor;
  const TypeId type = l.type_of(divisor);
  if (ir::scalar_of(type) == Scalar::kU32) return l.binary(Op::kMax, divisor, 1);
  const ValueId is_lowest = l.compare(Op::kEqual, dividend, INT32_MIN);
  const ValueId overflows = l.binary(Op::kAnd, is_lowest, l.compare(Op::kEqual, divisor, -1));
  const ValueId is_undefined = l.binary(Op::kOr, overflows, l.compare(Op::kEqual, divisor, 0));
  const ValueId safe = l.select(is_undefined, l.number(type, 1), divisor);
  return l.range(divisor).low == 0 ? l.assume(safe, {1, INT32_MAX}) : safe;
}

ValueId divide_integers(Lowerer& l, Op op, TypeId type, ValueId dividend, ValueId divisor) {
  divisor = safe_divisor(l, dividend, divisor);
  const std::array ranges = {l.range(dividend), l.range(divisor)};
  if (op == Op::kDivide || l.target.has_signed_remainder || (ranges[0].low >= 0 && ranges[1].low >= 0)) {
    return l.emit(op, type, {dividend, divisor});
  }
  // Vulkan leaves a remainder of negative operands undefined.
  const ValueId multiple = l.binary(Op::kMultiply, l.emit(Op::kDivide, type, {dividend, divisor}), divisor);
  return l.assume(l.binary(Op::kSubtract, dividend, multiple), optimize::result_range(op, type, ranges));
}

ValueId by_column(Lowerer& l, Op op, TypeId type, std::span<const ValueId> operands) {
  std::array<ValueId, 4> columns{};
  for (uint32_t i = 0; i < ir::columns_of(type); ++i) {
    std::array<ValueId, 2> parts{};
    for (size_t k = 0; k < operands.size(); ++k) parts[k] = l.member(operands[k], i);
    columns[i] = l.emit(op, l[type].element, std::span(parts.data(), operands.size()));
  }
  return l.emit(Op::kConstruct, type, std::span(columns.data(), ir::columns_of(type)));
}

bool cannot_wrap(Op op, optimize::Interval a, optimize::Interval b) {
  if (op == Op::kSubtract) b = {-b.high, -b.low};
  const optimize::Interval results =
      op == Op::kMultiply ? product(a, b) : optimize::Interval{a.low + b.low, a.high + b.high};
  return optimize::range_of_type(TypeId::kI32).contains(results);
}

ValueId lower_arithmetic(Lowerer& l, Op op, TypeId type, ValueId a, ValueId b) {
  const bool is_float = ir::is_float(ir::scalar_of(type));
  if (op == Op::kMultiply && is_float) return l.emit(op, type, {a, b});
  if (ir::is_matrix(type)) return by_column(l, op, type, std::array{a, b});
  if (ir::is_vector(type) && !(is_float && l.is_text() && op != Op::kRemainder)) {
    a = l.widen(a, type);
    b = l.widen(b, type);
  }
  const bool divides = op == Op::kDivide || op == Op::kRemainder;
  if (divides && !is_float) return divide_integers(l, op, type, a, b);
  const bool marks = l.is_text() && ir::scalar_of(type) == Scalar::kI32 && cannot_wrap(op, l.range(a), l.range(b));
  return l.emit(op, type, {a, b}, marks ? ir::kCannotWrap : 0);
}

ValueId lower_conversion(Lowerer& l, TypeId type, ValueId value) {
  if (ir::is_matrix(type)) return by_column(l, Op::kConvert, type, {&value, 1});
  const Scalar from = ir::scalar_of(l.type_of(value));
  const Scalar to = ir::scalar_of(type);
  return ir::is_float(from) && ir::is_integer(to) ? float_to_integer(l, value, to) : l.convert(value, to);
}

ValueId saturate(Lowerer& l, TypeId type, ValueId value) {
  return l.emit(Op::kClamp, type, {value, l.number(type, 0), l.number(type, 1)});
}

// WGSL allows the edges in either order.
ValueId smoothstep(Lowerer& l, TypeId type, ValueId low, ValueId high, ValueId x) {
  const ValueId rise = l.binary(Op::kSubtract, x, low);
  const ValueId t = saturate(l, type, l.binary(Op::kDivide, rise, l.binary(Op::kSubtract, high, low)));
  const ValueId slope = l.binary(Op::kSubtract, l.number(type, 3), l.binary(Op::kMultiply, t, 2));
  return l.binary(Op::kMultiply, l.binary(Op::kMultiply, t, t), slope);
}

bool are_ordered(Lowerer& l, Op comparison, ValueId low, ValueId high) {
  if (!ir::is_constant(low) || !ir::is_constant(high)) return false;
  return l.truth(l.compare(comparison, low, high)) == true;
}

}  // namespace

// A target's clamp is undefined when `low > high`.
ValueId clamp(Lowerer& l, ValueId value, ValueId low, ValueId high) {
  if (are_ordered(l, Op::kLessEqual, low, high)) return l.emit(Op::kClamp, l.type_of(value), {value, low, high});
  return l.binary(Op::kMin, l.binary(Op::kMax, value, low), high);
}

// WGSL "Floating Point Conversion": the bounds are the extreme integers that both types can hold.
ValueId float_to_integer(Lowerer& l, ValueId value, Scalar scalar) {
  const TypeId type = l.type_of(value);
  const bool is_half = ir::scalar_of(type) == Scalar::kF16;
  const bool is_signed = scalar == Scalar::kI32;
  const double highest = is_half ? kMaxF16 : is_signed ? 2147483520.0 : 4294967040.0;
  const double lowest = !is_signed ? 0 : is_half ? -kMaxF16 : INT32_MIN;
  return l.convert(l.emit(Op::kClamp, type, {value, l.number(type, lowest), l.number(type, highest)}), scalar);
}

ValueId lower_operation(Lowerer& l, const ir::Inst& inst, std::span<ValueId> operands) {
  const TypeId type = inst.type;
  switch (inst.op) {
    case Op::kAdd:
    case Op::kSubtract:
    case Op::kMultiply:
    case Op::kDivide:
    case Op::kRemainder: return lower_arithmetic(l, inst.op, type, operands[0], operands[1]);
    case Op::kShiftLeft:
    case Op::kShiftRight: operands[1] = l.binary(Op::kAnd, operands[1], 31); break;
    case Op::kConvert: return lower_conversion(l, type, operands[0]);
    case Op::kClamp: return clamp(l, operands[0], operands[1], operands[2]);
    case Op::kSaturate: return saturate(l, type, operands[0]);
    case Op::kSmoothstep:
      if (are_ordered(l, Op::kLess, operands[0], operands[1])) break;
      return smoothstep(l, type, operands[0], operands[1], operands[2]);
    case Op::kSelect:
      if (l.is_text()) break;
      [[fallthrough]];
    case Op::kMix: operands[2] = l.widen(operands[2], type); break;
    case Op::kAbs:
      if (ir::scalar_of(type) == Scalar::kU32) return operands[0];
      break;
    case Op::kAll:
    case Op::kAny:
      if (ir::is_scalar(l.type_of(operands[0]))) return operands[0];
      break;
    case Op::kQuadBroadcast: operands[1] = l.as_unsigned(operands[1]); break;
    default:
      if (ir::info(inst.op).has(ir::kReadsLane)) return lower_lane_read(l, inst, operands[0], operands[1]);
      if (const auto result = lower_bit_function(l, inst, operands)) return *result;
  }
  return l.emit(inst.op, type, operands);
}

}  // namespace woad::lower
