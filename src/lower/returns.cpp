// Invocations that leave a function by different returns need not reconverge after the call, and a derivative, barrier
// or subgroup operation there would go wrong. So in a pipeline that has those, a function that returns early runs
// inside a `switch` with one case, which each `return` breaks out of.
#include "lower/lowerer.hpp"

namespace woad::lower {

// No lap that stores to these variables has a next, so loops need not know of them.
void begin_merged_returns(Lowerer& l) {
  const TypeId type = l.function.result;
  MergedReturns& returns = l.merged_returns.emplace();
  if (type != TypeId::kVoid) returns.result = l.ssa_variable(l.zero(type));
  returns.flag = l.ssa_variable(l.zero(TypeId::kBool));
  l.begin_switch(l.u32(0), 0);
  l.begin_case({}, true);
}

void leave_function(Lowerer& l, ValueId result) {
  if (l.source_entry != nullptr) return return_from_entry_point(l, result);
  if (!l.merged_returns) return l.jump(Op::kReturn, result);
  MergedReturns& returns = *l.merged_returns;
  if (result != ValueId::kNone) l.store(returns.result, result);
  if (returns.depth != 0) l.store(returns.flag, l.number(TypeId::kBool, 1));
  returns.leaving_depth = returns.depth;
  l.jump(Op::kBreak);
}

// A `break` leaves only the innermost loop or `switch`, so the flag carries a return out of the others.
void carry_return(Lowerer& l, Op marker) {
  if (!l.merged_returns) return;
  MergedReturns& returns = *l.merged_returns;
  if (marker == Op::kLoop || marker == Op::kSwitch) ++returns.depth;
  if (marker != Op::kEndLoop && marker != Op::kEndSwitch) return;
  if (--returns.depth >= returns.leaving_depth) return;
  returns.leaving_depth = returns.depth;
  l.when(l.load(returns.flag), [&] { l.jump(Op::kBreak); });
}

void end_merged_returns(Lowerer& l) {
  const ValueId result = l.merged_returns->result;
  l.merged_returns.reset();
  l.end_switch();
  if (l.is_reachable()) leave_function(l, result == ValueId::kNone ? result : l.load(result));
}

}  // namespace woad::lower
