// Where names are declared, and what goes in the head of a loop.
#include "wgsl/plan.hpp"

namespace woad::wgsl {

using ir::Op;
using ir::ValueId;

void Plan::open_scope(uint32_t statement, bool is_loop) {
  scopes_.push_back({.outer = scope_, .statement = statement, .is_in_loop = is_loop || scopes_[scope_].is_in_loop});
  scope_ = size32(scopes_) - 1;
}

void Plan::close_scope(uint32_t at) {
  scopes_[scope_].end = at;
  scope_ = scopes_[scope_].outer;
}

// `continuing` is in the scope of its loop's body, but may not use what a `continue` can skip. So the rest of the body,
// after the statement with the first `continue`, is a scope too.
void Plan::follow_scopes(uint32_t at, Op op) {
  if (open_.empty()) return;
  const uint32_t statement = scopes_[scope_].statement;
  const uint32_t around = open_.back().loop;
  Loop* const loop = around != kNoIndex ? &loops[notes[open_[around].marker].link] : nullptr;
  if (ir::opens_construct(op)) {
    open_scope(at, op == Op::kLoop);
    if (op == Op::kLoop) loop->scope = scope_;
  } else if (op == Op::kContinue) {
    loop->is_skipping = true;
  } else if (op == Op::kContinuing) {
    if (scope_ != loop->scope) close_scope(at);
    loop->is_skipping = false;
  } else if (ir::divides_construct(op)) {
    close_scope(at);
    open_scope(statement, false);
  } else if (ir::closes_construct(op)) {
    close_scope(at);
    if (loop != nullptr && loop->is_skipping && scope_ == loop->scope) open_scope(statement, false);
  }
}

// Backward, so that an inline value knows the statements that it is printed in, and can tell its operands.
void Plan::place_declarations() {
  for (uint32_t at = size32(notes); at-- > 0;) {
    const ir::Inst& inst = code_.insts[at];
    const Note& own = notes[at];
    const bool is_statement = own.placement == Placement::kStatement;
    if (!is_statement && own.first_use == kNoIndex) continue;
    if (is_variable(inst.op) || (is_statement && own.uses != 0)) declare(at);
    const uint32_t first = is_statement ? at : own.first_use;
    const uint32_t last = is_statement ? at : own.last_use;
    for (const ValueId operand : code_.operands(inst)) {
      if (!ir::is_inst(operand)) continue;
      Note& used = note(operand);
      if (first <= used.first_use) used.declares = inst.op == Op::kStore && is_variable(code_[operand].op);
      used.first_use = std::min(used.first_use, first);
      used.last_use = std::max(used.last_use, last);
    }
  }
}

// As late and as deep as it can be.
void Plan::declare(uint32_t at) {
  Note& own = notes[at];
  const Op op = code_.insts[at].op;
  uint32_t statement = is_variable(op) ? own.first_use : at;
  uint32_t scope = notes[statement].scope;
  if ((own.declares || !is_variable(op)) && own.last_use < scopes_[scope].end) {
    notes[statement].declares = true;
  } else {
    // A variable of the source may carry a value from one lap to the next.
    while (own.last_use >= scopes_[scope].end || (op == Op::kVar && scopes_[scope].is_in_loop)) {
      statement = scopes_[scope].statement;
      scope = scopes_[scope].outer;
    }
    own.next_hoisted = std::exchange(notes[statement].first_hoisted, at);
  }
  scopes_[scope].last_need = std::max(scopes_[scope].last_need, own.last_use);
}

// kNoIndex if there is none.
uint32_t Plan::previous_statement(uint32_t at) const {
  while (--at != kNoIndex && notes[at].placement != Placement::kStatement) continue;
  return at;
}

void Plan::find_test(Loop& loop) {
  const uint32_t test = next_statement(loop.start + 1);
  if (code_.insts[test].op != Op::kIf || notes[test].first_hoisted != kNoIndex) return;
  uint32_t at = next_statement(test + 1);
  const auto take = [&](Op op) {
    const bool is_there = code_.insts[at].op == op;
    if (is_there) at = next_statement(at + 1);
    return is_there;
  };
  loop.breaks_if_true = take(Op::kBreak);
  take(Op::kElse);
  if ((loop.breaks_if_true || take(Op::kBreak)) && at == end_of_if(test)) loop.test = test;
}

// It may pass the declarations of other variables, as the phis of a loop leave them.
uint32_t Plan::find_initializer(const Loop& loop, ValueId counter) const {
  constexpr uint32_t kMostPassed = 16;
  Regions passed_reads = 0;
  bool passes_only_constants = true;
  uint32_t at = previous_statement(loop.start);
  for (uint32_t i = 0; i < kMostPassed && at != kNoIndex && code_.insts[at].op == Op::kStore && notes[at].declares;
       ++i) {
    const auto operands = code_.operands(code_.insts[at]);
    const bool is_constant = ir::is_constant(operands[1]);
    if (operands[0] == counter) {
      const bool can_pass = passes_only_constants || (is_constant && (passed_reads & notes[at].conduct.writes) == 0);
      const bool is_needed_later = notes[ir::index_of(counter)].last_use > loop.end;
      return can_pass && !is_needed_later && notes[at].first_hoisted == kNoIndex ? at : kNoIndex;
    }
    passed_reads |= notes[at].conduct.reads;
    passes_only_constants &= is_constant;
    at = previous_statement(at);
  }
  return kNoIndex;
}

// The update is the last assignment of a lap, and the initializer is the declaration of what it assigns.
void Plan::find_counter(Loop& loop) {
  uint32_t update = previous_statement(loop.end);
  if (update == loop.continuing && !loop.has_continue) update = previous_statement(update);
  if (code_.insts[update].op != Op::kStore || scopes_[loop.scope].last_need >= update) return;
  if (loop.has_continue && previous_statement(update) != loop.continuing) return;
  loop.initializer = find_initializer(loop, code_.operands(code_.insts[update])[0]);
  if (loop.initializer != kNoIndex) notes[loop.initializer].placement = Placement::kNowhere;
  const bool is_written_so = update > loop.continuing && previous_statement(update) == loop.continuing;
  if (loop.initializer == kNoIndex && !(is_written_so && (loop.test != kNoIndex || loop.has_continue))) return;
  loop.update = update;
  notes[update].placement = Placement::kNowhere;
}

}  // namespace woad::wgsl
