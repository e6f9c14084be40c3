// The control flow of the source. A branch is left out if its condition is known, as it is for an override.
#include <algorithm>

#include "ir/purity.hpp"
#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

constexpr uint32_t kLongestFlattened = 12;
constexpr uint32_t kLongestFlattenedText = 64;

// It costs less than a branch, and does no harm when its result is not wanted.
bool may_run_anyway(const Lowerer& l, const ir::Inst& inst) {
  // In text it is printed as `&&` or `||` again.
  if (l.is_text() && l.target.robustness &&
      (inst.op == Op::kLoad || ir::purity_of(inst.op) <= ir::Purity::kRepeatable)) {
    return !ir::is_control(inst.op);
  }
  if (l.is_text() && (inst.op == Op::kIf || inst.op == Op::kEndIf)) return true;
  switch (inst.op) {
    case Op::kLoad: {
      // Another invocation might be writing to shared memory.
      const Space space = ir::space_of(l.source.type_of(l.source.code.operands(inst)[0]));
      return space != Space::kStorage && space != Space::kWorkgroup && ir::is_basic(inst.type);
    }
    case Op::kAbs:
    case Op::kAll:
    case Op::kAny:
    case Op::kConvert:
    case Op::kElse:
    case Op::kMember:
    case Op::kSwizzle: return true;
    default: return ir::is_operator(inst.op) && inst.op != Op::kDivide && inst.op != Op::kRemainder;
  }
}

// What an arm of `&&` or `||` gives; kNone for that of an `if`.
ValueId yielded(Lowerer& l, const ir::Inst& marker) {
  return marker.operand_count != 0 ? l.value(l.source.code.operands(marker)[0]) : ValueId::kNone;
}

// Until the EndIf, `lowered_insts` holds for it what the first arm gives, and for the If either the condition of a
// flattened branch, or the variable that the arms store to.
uint32_t lower_if(Lowerer& l, uint32_t at, ValueId condition) {
  const uint32_t first_end = l.survey.next_marker(at);
  const uint32_t end = l.body[first_end].op == Op::kElse ? l.survey.next_marker(first_end) : first_end;
  const auto mark_all = [&](Survey::Mark mark) {
    l.survey.set(first_end, mark);
    l.survey.set(end, mark);
  };
  if (l.survey.has(at, Survey::kIsExit)) {
    lower_loop_exit(l, at, condition, first_end == end);
    return end;
  }
  if (const auto truth = l.truth(condition)) {
    mark_all(Survey::kIsLeftOut);
    return *truth ? at : first_end;
  }
  const bool yields = l.body[end].type != TypeId::kVoid;
  const auto is_cheap = [&](const ir::Inst& inst) { return may_run_anyway(l, inst); };
  if (yields && end - at <= (l.is_text() ? kLongestFlattenedText : kLongestFlattened) &&
      std::ranges::all_of(l.body.subspan(at + 1, end - at - 1), is_cheap)) {
    mark_all(Survey::kIsFlattened);
    l.lowered_insts[at] = {condition};
  } else {
    l.lowered_insts[at] = {yields ? l.ssa_variable(l.zero(l.body[end].type)) : ValueId::kNone};
    l.begin_if(condition);
  }
  return at;
}

uint32_t lower_else(Lowerer& l, uint32_t at) {
  const uint32_t end = l.survey.next_marker(at);
  const ValueId value = yielded(l, l.body[at]);
  l.lowered_insts[end] = {value};
  if (l.survey.has(at, Survey::kIsLeftOut)) return end;
  if (l.survey.has(at, Survey::kIsFlattened)) return at;
  if (value != ValueId::kNone) l.store(l.lowered_insts[l.survey.next_marker(end)].value, value);
  l.begin_else();
  return at;
}

ValueId lower_end_if(Lowerer& l, uint32_t at) {
  const ValueId value = yielded(l, l.body[at]);
  if (l.survey.has(at, Survey::kIsLeftOut)) return value;
  const ValueId from_if = l.lowered_insts[l.survey.next_marker(at)].value;
  if (l.survey.has(at, Survey::kIsFlattened)) return l.select(from_if, l.lowered_insts[at].value, value);
  if (value != ValueId::kNone) l.store(from_if, value);
  l.end_if();
  return value != ValueId::kNone ? l.release(from_if) : value;
}

// With a known selector one case is left. It stays in a switch only if a `break` needs one to leave.
uint32_t lower_switch(Lowerer& l, uint32_t at, ValueId selector) {
  if (!l.range(selector).is_single()) {
    l.begin_switch(selector, l.body[at].detail);
    return at;
  }
  const bool stays = l.survey.has(at, Survey::kHasBreak);
  const auto is_selected = [&](ValueId constant) { return l.range(constant) == l.range(selector); };
  uint32_t selected = kNoIndex;
  uint32_t fallback = kNoIndex;
  for (at = l.survey.next_marker(at); l.body[at].op == Op::kCase; at = l.survey.next_marker(at)) {
    l.survey.set(at, Survey::kIsLeftOut);
    if (l.body[at].detail != 0) fallback = at;
    if (std::ranges::any_of(l.source.code.operands(l.body[at]), is_selected)) selected = at;
  }
  if (stays) {
    l.begin_switch(l.u32(0), 0);
    l.begin_case({}, true);
  } else {
    l.survey.set(at, Survey::kIsLeftOut);
    l.survey.set(l.survey.next_marker(at), Survey::kIsLeftOut);
  }
  return selected != kNoIndex ? selected : fallback;
}

uint32_t lower_case(Lowerer& l, uint32_t at) {
  if (l.survey.has(at, Survey::kIsLeftOut)) return l.survey.next_marker(at) - 1;
  l.begin_case(l.source.code.operands(l.body[at]), l.body[at].detail != 0);
  return at;
}

uint32_t lower_marker(Lowerer& l, uint32_t at) {
  const ir::Inst& inst = l.body[at];
  const ValueId condition = ir::has_condition(inst.op) ? l.value(l.source.code.operands(inst)[0]) : ValueId::kNone;
  switch (inst.op) {
    case Op::kIf: return lower_if(l, at, condition);
    case Op::kElse: return lower_else(l, at);
    case Op::kEndIf: l.lowered_insts[at] = {lower_end_if(l, at)}; break;
    case Op::kSwitch: return lower_switch(l, at, condition);
    case Op::kCase: return lower_case(l, at);
    case Op::kEndSwitch:
      if (!l.survey.has(at, Survey::kIsLeftOut)) l.end_switch();
      break;
    case Op::kLoop: lower_loop_start(l, at); break;
    case Op::kWhile:
    case Op::kBreakIf: lower_loop_exit(l, at, condition, inst.op == Op::kBreakIf); break;
    case Op::kContinuing: l.begin_continuing(); break;
    case Op::kEndLoop: lower_loop_end(l); break;
    case Op::kReturn: leave_function(l, yielded(l, inst)); break;
    default: l.jump(inst.op);
  }
  return at;
}

}  // namespace

uint32_t lower_control(Lowerer& l, uint32_t at) {
  const uint32_t last = lower_marker(l, at);
  if (!l.survey.has(at, Survey::kIsLeftOut)) carry_return(l, l.body[at].op);
  return last;
}

}  // namespace woad::lower
