#include "optimize/dead_code.hpp"

#include "ir/purity.hpp"

namespace woad::optimize {

// An If or Switch is needed only for what is in it. A loop may never end, and stays.
bool DeadCode::is_needed_anyway(const ir::Inst& inst) const {
  if (ir::is_control(inst.op)) return !ir::is_selection_marker(inst.op);
  if (inst.op != Op::kStore) return ir::purity_of(inst.op) == ir::Purity::kEffect;
  const ValueId root = b_.local_root(code_.operands(inst)[0]);
  if (root == ValueId::kNone) return true;
  const Builder::Note& note = b_.note(root);
  return note.is_read || (note.variable != VariableId::kNone && b_.variables_[note.variable].is_retired);
}

inline void DeadCode::keep(uint32_t index) {
  if (!std::exchange(b_.note(index).is_live, true) && index > cursor_) passed_.push_back(index);
}

void DeadCode::keep_inputs(uint32_t index) {
  const ir::Inst& inst = code_.insts[index];
  const Builder::Note& note = b_.note(index);
  for (const ValueId operand : code_.operands(inst)) {
    if (ir::is_inst(operand)) keep(ir::index_of(operand));
  }
  if (note.block != 0) keep(b_.blocks_[note.block].opener);
}

// Backward, since an instruction comes after what it needs.
void DeadCode::mark() {
  for (cursor_ = b_.next_index(); cursor_-- > b_.first_;) {
    bool& is_live = b_.note(cursor_).is_live;
    is_live = is_live || is_needed_anyway(code_.insts[cursor_]);
    if (is_live) keep_inputs(cursor_);
    while (!passed_.empty()) {
      const uint32_t index = passed_.back();
      passed_.pop_back();
      keep_inputs(index);
    }
  }
}

void DeadCode::sweep() {
  const auto drop = [](ir::Inst& inst) { inst = {Op::kNothing, 0, TypeId::kVoid}; };
  SmallVector<bool, 32> constructs;  // Whether each open one is live.
  ir::Inst* previous = nullptr;
  for (uint32_t i = b_.first_; i < b_.next_index(); ++i) {
    ir::Inst& inst = code_.insts[i];
    bool is_live = b_.note(i).is_live;
    if (ir::is_control(inst.op)) {
      if (ir::opens_construct(inst.op)) constructs.push_back(is_live);
      if (!ir::is_jump(inst.op)) is_live = constructs.back();
      if (ir::closes_construct(inst.op)) constructs.pop_back();
      if (is_live && inst.op == Op::kEndIf && previous->op == Op::kElse) drop(*previous);
    } else if (inst.op == Op::kLet && b_.note(code_.operands(inst)[0]).is_live) {
      continue;
    }
    if (is_live) {
      previous = &inst;
    } else {
      drop(inst);
    }
  }
}

void DeadCode::remove() {
  mark();
  sweep();
}

}  // namespace woad::optimize
