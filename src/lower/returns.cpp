// Invocations that leave a function by different returns need not reconverge after the call, and a derivative, barrier
// or subgroup operation there would go wrong. So in a pipeline that has those, a function that returns early runs
// inside a `switch` with one case, which each `return` breaks out of.
#include "lower/lowerer.hpp"

namespace woad::lower {

void begin_merged_returns(Lowerer& l) {
  const TypeId type = l.function.result;
  MergedReturns& returns = l.merged_returns.emplace();
  if (type != TypeId::kVoid) returns.result = l.variable(type, l.zero(type));
  returns.flag = l.variable(TypeId::kBool, l.zero(TypeId::kBool));
  l.control(Op::kSwitch, {l.u32(0)});
  l.control(Op::kCase, std::span<const ValueId>(), TypeId::kVoid, 1);
}

void leave_function(Lowerer& l, ValueId result) {
  if (l.source_entry != nullptr) return return_from_entry_point(l, result);
  if (!l.merged_returns) return void(l.control(Op::kReturn, std::span(&result, result == ValueId::kNone ? 0 : 1)));
  MergedReturns& returns = *l.merged_returns;
  if (result != ValueId::kNone) l.store(returns.result, result);
  if (returns.depth != 0) l.store(returns.flag, l.number(TypeId::kBool, 1));
  returns.leaving_depth = returns.depth;
  l.control(Op::kBreak);
}

// A `break` leaves only the innermost loop or `switch`, so the flag carries a return out of the others.
void carry_return(Lowerer& l, Op marker) {
  if (!l.merged_returns) return;
  MergedReturns& returns = *l.merged_returns;
  if (marker == Op::kLoop || marker == Op::kSwitch) ++returns.depth;
  if (marker != Op::kEndLoop && marker != Op::kEndSwitch) return;
  if (--returns.depth >= returns.leaving_depth) return;
  returns.leaving_depth = returns.depth;
  l.control(Op::kIf, {l.load(returns.flag)});
  l.control(Op::kBreak);
  l.control(Op::kEndIf);
}

void end_merged_returns(Lowerer& l) {
  const ValueId result = l.merged_returns->result;
  l.merged_returns.reset();
  l.control(Op::kEndSwitch);
  leave_function(l, result == ValueId::kNone ? result : l.load(result));
}

}  // namespace woad::lower
