// What is printed at all.
#include "ir/builtins.hpp"
#include "wgsl/plan.hpp"

namespace woad::wgsl {

using ir::Op;
using ir::ValueId;

Conduct Plan::make() {
  notes.assign(code_.insts.size(), {});
  loops.clear();
  last_user_.resize(work_.globals.size());
  ++function_count_;
  const Conduct all = find_live();
  find_idle_resources();
  choose_inline();
  place_declarations();
  for (Loop& loop : loops) {
    find_test(loop);
    find_counter(loop);
  }
  return all;
}

// Backward, so that all uses of a value are known when it is met. It also finds what each loop writes.
Conduct Plan::find_live() {
  Conduct all;
  SmallVector<uint32_t, 16> around;
  for (uint32_t at = size32(notes); at-- > 0;) {
    const ir::Inst& inst = code_.insts[at];
    Note& own = notes[at];
    if (inst.op == Op::kNothing || inst.op == Op::kParameter || is_variable(inst.op)) continue;
    if (!is_inert(inst.op)) own.conduct = conducts_.of(inst);
    // How a texture is used decides its entry in a default layout.
    const bool is_needed = own.uses != 0 || inst.type == ir::TypeId::kVoid || own.conduct.writes != 0 ||
                           inst.op == Op::kCall || inst.op == Op::kLet || ir::info(inst.op).has(ir::kTexture);
    if (!is_needed) continue;
    own.placement = Placement::kStatement;
    all |= own.conduct;
    for (const ValueId operand : code_.operands(inst)) {
      if (ir::is_inst(operand)) note(operand).uses = note(operand).uses == 0 ? 1 : 2;
      if (ir::kind_of(operand) == ir::ValueKind::kGlobal) last_user_[ir::index_of(operand)] = function_count_;
    }
    if (inst.op == Op::kEndLoop) {
      around.push_back(size32(loops));
      loops.push_back({.end = at});
    }
    if (around.empty()) continue;
    Loop& loop = loops[around.back()];
    loop.writes |= own.conduct.writes;
    loop.has_continue |= inst.op == Op::kContinue;
    if (inst.op == Op::kContinuing) loop.continuing = at;
    if (inst.op != Op::kLoop) continue;
    loop.start = at;
    own.link = around.back();
    around.pop_back();
    if (!around.empty()) loops[around.back()].writes |= loop.writes;
  }
  return all;
}

void Plan::find_idle_resources() {
  idle_resources.clear();
  for (const ValueId operand : code_.operand_pool) {
    if (ir::kind_of(operand) != ir::ValueKind::kGlobal) continue;
    const bool is_idle = std::exchange(last_user_[ir::index_of(operand)], function_count_) != function_count_;
    if (is_idle && work_.globals[ir::as_global(operand)].space() >= ir::Space::kUniform) {
      idle_resources.push_back(ir::as_global(operand));
    }
  }
}

uint32_t Plan::next_statement(uint32_t at) const {
  while (at < notes.size() && notes[at].placement != Placement::kStatement) ++at;
  return at;
}

uint32_t Plan::end_of_if(uint32_t at) const {
  const uint32_t next = notes[at].link;
  return code_.insts[next].op == Op::kElse ? notes[next].link : next;
}

}  // namespace woad::wgsl
