// A counter is an integer whose only store in a loop is `i = i op step`. If the loop's test shows that this cannot wrap
// around, the counter moves one way only. That bounds it by its first value; and if every lap moves it, the loop ends.
#include <bit>

#include "ir/purity.hpp"
#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

using optimize::Interval;

constexpr uint32_t kMostInvarianceSteps = 16;
constexpr uint32_t kMostLetsPassed = 4;

ValueId past_lets(const ir::Code& code, ValueId value) {
  for (uint32_t i = 0; i < kMostLetsPassed && code.is(value, Op::kLet); ++i) value = code.operand(value, 0);
  return value;
}

uint32_t index_in_body(const Lowerer& l, ValueId value) { return ir::index_of(value) - l.source_function->body.first; }

// The variable that a value of the source is loaded from, within the loop; else kNoIndex.
uint32_t loaded_variable(const Lowerer& l, const Survey::Loop& loop, ValueId value) {
  const ir::Code& code = l.source.code;
  if (!code.is(value, Op::kLoad) || index_in_body(l, value) < loop.start) return kNoIndex;
  return l.survey.variable_of(code.operand(value, 0));
}

// The lowered form of a step that is a constant, or is from before the loop; else kNone.
ValueId lowered_step(Lowerer& l, const Survey::Loop& loop, ValueId step) {
  if (!ir::is_inst(step) || index_in_body(l, step) < loop.start) return l.value(step);
  if (const ValueId named = past_lets(l.source.code, step); named != step) {
    return !ir::is_inst(named) || index_in_body(l, named) < loop.start ? l.value(named) : ValueId::kNone;
  }
  const uint32_t index = loaded_variable(l, loop, step);
  if (index == kNoIndex) return ValueId::kNone;
  const Survey::Variable& variable = l.survey.variables[index];
  if (variable.declaration > loop.start || variable.changed_in == loop.start) return ValueId::kNone;
  const Place& place = l[l.lowered_insts[variable.declaration].place];
  return l.is_in_ssa(place.root) && ir::is_scalar(ir::store_type(place.type)) ? l.load(place.root) : ValueId::kNone;
}

struct Motion {
  Interval range;  // What the counter stays within.
  bool is_strict;
};

std::optional<Motion> motion_of_sum(Interval values, Interval first, Interval steps, Interval all) {
  if (steps.low >= 0 && values.high + steps.high <= all.high) return Motion{{first.low, all.high}, steps.low > 0};
  if (steps.high <= 0 && values.low + steps.low >= all.low) return Motion{{all.low, first.high}, steps.high < 0};
  return std::nullopt;
}

// `values` holds the counter at the start of each lap that has a next.
std::optional<Motion> motion_of(Op op, Interval values, Interval first, Interval steps, Interval all) {
  if (op == Op::kAdd) return motion_of_sum(values, first, steps, all);
  if (op == Op::kSubtract) return motion_of_sum(values, first, {-steps.high, -steps.low}, all);
  if (op == Op::kShiftLeft || op == Op::kShiftRight) {
    if (steps.high > 31) return std::nullopt;
    steps = {int64_t{1} << steps.low, int64_t{1} << steps.high};
  }
  // A number that starts out positive, or 0, stays so while it does not wrap.
  if (steps.low < 1 || first.low < 0) return std::nullopt;
  if (op == Op::kDivide || op == Op::kShiftRight) return Motion{{0, first.high}, steps.low > 1 && values.low > 0};
  if (optimize::product(values, steps).high > all.high) return std::nullopt;
  return Motion{{first.low, all.high}, steps.low > 1 && first.low > 0};
}

// It is the same on each lap.
bool is_invariant(const Lowerer& l, const OpenLoop& loop, ValueId value, uint32_t& steps) {
  if (!ir::is_inst(value) || ir::index_of(value) < loop.first_inst) return true;
  const ir::Inst& inst = l.out.code[value];
  const auto operands = l.out.code.operands(inst);
  if (!ir::depends_only_on_operands(l.out, inst) || steps == 0) return false;
  --steps;
  return std::ranges::all_of(operands, [&](ValueId operand) { return is_invariant(l, loop, operand, steps); });
}

}  // namespace

