#include "text/plan.hpp"

#include <algorithm>

#include "ir/builtins.hpp"

namespace woad::text {
namespace {

using ir::Op;
using ir::ValueId;

constexpr uint32_t kDeepestExpression = 32;
constexpr uint32_t kMostUpdates = 3;

// The earliest of `next` in a set of spaces.
uint32_t earliest(std::span<const uint32_t> next, uint32_t spaces) {
  uint32_t found = kNoIndex;
  for (spaces &= (1U << next.size()) - 1; spaces != 0; spaces &= spaces - 1) {
    found = std::min(found, next[static_cast<size_t>(std::countr_zero(spaces))]);
  }
  return found;
}

void set_all(std::span<uint32_t> next, uint32_t spaces, uint32_t at) {
  for (spaces &= (1U << next.size()) - 1; spaces != 0; spaces &= spaces - 1) {
    next[static_cast<size_t>(std::countr_zero(spaces))] = at;
  }
}

}  // namespace

void Plan::begin(const ir::Function& function) {
  body_ = module_.body(function);
  first_ = function.body.first;
  notes.assign(body_.size(), {});
  loops.clear();
  shared.clear();
  next_write_.fill(kNoIndex);
  next_read_.fill(kNoIndex);
  next_effect_ = next_collective_ = next_control_ = next_statement_ = next_real_statement_ = kNoIndex;
}

void Plan::find_constructs() {
  SmallVector<uint32_t, 16> branches;
  for (uint32_t at = 0; at < body_.size(); ++at) {
    switch (body_[at].op) {
      case Op::kIf: branches.push_back(at); break;
      case Op::kElse: notes[std::exchange(branches.back(), at)].link = at; break;
      case Op::kEndIf:
        notes[branches.back()].link = at;
        branches.pop_back();
        break;
      case Op::kLoop:
        open_.push_back(notes[at].link = size32(loops));
        loops.push_back({at});
        break;
      case Op::kContinue: loops[open_.back()].has_continue = true; break;
      case Op::kContinuing: loops[notes[at].link = open_.back()].continuing = at; break;
      case Op::kEndLoop:
        loops[notes[at].link = open_.back()].end = at;
        open_.pop_back();
        break;
      default: break;
    }
  }
}

// Calls `visit(note, is_written)` for each of the function's own variables that the instruction reads or writes.
template <typename Visit>
void Plan::for_each_variable(const ir::Inst& inst, Visit visit) {
  const auto operands = code_.operands(inst);
  if (inst.op == Op::kLoad || inst.op == Op::kStore) {
    if (const ValueId root = root_of(code_, operands[0]); ir::is_inst(root)) visit(note(root), inst.op == Op::kStore);
  }
  for (uint32_t i = 0; inst.op == Op::kCall && i < operands.size(); ++i) {
    if (ir::is_inst(operands[i]) && ir::is_pointer(code_[operands[i]].type)) {
      visit(note(operands[i]), calls_.writes_through(ir::FunctionId{inst.detail}, i));
    }
  }
}

bool Plan::is_leaf(ValueId value) const {
  if (code_.is(value, Op::kMember)) value = code_.operand(value, 0);
  if (!ir::is_inst(value)) return true;
  const Op op = code_[value].op;
  return op == Op::kCopy || op == Op::kParameter ||
         (op == Op::kLoad && !code_.is(code_.operand(value, 0), Op::kAccess));
}

// Repeating it repeats no other access. Anything but these is either short itself, or gets a name.
bool Plan::is_short_index(ValueId index) const {
  if (code_.is(index, Op::kBitcast)) index = code_.operand(index, 0);
  if (is_leaf(index)) return true;
  const Op op = code_[index].op;
  return op != Op::kLoad && op != Op::kMember && op != Op::kSwizzle && op != Op::kBitcast;
}

// Guards rely on facts about the one value that was loaded, so memory that another invocation may write is read once.
bool Plan::can_reload(ValueId pointer) const {
  const ir::TypeId type = module_.type_of(pointer);
  const bool is_shared = ir::space_of(type) == ir::Space::kStorage || ir::space_of(type) == ir::Space::kWorkgroup;
  if (is_shared && ir::access_of(type) != ir::Access::kRead) return false;
  return !code_.is(pointer, Op::kAccess) ||
         std::ranges::all_of(code_.operands(code_[pointer]).subspan(1), [&](ValueId i) { return is_short_index(i); });
}

// Whether it may be printed as often as it is used: it gives the same each time, and is about as short as a name.
bool Plan::is_cheap(const ir::Inst& inst) const {
  switch (inst.op) {
    case Op::kLoad: return can_reload(code_.operands(inst)[0]);
    case Op::kMember:
    case Op::kSwizzle:
    case Op::kBitcast: return true;
    case Op::kAdd:
    case Op::kSubtract:
      return std::ranges::all_of(code_.operands(inst), [&](ValueId operand) { return is_leaf(operand); });
    default: return false;
  }
}

// As far as its uses go.
bool Plan::suits_inline(const ir::Inst& inst, const Note& own) const {
  if (inst.op == Op::kAccess || inst.op == Op::kParameter) return true;
  if (inst.op == Op::kVar || inst.op == Op::kCopy || own.uses == 0 || own.depth >= kDeepestExpression ||
      (own.demands & kOwnStatements) != 0) {
    return false;
  }
  return (own.uses == 1 && next_control_ >= own.last_use) || is_cheap(inst);
}

bool Plan::can_move(const ir::Inst& inst, const Note& own, const Conduct& conduct) {
  uint32_t obstacle = std::min(earliest(next_write_, conduct.reads), earliest(next_read_, conduct.writes));
  bool is_ordered = conduct.has_effects || conduct.is_collective;
  for_each_variable(inst, [&](const Note& variable, bool is_written) {
    obstacle = std::min({obstacle, variable.next_write, is_written ? variable.next_read : kNoIndex});
    is_ordered |= is_written;
  });
  if (is_ordered && own.is_conditional) return false;
  // The effect may be a `discard`, which changes who takes part.
  if (conduct.has_effects) obstacle = std::min(obstacle, next_collective_);
  return std::min(obstacle, is_ordered ? next_effect_ : kNoIndex) >= own.last_use;
}

void Plan::record(uint32_t at, const ir::Inst& inst, const Conduct& conduct) {
  set_all(next_write_, conduct.writes, at);
  set_all(next_read_, conduct.reads, at);
  if (conduct.has_effects) next_effect_ = at;
  if (conduct.is_collective) next_collective_ = at;
  for_each_variable(inst, [&](Note& variable, bool is_written) {
    // A call may copy its variable in before it computes its other arguments.
    if (inst.op != Op::kStore) variable.next_read = inst.op == Op::kCall ? at - 1 : at;
    if (is_written) variable.next_write = next_effect_ = at;
  });
}

void Plan::use_operands(uint32_t at, const ir::Inst& inst) {
  const Note own = notes[at];
  const bool is_inline = own.placement == Placement::kInline;
  const bool repeats = (own.demands & kRepeatsOperands) != 0;
  const bool may_skip =
      inst.op == Op::kSelect || (inst.type == ir::TypeId::kBool && (inst.op == Op::kAnd || inst.op == Op::kOr));
  // A repeated operand may be printed after the instruction's own write.
  const uint32_t here = std::max(is_inline ? own.last_use : at, repeats ? at + 1 : at);
  const uint32_t uses = (is_inline ? own.uses : 1) * (repeats ? 2 : 1);
  const auto depth = static_cast<uint8_t>(is_inline ? own.depth + 1 : 0);
  const bool is_conditional = may_skip || (is_inline && own.is_conditional);
  const uint32_t loop_start = open_.empty() ? 0 : loops[open_.back()].start;
  for (const ValueId operand : code_.operands(inst)) {
    if (!ir::is_inst(operand)) continue;
    Note& used = note(operand);
    used.uses = std::min(used.uses + uses, 2U);
    used.depth = std::max(used.depth, depth);
    used.is_conditional |= is_conditional;
    used.last_use = std::max(used.last_use, here);
    // The next lap of a loop needs what comes from outside it again.
    if (const uint32_t definition = ir::index_of(operand) - first_; definition < loop_start) {
      const auto loop = std::ranges::upper_bound(open_, definition, {}, [&](uint32_t i) { return loops[i].start; });
      used.last_use = std::max(used.last_use, loops[*loop].end);
    }
  }
}

void Plan::choose_form(Loop& loop) {
  const Op first = body_[next_statement_].op;
  if (first == Op::kWhile || first == Op::kBreakIf) loop.test = next_statement_;
  const bool is_for = loop.has_simple_update && loop.updates <= kMostUpdates && loop.first_shared == kNoIndex;
  loop.form = is_for && loop.updates != 0    ? LoopForm::kFor
              : is_for || !loop.has_continue ? LoopForm::kPlain
                                             : LoopForm::kGated;
  if (loop.form != LoopForm::kGated) return;
  loop.test = kNoIndex;
  for (uint32_t i = loop.first_shared; i != kNoIndex; i = shared[i].next) notes[shared[i].inst].is_hoisted = true;
}

void Plan::place_statement(uint32_t at, const ir::Inst& inst) {
  Note& own = notes[at];
  own.placement = Placement::kStatement;
  if (inst.op == Op::kEndLoop || inst.op == Op::kLoop || inst.op == Op::kContinuing) {
    if (inst.op == Op::kEndLoop && !open_.empty() && at > loops[open_.back()].continuing) {
      loops[open_.back()].has_simple_update = false;
    }
    if (inst.op == Op::kEndLoop) open_.push_back(own.link);
    if (inst.op == Op::kLoop) {
      choose_form(loops[own.link]);
      open_.pop_back();
    }
  } else if (Loop* const loop = open_.empty() ? nullptr : &loops[open_.back()];
             loop != nullptr && at > loop->continuing) {
    ++loop->updates;
    loop->has_simple_update &= own.demands == 0 && own.uses == 0 && (inst.op == Op::kStore || inst.op == Op::kCall);
    if (inst.op == Op::kStore) loop->updated = root_of(code_, code_.operands(inst)[0]);
  } else if (loop != nullptr && own.last_use > loop->continuing) {
    shared.push_back({at, std::exchange(loop->first_shared, size32(shared))});
  }
  next_statement_ = at;
  if (inst.op == Op::kVar && next_real_statement_ != kNoIndex && body_[next_real_statement_].op == Op::kLoop) {
    Loop& loop = loops[notes[next_real_statement_].link];
    if (loop.form == LoopForm::kFor && loop.updated == ir::make_value(ir::ValueKind::kInst, first_ + at) &&
        own.last_use <= loop.end && inst.operand_count != 0) {
      own.placement = Placement::kLoopStart;
      loop.variable = at;
    }
  }
  if (inst.op != Op::kVar || (inst.operand_count != 0 && !ir::is_constant(code_.operands(inst)[0]))) {
    next_real_statement_ = at;
  }
}

// Backward, so that all uses of a value are known when it is met.
void Plan::make() {
  find_constructs();
  for (uint32_t at = size32(body_); at-- > 0;) {
    const ir::Inst& inst = body_[at];
    if (inst.op == Op::kNothing) continue;
    bool is_inline = inst.type != ir::TypeId::kVoid && suits_inline(inst, notes[at]);
    if (!is_inert(inst.op)) {
      const Conduct conduct = calls_.conduct(inst);
      is_inline = is_inline && can_move(inst, notes[at], conduct);
      record(at, inst, conduct);
    }
    if (!is_inline) place_statement(at, inst);
    use_operands(at, inst);
    if (ir::is_control(inst.op)) next_control_ = at;
  }
}

}  // namespace woad::text
