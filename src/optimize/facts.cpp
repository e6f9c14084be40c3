#include "optimize/facts.hpp"

namespace woad::optimize {
namespace {

constexpr uint32_t kMostLimitsSearched = 8;
constexpr uint32_t kMostCopiesPassed = 4;

}  // namespace

void Facts::begin_function() {
  first_ = size32(module_.code.insts);
  facts_.clear();
  undo_.clear();
  limits_.clear();
}

Interval Facts::constant_range(ir::ConstId id) const {
  const ir::Constants& constants = module_.constants;
  const ir::Constant& constant = constants[id];
  if (constant.form == ir::Constant::Form::kScalar) return Interval::single(static_cast<int64_t>(constant.bits));
  Interval range = constant_range(constants.element(id, 0));
  for (uint32_t i = 1; constant.form == ir::Constant::Form::kList && i < ir::rows_of(constant.type); ++i) {
    range = hull(range, constant_range(constants.element(id, i)));
  }
  return range;
}

bool Facts::is_nonzero(ValueId value) const {
  return !range(value).contains(Interval::single(0)) || (ir::is_inst(value) && fact(value).is_nonzero);
}

Facts::Fact& Facts::change(ValueId value) {
  const uint32_t index = ir::index_of(value) - first_;
  undo_.push_back({index, facts_[index]});
  return facts_[index];
}

void Facts::undo_to(uint32_t checkpoint) {
  for (; undo_.size() > checkpoint; undo_.pop_back()) facts_[undo_.back().index] = undo_.back().fact;
}

// Facts contradict each other only in code that never runs. Ranges stay as they are there, and so are never empty.
void Facts::narrow(ValueId value, Interval range) {
  if (!ir::is_inst(value) || range.contains(fact(value).range)) return;
  range = overlap(range, fact(value).range);
  if (!range.is_empty()) change(value).range = range;
}

uint32_t Facts::add_limit(ValueId limit, uint32_t gap, uint32_t others) {
  limits_.push_back({limit, gap, others});
  return size32(limits_) - 1;
}

// `lesser + gap <= greater`
void Facts::learn_order(ValueId lesser, ValueId greater, uint32_t gap) {
  narrow(lesser, {INT64_MIN, range(greater).high - gap});
  narrow(greater, {range(lesser).low + gap, INT64_MAX});
  if (!ir::is_inst(lesser) || !ir::is_inst(greater) || !ir::is_scalar(module_.code[lesser].type)) return;
  const uint32_t limits = add_limit(greater, gap, fact(lesser).limits);
  change(lesser).limits = limits;
}

void Facts::learn_difference(ValueId value, Interval other) {
  if (!other.is_single() || !ir::is_inst(value)) return;
  if (range(value).low == other.low) {
    narrow(value, {other.low + 1, INT64_MAX});
  } else if (range(value).high == other.low) {
    narrow(value, {INT64_MIN, other.low - 1});
  } else if (other.low == 0) {
    change(value).is_nonzero = true;
  }
}

void Facts::learn_comparison(Op op, ValueId a, ValueId b, bool truth) {
  if (ir::is_ordering(op)) {
    const bool is_strict = (op == Op::kLess || op == Op::kGreater) == truth;
    if ((op == Op::kLess || op == Op::kLessEqual) != truth) std::swap(a, b);
    learn_order(a, b, is_strict ? 1 : 0);
  } else if ((op == Op::kEqual) == truth) {
    narrow(a, range(b));
    narrow(b, range(a));
  } else {
    learn_difference(a, range(b));
    learn_difference(b, range(a));
  }
}

template <typename Matches>
const Facts::Limit* Facts::find_limit(ValueId value, Matches matches) const {
  uint32_t at = ir::is_inst(value) ? fact(value).limits : kNoIndex;
  for (uint32_t i = 0; i < kMostLimitsSearched && at != kNoIndex; ++i, at = limits_[at].next) {
    if (matches(limits_[at])) return &limits_[at];
  }
  return nullptr;
}

// Whether `a - b` is from 0 to `a`, as it is after a test that `b <= a`.
bool Facts::bound_difference(ValueId value, Interval a, Interval b) {
  if (b.low < 0) return false;
  if (b.high <= a.low) return true;
  const auto values = module_.code.operands(module_.code[value]);
  const Limit* const found = find_limit(values[1], [&](const Limit& limit) { return limit.value == values[0]; });
  if (found != nullptr) narrow(value, {found->gap, a.high - b.low});
  return found != nullptr;
}

// A value that is no greater than its first operand is below whatever that is below.
void Facts::apply_limits(ValueId value, std::span<const Interval> operands) {
  const ir::Inst& inst = module_.code[value];
  if (operands[0].low < 0 || !ir::is_scalar(inst.type)) return;
  const auto values = module_.code.operands(inst);
  uint32_t& limits = facts_[ir::index_of(value) - first_].limits;
  switch (inst.op) {
    case Op::kRemainder:
      if (operands[1].low > 0 && ir::is_inst(values[1])) limits = add_limit(values[1], 1, kNoIndex);
      break;
    case Op::kSubtract:
      if (!bound_difference(value, operands[0], operands[1])) break;
      [[fallthrough]];
    case Op::kAnd:
    case Op::kBitcast:
    case Op::kDivide:
    case Op::kMin:
    case Op::kShiftRight:
      if (ir::is_inst(values[0])) limits = fact(values[0]).limits;
      break;
    default: break;
  }
}

ValueId Facts::bits_of(ValueId value) const {
  const ir::Code& code = module_.code;
  for (uint32_t i = 0; i < kMostCopiesPassed && (code.is(value, Op::kBitcast) || code.is(value, Op::kCopy)); ++i) {
    value = code.operand(value, 0);
  }
  return value;
}

// An array's length is the same wherever it is asked for.
bool Facts::is_same_count(ValueId a, ValueId b) const {
  const ir::Code& code = module_.code;
  a = bits_of(a);
  b = bits_of(b);
  return a == b ||
         (code.is(a, Op::kArrayLength) && code.is(b, Op::kArrayLength) && code.operand(a, 0) == code.operand(b, 0));
}

bool Facts::is_at_most(ValueId limit, ValueId count) const {
  if (is_same_count(limit, count)) return true;
  const ir::Code& code = module_.code;
  limit = bits_of(limit);
  if (!ir::is_inst(limit) || code[limit].type != TypeId::kU32) return false;
  // The second is the guard of the divisor in `i % count`.
  switch (code[limit].op) {
    case Op::kMin: return is_same_count(code.operand(limit, 0), count) || is_same_count(code.operand(limit, 1), count);
    case Op::kMax: return is_same_count(code.operand(limit, 0), count) && range(code.operand(limit, 1)).high <= 1;
    default: return false;
  }
}

bool Facts::is_below(ValueId index, ValueId count) const {
  const Interval indices = range(index);
  if (indices.low < 0) return false;
  if (indices.high < std::max<int64_t>(range(count).low, 1)) return true;
  const auto is_enough = [&](const Limit& limit) { return limit.gap != 0 && is_at_most(limit.value, count); };
  return find_limit(index, is_enough) != nullptr;
}

}  // namespace woad::optimize
