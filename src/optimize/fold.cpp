#include "optimize/fold.hpp"

namespace woad::optimize {
namespace {

constexpr uint32_t kMostMemberSteps = 16;
constexpr uint32_t kMostRebuiltParts = 32;

// Whether `value & mask` is `value`.
bool is_within_mask(Interval value, Interval mask) {
  return mask.is_single() && std::has_single_bit(static_cast<uint64_t>(mask.low + 1)) &&
         Interval{0, mask.low}.contains(value);
}

}  // namespace

ValueId Folder::by_shape() {
  switch (operation_.op) {
    case Op::kMember: return member();
    case Op::kSwizzle: return swizzle();
    case Op::kInsert: return insert();
    case Op::kConstruct: return construct();
    case Op::kSelect: return select();
    default: break;
  }
  // A `!` or a bitcast undoes another.
  if (!code_.is(first_, operation_.op)) return ValueId::kNone;
  const ValueId original = code_.operand(first_, 0);
  return b_.type_of(original) == operation_.type ? original : ValueId::kNone;
}

// Follows the part back through the values that it has been in.
ValueId Folder::member() {
  ValueId whole = first_;
  uint32_t index = operation_.detail;
  for (uint32_t step = 0; step < kMostMemberSteps && ir::is_inst(whole); ++step) {
    const ir::Inst& inst = code_[whole];
    const ValueId* part = code_.operands(inst).data();
    if (inst.op == Op::kInsert) {
      if (inst.detail == index) return part[1];
    } else if (inst.op == Op::kSwizzle) {
      index = ir::swizzle_component(inst.detail, index);
    } else if (inst.op != Op::kConstruct) {
      break;
    } else if (!ir::is_vector(inst.type)) {
      return part[index];
    } else {
      for (; inst.operand_count > 1 && index >= ir::rows_of(b_.type_of(*part)); ++part) {
        index -= ir::rows_of(b_.type_of(*part));
      }
      if (ir::is_scalar(b_.type_of(*part))) return *part;
    }
    whole = *part;
  }
  if (ir::is_constant(whole)) return ir::make_value(b_.out.constants.element(ir::as_constant(whole), index));
  return b_.compute_as_it_is({Op::kMember, operation_.type, {&whole, 1}, index});
}

ValueId Folder::swizzle() {
  constexpr uint32_t kInOrder = 0b11'10'01'00;
  const uint32_t rows = ir::rows_of(operation_.type);
  const bool is_prefix = operation_.detail == (kInOrder & ((1U << 2 * rows) - 1));
  if (is_prefix && b_.type_of(first_) == operation_.type) return first_;
  if (is_prefix && code_.is(first_, Op::kConstruct) && b_.type_of(code_.operand(first_, 0)) == operation_.type) {
    return code_.operand(first_, 0);
  }
  if (!code_.is(first_, Op::kSwizzle)) return ValueId::kNone;
  uint32_t detail = 0;
  for (uint32_t i = 0; i < rows; ++i) {
    detail |= ir::swizzle_component(code_[first_].detail, ir::swizzle_component(operation_.detail, i)) << 2 * i;
  }
  return b_.emit(Op::kSwizzle, operation_.type, {code_.operand(first_, 0)}, detail);
}

// A value that is filled in part by part is constructed anew each time, and all but the last of those are dead.
ValueId Folder::insert() {
  const uint32_t count = b_[operation_.type].count;
  const bool has_known_parts =
      ir::is_constant(first_) || (code_.is(first_, Op::kConstruct) && code_[first_].operand_count == count);
  if (!has_known_parts || count > kMostRebuiltParts) return ValueId::kNone;
  std::array<ValueId, kMostRebuiltParts> parts;
  for (uint32_t i = 0; i < count; ++i) {
    parts[i] = ir::is_constant(first_) ? ir::make_value(b_.out.constants.element(ir::as_constant(first_), i))
                                       : code_.operand(first_, i);
  }
  parts[operation_.detail] = operation_.operands[1];
  return b_.emit(Op::kConstruct, operation_.type, std::span(parts.data(), count));
}

// All parts come from one value: it is that value again, or a swizzle of it.
ValueId Folder::construct() {
  const auto parts = operation_.operands;
  if (!code_.is(first_, Op::kMember) || parts.size() != b_[operation_.type].count) return ValueId::kNone;
  const ValueId whole = code_.operand(first_, 0);
  const bool is_swizzle = ir::is_vector(operation_.type) && ir::is_vector(b_.type_of(whole));
  if (!is_swizzle && b_.type_of(whole) != operation_.type) return ValueId::kNone;
  uint32_t detail = 0;
  for (uint32_t i = 0; i < parts.size(); ++i) {
    if (!code_.is(parts[i], Op::kMember) || code_.operand(parts[i], 0) != whole) return ValueId::kNone;
    if (is_swizzle) {
      detail |= code_[parts[i]].detail << 2 * i;
    } else if (code_[parts[i]].detail != i) {
      return ValueId::kNone;
    }
  }
  return is_swizzle ? b_.emit(Op::kSwizzle, operation_.type, {whole}, detail) : whole;
}

ValueId Folder::select() {
  const ValueId if_false = first_;
  const ValueId if_true = operation_.operands[1];
  const ValueId condition = operation_.operands[2];
  if (const auto truth = b_.truth(condition)) return *truth ? if_true : if_false;
  if (if_true == if_false) return if_true;
  if (operation_.type != TypeId::kBool) return ValueId::kNone;
  if (b_.truth(if_false) == false) return b_.binary(Op::kAnd, condition, if_true);
  return b_.truth(if_true) == true ? b_.binary(Op::kOr, condition, if_false) : ValueId::kNone;
}

// The operand that the result is equal to.
ValueId Folder::identity(Interval a, Interval b) {
  constexpr Interval kZero = Interval::single(0);
  constexpr Interval kOne = Interval::single(1);
  const ValueId second = operation_.operands[1];
  const auto either = [&](bool is_first, bool is_second) {
    return is_first ? first_ : is_second ? second : ValueId::kNone;
  };
  switch (operation_.op) {
    case Op::kAdd:
    case Op::kOr:
    case Op::kXor: return either(b == kZero, a == kZero);
    case Op::kSubtract:
    case Op::kShiftLeft:
    case Op::kShiftRight: return either(b == kZero, false);
    case Op::kMultiply: return either(b == kOne, a == kOne);
    case Op::kDivide: return either(b == kOne, false);
    case Op::kRemainder: return either(a.low >= 0 && a.high < b.low, false);
    case Op::kAnd: return either(is_within_mask(a, b), is_within_mask(b, a));
    case Op::kMax: return either(a.low >= b.high, b.low >= a.high);
    case Op::kMin:
      return either(a.high <= b.low || (code_.is(first_, Op::kMin) && code_.operand(first_, 1) == second),
                    b.high <= a.low);
    default: return ValueId::kNone;
  }
}

ValueId Folder::by_range(std::span<const Interval> ranges) {
  switch (operation_.op) {
    case Op::kAbs: return ranges[0].low >= 0 ? first_ : ValueId::kNone;
    case Op::kClamp: return Interval{ranges[1].high, ranges[2].low}.contains(ranges[0]) ? first_ : ValueId::kNone;
    case Op::kEqual:
      if (ranges[1] != Interval::single(0) || !b_.is_nonzero(first_)) return ValueId::kNone;
      return b_.zero(operation_.type);
    default: return ranges.size() == 2 ? identity(ranges[0], ranges[1]) : ValueId::kNone;
  }
}

}  // namespace woad::optimize
