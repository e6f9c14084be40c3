// Control flow: what can be reached, which values and facts hold in each block, and the phis where branches meet.
#include "optimize/builder.hpp"
#include "optimize/dead_code.hpp"

namespace woad::optimize {
namespace {

constexpr uint32_t kMostLearningSteps = 32;

}  // namespace

void Builder::begin_function() {
  first_ = next_index();
  is_reachable_ = true;
  last_writes_.fill(kNoIndex);
  notes_.clear();
  blocks_.clear();
  block_ = add_block(kNoIndex);
  numbering_.forget_all();
  facts_.begin_function();
  variables_.begin_function();
}

void Builder::expect(uint32_t insts) {
  out.code.insts.make_room(insts);
  out.code.operand_pool.make_room(size_t{2} * insts);
  notes_.reserve(insts);
  facts_.reserve(insts);
  numbering_.reserve(insts);
}

// Memory has the same value as each phi of a retired variable, and is smaller once it is in use.
void Builder::load_retired_phis() {
  for (uint32_t i = first_; i < next_index(); ++i) {
    ir::Inst& inst = out.code.insts[i];
    if (inst.op != Op::kPhi || !(is_text() || variables_[note(i).variable].is_retired)) continue;
    inst.op = Op::kLoad;
    inst.operand_count = 1;
    out.code.operand_pool[inst.first_operand] = variables_[note(i).variable].pointer;
  }
}

void Builder::end_function() {
  if (is_text() || variables_.has_retired_any()) load_retired_phis();
  DeadCode(*this).remove();
}

uint32_t Builder::add_marker(Op op, std::span<const ValueId> operands, uint32_t detail) {
  return ir::index_of(append({op, TypeId::kVoid, operands, detail}));
}

uint32_t Builder::add_block(uint32_t opener) {
  blocks_.push_back({opener});
  return size32(blocks_) - 1;
}

void Builder::open(uint32_t opener) {
  const Op op = out.code.insts[opener].op;
  Frame frame = {opener, block_, facts_.checkpoint(), variables_.open_join(), size32(frames_), size32(frames_)};
  if (op == Op::kIf) frame.break_frame = frames_.empty() ? kNoIndex : frames_.back().break_frame;
  if (op != Op::kLoop) frame.loop_frame = frames_.empty() ? kNoIndex : frames_.back().loop_frame;
  frames_.push_back(frame);
  block_ = add_block(opener);
}

void Builder::end_arm() {
  if (is_reachable_) variables_.add_edge(frames_.back().end);
  blocks_[block_].is_open = false;
  facts_.undo_to(frames_.back().facts_before);
}

void Builder::next_arm() {
  end_arm();
  variables_.roll_back();
  block_ = add_block(frames_.back().opener);
  is_reachable_ = true;
}

void Builder::close(Op op) {
  end_arm();
  const uint32_t arm = std::exchange(block_, frames_.back().outer_block);
  is_reachable_ = variables_.edges(frames_.back().end) != 0;
  frames_.pop_back();
  join(add_marker(op), arm);
}

void Builder::join(uint32_t marker, uint32_t arm) {
  for (const Variables::Meeting& meeting : variables_.close_join()) {
    const ValueId value = merge(meeting, arm);
    if (variables_[meeting.variable].has_range) assume(value, meeting.range);
    variables_.assign(meeting.variable, value);
  }
  out.code.insts[marker].detail = next_index() - marker - 1;
}

ValueId Builder::merge(const Variables::Meeting& meeting, uint32_t arm) {
  const uint32_t opener = blocks_[arm].opener;
  const auto is_from_before = [&](ValueId value) { return !ir::is_inst(value) || ir::index_of(value) < opener; };
  if (meeting.common != ValueId::kNone) {
    return is_from_before(meeting.common) ? meeting.common : add_phi(meeting.variable, {&meeting.common, 1}, arm);
  }
  // With no phi to need it, the branch may turn out to be dead.
  const auto values = variables_.values(meeting);
  const TypeId type = type_of(values[0]);
  if (out.code.insts[opener].op == Op::kIf && ir::is_basic(type) && !ir::is_matrix(type) &&
      std::ranges::all_of(values, is_from_before)) {
    return select(condition_of(opener), values[0], values[1]);
  }
  return add_phi(meeting.variable, values, arm);
}

ValueId Builder::add_phi(VariableId id, std::span<const ValueId> values, uint32_t arm) {
  const ir::Inst& variable = out.code[variables_[id].pointer];
  const ValueId phi = append({Op::kPhi, ir::store_type(variable.type), values, variable.detail});
  note(phi) = {.block = arm, .variable = id, .is_named = true};
  return phi;
}

void Builder::begin_if(ValueId condition) {
  open(add_marker(Op::kIf, {&condition, 1}));
  learn(condition, true);
}

ValueId Builder::condition_of(uint32_t opener) const { return out.code.operands(out.code.insts[opener])[0]; }

void Builder::begin_second_arm() {
  frames_.back().has_else = true;
  frames_.back().first_arm_ends = is_reachable_;
  next_arm();
  learn(condition_of(frames_.back().opener), false);
}

void Builder::begin_else() {
  begin_second_arm();
  add_marker(Op::kElse);
}

// After `if i >= n { return; }`, it is known that `i < n`.
void Builder::end_if() {
  if (!frames_.back().has_else) begin_second_arm();
  const Frame frame = frames_.back();
  const bool second_arm_ends = is_reachable_;
  close(Op::kEndIf);
  if (frame.first_arm_ends != second_arm_ends) learn(condition_of(frame.opener), frame.first_arm_ends);
}

void Builder::begin_switch(ValueId selector, uint32_t constants) {
  open(add_marker(Op::kSwitch, {&selector, 1}, constants));
  is_reachable_ = false;
}

void Builder::begin_case(std::span<const ValueId> constants, bool is_default) {
  next_arm();
  add_marker(Op::kCase, constants, is_default ? 1 : 0);
}

void Builder::end_switch() { close(Op::kEndSwitch); }

// A phi's second operand is set when the loop ends.
uint32_t Builder::begin_loop(std::span<const ValueId> stored) {
  note_any_write();
  const uint32_t opener = add_marker(Op::kLoop);
  const uint32_t header = add_block(opener);
  for (const ValueId pointer : stored) {
    const VariableId id = ssa_id(pointer);
    if (id == VariableId::kNone || !variables_.pay_for_phi(id, 2)) continue;
    variables_.assign(id, add_phi(id, std::array{variables_[id].value, variables_[id].value}, header));
  }
  out.code.insts[opener].detail = next_index() - opener - 1;
  open(opener);
  frames_.back().first_block = block_;
  frames_.back().continuing = variables_.open_join();
  return opener;
}

void Builder::unroll(uint32_t loop) {
  ir::Inst& marker = out.code.insts[loop];
  if (std::exchange(marker.operand_count, uint16_t{1}) != 0) return;
  marker.first_operand = size32(out.code.operand_pool);
  out.code.operand_pool.push_back(number(TypeId::kBool, 1));
}

void Builder::leave_loop(ValueId condition, bool when) {
  if (truth(condition) == !when) return;
  if (truth(condition) == when && !frames_.back().is_continuing) return jump(Op::kBreak);
  variables_.add_edge(frames_.back().end);
  add_marker(when ? Op::kBreakIf : Op::kWhile, {&condition, 1});
  learn(condition, !when);
}

void Builder::note_continue(uint32_t loop_frame) {
  Frame& loop = frames_[loop_frame];
  variables_.add_edge(loop.continuing);
  if (loop.facts_at_continue != kNoIndex) return;
  const bool is_nested = loop_frame + 1 < frames_.size();
  loop.facts_at_continue = is_nested ? frames_[loop_frame + 1].facts_before : facts_.checkpoint();
  (is_nested ? frames_[loop_frame + 1].outer_block : block_) = add_block(loop.opener);
}

void Builder::begin_continuing() {
  Frame& loop = frames_.back();
  loop.is_continuing = true;
  if (loop.facts_at_continue == kNoIndex) {
    variables_.drop_join();
    add_marker(Op::kContinuing);
    return;
  }
  if (is_reachable_) variables_.add_edge(loop.continuing);
  is_reachable_ = true;
  facts_.undo_to(loop.facts_at_continue);
  blocks_[block_].is_open = false;
  block_ = loop.first_block;
  join(add_marker(Op::kContinuing), block_);
}

void Builder::complete_loop_phis(uint32_t opener) {
  for (uint32_t i = opener + 1; i <= opener + out.code.insts[opener].detail; ++i) {
    ir::Inst& phi = out.code.insts[i];
    variables_.note_store(note(i).variable, next_index());
    const Variables::Variable& variable = variables_[note(i).variable];
    if (!is_reachable_ || variable.is_retired || variable.value == ir::make_value(ir::ValueKind::kInst, i)) {
      phi.operand_count = 1;
    } else {
      out.code.operand_pool[phi.first_operand + 1] = variable.value;
    }
  }
}

void Builder::end_loop() {
  complete_loop_phis(frames_.back().opener);
  is_reachable_ = false;
  close(Op::kEndLoop);
}

void Builder::jump(Op op, ValueId result) {
  if (op == Op::kBreak) variables_.add_edge(frames_[frames_.back().break_frame].end);
  if (op == Op::kContinue) note_continue(frames_.back().loop_frame);
  add_marker(op, {&result, result == ValueId::kNone ? 0U : 1U});
  is_reachable_ = false;
}

void Builder::learn(ValueId condition, bool truth) {
  uint32_t steps = kMostLearningSteps;
  learn_parts(condition, truth, steps);
}

// Every component of the condition is `truth`.
void Builder::learn_parts(ValueId condition, bool truth, uint32_t& steps) {
  if (!ir::is_inst(condition) || steps == 0) return;
  --steps;
  assume(condition, Interval::single(truth ? 1 : 0));
  const ir::Inst& inst = out.code[condition];
  const auto operands = out.code.operands(inst);
  switch (inst.op) {
    case Op::kCopy: return learn_parts(operands[0], truth, steps);
    case Op::kNot: return learn_parts(operands[0], !truth, steps);
    case Op::kAll:
    case Op::kAnd:
    case Op::kAny:
    case Op::kOr:
      if ((inst.op == Op::kAll || inst.op == Op::kAnd) != truth) return;
      for (const ValueId operand : operands) learn_parts(operand, truth, steps);
      return;
    case Op::kPhi: return learn_phi(condition, truth, steps);
    default:
      if (!ir::is_comparison(inst.op) || !has_range(type_of(operands[0]))) return;
      facts_.learn_comparison(inst.op, operands[0], operands[1], truth);
  }
}

// An `&&` or `||` with branches: if one arm gives the other constant, then that arm has not run.
void Builder::learn_phi(ValueId phi, bool truth, uint32_t& steps) {
  const uint32_t marker = blocks_[note(phi).block].opener;
  const auto values = out.code.operands(out.code[phi]);
  if (marker == kNoIndex || out.code.insts[marker].op != Op::kIf || values.size() != 2) return;
  for (const size_t arm : {0U, 1U}) {
    if (!ir::is_constant(values[1 - arm]) || this->truth(values[1 - arm]) != !truth) continue;
    learn_parts(condition_of(marker), arm == 0, steps);
    learn_parts(values[arm], truth, steps);
  }
}

}  // namespace woad::optimize
