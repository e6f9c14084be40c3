// A value is printed at its use if nothing on the way could tell. One that is found not to get there is pinned: it
// gets a name where it stands, which is right since its own operands have been shown to get that far.
#include "wgsl/plan.hpp"

namespace woad::wgsl {
namespace {

using ir::Op;
using ir::ValueId;

// In operations. Browsers limit the depth, and readers the weight.
constexpr uint32_t kDeepestExpression = 24;
constexpr uint32_t kHeaviestExpression = 64;
constexpr uint32_t kHeaviestRepeated = 4;

template <typename Visit>
void for_each_region(Regions regions, Visit visit) {
  for (; regions != 0; regions &= regions - 1) visit(static_cast<size_t>(std::countr_zero(regions)));
}

void join(std::array<uint32_t, kRegionCount>& into, const std::array<uint32_t, kRegionCount>& other) {
  for (size_t i = 0; i < kRegionCount; ++i) into[i] = std::max(into[i], other[i]);
}

// No `var` can hold it.
bool is_unnamable(const ir::Module& module, const ir::Inst& inst) {
  return ir::is_pointer(inst.type) || (inst.op == Op::kLoad && module.types[inst.type].is_handle());
}

}  // namespace

void Plan::choose_inline() {
  scopes_.assign(1, {});
  scope_ = last_control_ = 0;
  last_write_ = last_read_ = {};
  for (uint32_t at = 0; at < notes.size(); ++at) {
    const ir::Inst& inst = code_.insts[at];
    Note& own = notes[at];
    if (own.placement == Placement::kNowhere) continue;
    own.scope = scope_;
    const Conduct conduct = own.conduct;
    gather_operands(at, inst);
    if (is_redundant_store(inst)) {
      own.placement = Placement::kNowhere;
      continue;
    }
    for_each_region(conduct.reads, [&](size_t region) { last_read_[region] = at; });
    for_each_region(conduct.writes, [&](size_t region) { last_write_[region] = at; });
    if (own.uses != 0 && inst.op != Op::kLet) place_value(at);
    if (!ir::is_control(inst.op)) continue;
    last_control_ = at;
    ir::is_jump(inst.op) || inst.op == Op::kBreakIf ? follow_jump(inst.op) : follow_marker(at, inst.op);
  }
}

bool Plan::can_move_here(uint32_t from) const {
  const Note& moved = notes[from];
  if (moved.is_short && moved.conduct.reads == 0) return true;
  uint32_t obstacle = moved.conduct.is_ordered() ? last_control_ : 0;
  for_each_region(moved.conduct.reads | moved.conduct.writes,
                  [&](size_t region) { obstacle = std::max(obstacle, last_write_[region]); });
  for_each_region(moved.conduct.writes, [&](size_t region) { obstacle = std::max(obstacle, last_read_[region]); });
  if (obstacle > from) return false;
  if (moved.is_short) return true;
  // Work goes neither into a loop, nor out of a block.
  const bool enters_loop = !open_.empty() && open_.back().loop != kNoIndex && open_[open_.back().loop].marker > from;
  return !enters_loop && scopes_[moved.scope].end == kNoIndex;
}

void Plan::pin(ValueId value) {
  if (!ir::is_inst(value) || note(value).placement != Placement::kInline) return;
  Note& own = note(value);
  if (!is_unnamable(work_, code_[value])) return void(own.placement = Placement::kStatement);
  for (const ValueId operand : code_.operands(code_[value])) pin(operand);
  own.conduct = {};
  own.weight = own.depth = 1;
  own.is_short = true;
}

void Plan::gather_operands(uint32_t at, const ir::Inst& inst) {
  Note& own = notes[at];
  const auto operands = code_.operands(inst);
  const bool may_skip_last = inst.type == ir::TypeId::kBool && (inst.op == Op::kAnd || inst.op == Op::kOr);
  uint32_t weight = inst.op == Op::kLoad ? 0 : 1;
  own.is_short = own.uses != 0 && own.conduct.is_repeatable() && is_short_step(inst);
  for (const ValueId& operand : operands) {
    if (!ir::is_inst(operand) || note(operand).placement != Placement::kInline) continue;
    const Note& part = note(operand);
    const bool may_be_lost = may_skip_last && &operand == &operands.back() && part.conduct.is_ordered();
    if (may_be_lost || !can_move_here(ir::index_of(operand))) pin(operand);
    if (part.placement != Placement::kInline) continue;
    own.conduct |= part.conduct;
    own.is_short &= part.is_short;
    own.depth = std::max(own.depth, static_cast<uint8_t>(part.depth + 1));
    weight += part.weight;
  }
  own.weight = static_cast<uint8_t>(std::min(weight, kHeaviestExpression));
  own.is_short &= weight <= kHeaviestRepeated;
}

// It is as cheap as a name, and about as long.
bool Plan::is_short_step(const ir::Inst& inst) const {
  const auto operands = code_.operands(inst);
  switch (inst.op) {
    case Op::kLoad:
    case Op::kIndex:
    case Op::kSwizzle: return true;
    // A builtin's result struct cannot be hoisted, since its type has no name.
    case Op::kMember: return !ir::is_inst(operands[0]) || !ir::is_builtin_function(code_[operands[0]].op);
    case Op::kConvert:
    case Op::kAdd:
    case Op::kSubtract:
      return (inst.type == ir::TypeId::kI32 || inst.type == ir::TypeId::kU32) &&
             (inst.op == Op::kConvert ? ir::is_integer(ir::scalar_of(work_.type_of(operands[0])))
                                      : ir::is_constant(operands[1]));
    default: return false;
  }
}

// `x = x`, in a variable of the function.
bool Plan::is_redundant_store(const ir::Inst& inst) const {
  if (inst.op != Op::kStore) return false;
  const ValueId pointer = code_.operands(inst)[0];
  const ValueId value = code_.operands(inst)[1];
  return code_.is(value, Op::kLoad) && code_.operand(value, 0) == pointer && ir::is_inst(pointer) &&
         is_variable(code_[pointer].op) && notes[ir::index_of(value)].placement == Placement::kInline;
}

void Plan::place_value(uint32_t at) {
  Note& own = notes[at];
  own.placement = Placement::kInline;
  if (code_.insts[at].position == kIsGuarded) return;
  const bool is_unwieldy = own.depth >= kDeepestExpression || own.weight >= kHeaviestExpression;
  if (is_unwieldy || (own.uses > 1 && !own.is_short)) pin(ir::make_value(ir::ValueKind::kInst, at));
}

void Plan::follow_jump(Op op) {
  if (op == Op::kBreak || op == Op::kBreakIf) join(open_[open_.back().breakable].after, last_write_);
  if (op == Op::kContinue) join(open_[open_.back().loop].continuing, last_write_);
  if (op != Op::kBreakIf) last_write_ = {};
  follow_scopes(last_control_, op);
}

void Plan::follow_marker(uint32_t at, Op op) {
  if (ir::opens_construct(op)) {
    // A later lap comes after all that the loop writes.
    if (op == Op::kLoop) {
      for_each_region(loops[notes[at].link].writes, [&](size_t region) { last_write_[region] = at; });
    }
    const uint32_t own = size32(open_);
    const uint32_t breakable = op != Op::kIf ? own : own != 0 ? open_.back().breakable : kNoIndex;
    const uint32_t loop = op == Op::kLoop ? own : own != 0 ? open_.back().loop : kNoIndex;
    open_.push_back({.before = last_write_, .marker = at, .breakable = breakable, .loop = loop});
    return follow_scopes(at, op);
  }
  follow_scopes(at, op);
  Construct& construct = open_.back();
  if (op == Op::kContinuing) return join(last_write_, construct.continuing);
  if (op != Op::kEndLoop) join(construct.after, last_write_);
  if (op == Op::kEndIf) join(construct.after, construct.before);
  if (op == Op::kElse || op == Op::kEndIf) notes[std::exchange(construct.marker, at)].link = at;
  last_write_ = ir::closes_construct(op) ? construct.after : construct.before;
  if (ir::closes_construct(op)) open_.pop_back();
}

}  // namespace woad::wgsl
