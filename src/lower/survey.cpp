#include "lower/survey.hpp"

namespace woad::lower {
namespace {

using ir::Op;
using ir::ValueId;

constexpr uint32_t kMostSsaBytes = 512;
constexpr uint32_t kMostSsaDepth = 6;       // A store to a part makes each level anew.
constexpr uint32_t kMostCarryingLoops = 8;  // That one store can be new to.
constexpr uint32_t kMostTests = 4;

// In SPIR-V.
constexpr uint32_t kVariableWords = 4;
constexpr uint32_t kLoadWords = 4;
constexpr uint32_t kStoreWords = 3;

bool only_breaks(std::span<const ir::Inst> after_if) {
  const size_t at = after_if[0].op == Op::kElse ? 1 : 0;
  return after_if[at].op == Op::kBreak && after_if[at + 1].op == Op::kEndIf;
}

}  // namespace

void Survey::declare(uint32_t at, ir::TypeId type) {
  const ir::Type& info = module_->types[type];
  links_[at] = size32(variables);
  const bool fits_ssa = !info.has(ir::kHasArray) && info.size <= kMostSsaBytes && info.depth <= kMostSsaDepth;
  variables.push_back({at, size32(open_loops_), fits_ssa});
  variables.back().outlook.memory_words = kVariableWords + kStoreWords;
}

void Survey::follow_pointer(const ir::Inst& inst, uint32_t at) {
  const auto operands = module_->code.operands(inst);
  const uint32_t variable = links_[at] = variable_of(operands[0]);
  if (variable != kNoIndex && inst.op == Op::kIndex && is_unknown(operands[1])) {
    variables[variable].fits_ssa = false;
  }
}

void Survey::note_load(ValueId pointer, uint32_t at) {
  if (variable_of(pointer) == kNoIndex) return;
  Variable& variable = variables[variable_of(pointer)];
  variable.outlook.memory_words += kLoadWords;
  variable.outlook.last_read = at;
  variable.read_in_loop = open_loops_.size() > variable.loop_depth ? open_loops_[variable.loop_depth] : kNoIndex;
}

void Survey::note_store(ValueId pointer, uint32_t at) {
  const uint32_t index = variable_of(pointer);
  if (index == kNoIndex) return;
  Variable& variable = variables[index];
  variable.outlook.memory_words += kStoreWords;
  const uint32_t previous = std::exchange(variable.last_store, at);
  if (previous != kNoIndex) links_[previous] = at;
  for (uint32_t depth = size32(open_loops_); depth > variable.loop_depth && variable.fits_ssa; --depth) {
    Loop& loop = loops[open_loops_[depth - 1]];
    if (previous != kNoIndex && previous > loop.start) break;
    const bool is_innermost = depth == open_loops_.size();
    const uint32_t next = std::exchange(loop.first_carried, size32(carried));
    carried.push_back({index, at, next, is_innermost, is_innermost && is_directly_in_loop() && !loop.may_continue});
    if (open_loops_.size() - depth == kMostCarryingLoops) variable.fits_ssa = false;
  }
}

void Survey::note_test(uint32_t at) {
  Loop& loop = loops[open_loops_.back()];
  if (loop.may_continue || loop.tests == kMostTests) return;
  ++loop.tests;
  loop.last_test = at;
  set(at, kIsTest);
}

void Survey::open(Op op, uint32_t at) {
  if (op == Op::kIf && is_directly_in_loop() && only_breaks(body_.subspan(at + 1))) {
    set(at, kIsExit);
    note_test(at);
  }
  const bool is_breakable = op != Op::kIf || constructs_.empty();
  constructs_.push_back({op, at, at, is_breakable ? at : constructs_.back().break_target});
  if (op != Op::kLoop) return;
  open_loops_.push_back(links_[at] = size32(loops));
  loops.push_back({at});
}

void Survey::note_jump(Op op) {
  if (op == Op::kBreak && body_[constructs_.back().break_target].op == Op::kSwitch) {
    return set(constructs_.back().break_target, kHasBreak);
  }
  if (open_loops_.empty()) return;
  Loop& loop = loops[open_loops_.back()];
  if (op == Op::kContinue) {
    loop.may_continue = true;
  } else {
    ++loop.exits;
    loop.has_return |= op == Op::kReturn;
  }
}

void Survey::note_control(Op op, uint32_t at) {
  switch (op) {
    case Op::kIf:
    case Op::kSwitch:
    case Op::kLoop: return open(op, at);
    case Op::kElse:
    case Op::kCase: links_[std::exchange(constructs_.back().last_marker, at)] = at; return;
    case Op::kEndIf:
    case Op::kEndSwitch:
      links_[constructs_.back().last_marker] = at;
      links_[at] = constructs_.back().start;
      return constructs_.pop_back();
    case Op::kContinuing: loops[open_loops_.back()].may_continue = false; return;
    case Op::kEndLoop: {
      Loop& loop = loops[open_loops_.back()];
      loop.end = at;
      open_loops_.pop_back();
      if (loop.has_return) note_jump(Op::kReturn);
      return constructs_.pop_back();
    }
    case Op::kWhile:
    case Op::kBreakIf: note_test(at); [[fallthrough]];
    default: note_jump(op);
  }
}

// A value is spilled where it is defined, and not at an index, which may be in a loop.
void Survey::mark_spills() {
  for (uint32_t at = size32(body_); at-- > 0;) {
    const ir::Inst& inst = body_[at];
    if ((inst.op != Op::kIndex && inst.op != Op::kMember && inst.op != Op::kLet) || ir::is_pointer(inst.type)) continue;
    const auto operands = module_->code.operands(inst);
    if (!ir::is_inst(operands[0])) continue;
    const bool has_runtime_index =
        inst.op == Op::kIndex && is_unknown(operands[1]) && !ir::is_vector(module_->type_of(operands[0]));
    if (has_runtime_index || has(at, kNeedsSpill)) set(ir::index_of(operands[0]) - first_, kNeedsSpill);
  }
}

void Survey::run(const ir::Module& module, const Pipeline& pipeline, const ir::Function& function) {
  module_ = &module;
  pipeline_ = &pipeline;
  body_ = module.body(function);
  first_ = function.body.first;
  marks_.assign(body_.size(), 0);
  links_.assign(body_.size(), kNoIndex);
  variables.clear();
  loops.clear();
  carried.clear();
  for (uint32_t at = 0; const ir::Inst& inst : body_) {
    const ValueId* const operands = module.code.operands(inst).data();
    switch (inst.op) {
      case Op::kVar: declare(at, ir::store_type(inst.type)); break;
      case Op::kLoad: note_load(operands[0], at); break;
      case Op::kStore: note_store(operands[0], at); break;
      case Op::kLet:
      case Op::kIndex:
      case Op::kMember:
        if (ir::is_pointer(inst.type)) follow_pointer(inst, at);
        break;
      case Op::kCall:
        for (const ValueId argument : module.code.operands(inst)) {
          if (!ir::is_pointer(module.type_of(argument)) || variable_of(argument) == kNoIndex) continue;
          variables[variable_of(argument)].fits_ssa = false;
        }
        break;
      default:
        if (ir::is_control(inst.op)) note_control(inst.op, at);
    }
    ++at;
  }
  for (Variable& variable : variables) {
    if (variable.read_in_loop != kNoIndex) variable.outlook.last_read = loops[variable.read_in_loop].end;
  }
  if ((function.effects & ir::kIndexesValues) != 0) mark_spills();
}

}  // namespace woad::lower
