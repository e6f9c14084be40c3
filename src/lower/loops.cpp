// Drivers assume that loops end, and may drop bounds checks on that ground. So each loop that is not proved to end
// gets a 64-bit count of its laps, which ends it.
#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

constexpr TypeId kLaps = ir::basic_type(Scalar::kU32, 2);

// Gives `when` once there are no laps left. The count is in two halves.
ValueId count_lap(Lowerer& l, std::array<PlaceId, 2> laps, bool when) {
  store_place(l, laps[0], l.binary(Op::kAdd, load_place(l, laps[0]), 1));
  const ValueId carry = l.convert(l.compare(Op::kEqual, load_place(l, laps[0]), 0), Scalar::kU32);
  store_place(l, laps[1], l.binary(Op::kAdd, load_place(l, laps[1]), carry));
  return l.compare(when ? Op::kEqual : Op::kNotEqual, load_place(l, laps[1]), UINT32_MAX);
}

// In text it is a call, which keeps it out of the reader's way.
ValueId count_lap(Lowerer& l, const OpenLoop& loop, bool when) {
  if (!l.is_text()) return count_lap(l, {root_place(l, loop.laps[0]), root_place(l, loop.laps[1])}, when);
  Callee callee(l, Job::kCountLap);
  callee.arguments.add(loop.laps[0]);
  const ValueId is_over = l.call(callee, TypeId::kBool);
  return when ? is_over : l.emit(Op::kNot, TypeId::kBool, {is_over});
}

ValueId pointer_of(Lowerer& l, const Survey::Carried& carried) {
  return l[l.lowered_insts[l.survey.variables[carried.variable].declaration].place].root;
}

}  // namespace

void lower_loop_start(Lowerer& l, uint32_t at) {
  const Survey::Loop& survey = l.survey.loops[l.survey.loop_at(at)];
  OpenLoop loop = {&survey, size32(l.counters), size32(l.out.code.insts)};
  ScratchList<ValueId> stored(l.value_stack);
  for (uint32_t i = survey.first_carried; i != kNoIndex; i = l.survey.carried[i].next) {
    const Survey::Carried& carried = l.survey.carried[i];
    stored.add(pointer_of(l, carried));
    l.survey.variables[carried.variable].changed_in = at;
  }
  for (uint32_t i = survey.first_carried; i != kNoIndex; i = l.survey.carried[i].next) {
    find_counter(l, survey, l.survey.carried[i], pointer_of(l, l.survey.carried[i]));
  }
  loop.needs_count = l.target.robustness;
  if (l.target.robustness && l.is_text()) loop.laps[0] = l.variable(kLaps, l.zero(kLaps), l.out.names.intern("laps"));
  for (ValueId& half : loop.laps) {
    if (l.target.robustness && !l.is_text()) stored.add(half = l.ssa_variable(l.u32(0)));
  }
  loop.opener = l.begin_loop(stored.items());
  for (Counter& counter : counters_of(l, loop)) {
    counter.at_start = l.is_in_ssa(counter.pointer) ? l.load(counter.pointer) : ValueId::kNone;
  }
  l.loops.push_back(loop);
  if (loop.needs_count && survey.tests == 0) l.leave_loop(count_lap(l, loop, l.is_text()), l.is_text());
}

// The count joins the last test, which is the last chance to prove it needless.
void lower_loop_exit(Lowerer& l, uint32_t at, ValueId condition, bool when) {
  OpenLoop& loop = l.loops.back();
  if (!l.survey.has(at, Survey::kIsTest)) return l.leave_loop(condition, when);
  bool ends = false;
  const auto try_proof = [&] { l.suppose(condition, !when, [&] { ends = bound_counters(l, loop, at); }); };
  try_proof();
  if (!ends && loop.needs_count && loop.survey->exits == 1) {
    condition = stop_before_wrapping(l, loop, condition, when);
    try_proof();
  }
  if (ends) loop.needs_count = false;
  const bool counts = loop.needs_count && at == loop.survey->last_test;
  const bool counts_apart = l.is_text() && l.body[at].op != Op::kBreakIf;
  if (counts && !counts_apart) condition = l.binary(when ? Op::kOr : Op::kAnd, condition, count_lap(l, loop, when));
  l.leave_loop(condition, when);
  if (counts && counts_apart && l.is_reachable()) l.leave_loop(count_lap(l, loop, true), true);
  for (const Counter& counter : counters_of(l, loop)) {
    if (counter.at_start != ValueId::kNone) l.assume(counter.at_start, counter.range);
  }
}

void lower_loop_end(Lowerer& l) {
  const OpenLoop& loop = l.loops.back();
  for (const ValueId half : loop.laps) {
    if (l.target.robustness && !l.is_text()) l.release(half);
  }
  l.end_loop();
  l.counters.truncate(loop.first_counter);
  l.loops.pop_back();
}

void make_lap_counter(Lowerer& l) {
  l.function.name = l.out.names.intern("is_out_of_laps");
  l.function.result = TypeId::kBool;
  const TypeId pointer = ir::pointer_type(Space::kFunction, kLaps, ir::Access::kReadWrite);
  const PlaceId laps = root_place(l, l.parameter(pointer, l.out.names.intern("laps")));
  l.jump(Op::kReturn, count_lap(l, {part_place(l, laps, 0), part_place(l, laps, 1)}, true));
}

}  // namespace woad::lower