int64_t stride_of(const Lowerer& l, const Counter& counter) {
  if (!counter.is_every_lap || !ir::is_constant(counter.step)) return 0;
  return counter.op == Op::kAdd ? l.integer(counter.step) : counter.op == Op::kSubtract ? -l.integer(counter.step) : 0;
}

void find_counter(Lowerer& l, const Survey::Loop& loop, const Survey::Carried& carried, ValueId pointer) {
  const ir::Code& code = l.source.code;
  const TypeId type = ir::store_type(l.type_of(pointer));
  if ((type != TypeId::kI32 && type != TypeId::kU32) || !l.is_in_ssa(pointer)) return;
  if (!carried.is_once_a_lap || l.survey.next_store(carried.first_store) < loop.end) return;
  const ValueId next = past_lets(code, code.operands(l.body[carried.first_store])[1]);
  if (!ir::is_inst(next)) return;
  const Op op = code[next].op;
  const bool commutes = op == Op::kAdd || op == Op::kMultiply;
  if (!commutes && op != Op::kSubtract && op != Op::kDivide && op != Op::kShiftLeft && op != Op::kShiftRight) return;
  for (uint32_t side = 0; side < (commutes ? 2 : 1); ++side) {
    if (loaded_variable(l, loop, past_lets(code, code.operand(next, side))) != carried.variable) continue;
    const ValueId step = lowered_step(l, loop, code.operand(next, 1 - side));
    if (step == ValueId::kNone) return;
    l.counters.push_back({pointer, l.load(pointer), step, op, carried.first_store, carried.is_every_lap});
    return;
  }
}

bool bound_counters(Lowerer& l, const OpenLoop& loop, uint32_t test) {
  bool ends = false;
  for (Counter& counter : counters_of(l, loop)) {
    if (counter.at_start == ValueId::kNone) continue;
    const Interval all = optimize::range_of_type(l.type_of(counter.first));
    const Interval first = l.range(counter.first);
    Interval values = l.range(counter.at_start);
    // A test after the store is about the value that the next lap will start with.
    if (counter.store < test && l.is_in_ssa(counter.pointer)) {
      values = overlap(values, hull(first, l.range(l.peek(counter.pointer))));
    }
    const auto motion =
        values.is_empty() ? std::nullopt : motion_of(counter.op, values, first, l.range(counter.step), all);
    counter.range = motion ? motion->range : all;
    ends |= motion && motion->is_strict && counter.is_every_lap;
  }
  return ends;
}

// `i <= n; i++` and `i < n; i += 64` wrap around if `n` is too near the end of its type. With a power of two for a
// step, `i` then only meets values again that have passed the test, so a loop without another exit never ends. WGSL
// lets it stop anywhere, and a bound that is pulled in, outside the loop, does that for nothing.
ValueId stop_before_wrapping(Lowerer& l, const OpenLoop& loop, ValueId condition, bool when) {
  if (!ir::is_inst(condition) || !ir::is_ordering(l.out.code[condition].op)) return condition;
  const Op op = l.out.code[condition].op;
  std::array operands = {l.out.code.operand(condition, 0), l.out.code.operand(condition, 1)};
  for (const Counter& counter : counters_of(l, loop)) {
    if (counter.at_start != operands[0] && counter.at_start != operands[1]) continue;
    const bool is_left = counter.at_start == operands[0];
    const bool goes_on_below = ((op == Op::kLess || op == Op::kLessEqual) == is_left) != when;
    const bool goes_on_at_bound = (op == Op::kLessEqual || op == Op::kGreaterEqual) != when;
    const int64_t stride = goes_on_below ? stride_of(l, counter) : -stride_of(l, counter);
    ValueId& bound = operands[is_left ? 1 : 0];
    uint32_t steps = kMostInvarianceSteps;
    if (stride <= 0 || !std::has_single_bit(static_cast<uint64_t>(stride)) || !is_invariant(l, loop, bound, steps)) {
      break;
    }
    const Interval all = optimize::range_of_type(l.type_of(bound));
    const int64_t margin = goes_on_at_bound ? stride : stride - 1;
    bound = goes_on_below ? l.binary(Op::kMin, bound, static_cast<double>(all.high - margin))
                          : l.binary(Op::kMax, bound, static_cast<double>(all.low + margin));
    return l.compare(op, operands[0], operands[1]);
  }
  return condition;
}

}  // namespace woad::lower
