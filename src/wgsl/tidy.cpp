#include "wgsl/tidy.hpp"

#include "ir/builtins.hpp"

namespace woad::wgsl {

using ir::Op;
using ir::TypeId;
using ir::ValueId;

void Tidy::copy(const ir::Function& function) {
  body_ = module_.body(function);
  first_ = function.body.first;
  usages_.assign(body_.size(), {});
  survey();
  folder_.begin_function(size32(body_));
  for (uint32_t at = 0; at < body_.size(); ++at) usages_[at].copy = copy_instruction(at);
}

// A compiler made it up.
bool Tidy::is_temporary(ValueId variable) const {
  return module_.code.is(variable, Op::kPhi) ||
         (module_.code.is(variable, Op::kVar) && module_.code[variable].detail == kNoIndex);
}

void Tidy::survey() {
  SmallVector<uint32_t, 16> blocks;
  blocks.push_back(0);
  is_open_.assign(1, true);
  for (uint32_t at = 0; at < body_.size(); ++at) {
    const ir::Inst& inst = body_[at];
    survey_operands(inst, blocks.back());
    if (inst.op > Op::kVar) continue;
    if (inst.op == Op::kVar && inst.operand_count != 0) usages_[at] = {.stores = 1, .block = blocks.back()};
    if (ir::divides_construct(inst.op) || ir::closes_construct(inst.op)) {
      is_open_[blocks.back()] = false;
      blocks.pop_back();
    }
    if (ir::divides_construct(inst.op) || ir::opens_construct(inst.op)) {
      blocks.push_back(size32(is_open_));
      is_open_.push_back(true);
    }
  }
}

void Tidy::survey_operands(const ir::Inst& inst, uint32_t block) {
  const auto operands = module_.code.operands(inst);
  for (const ValueId operand : operands) {
    if (!ir::is_inst(operand)) continue;
    if (const ir::Inst& used = module_.code[operand]; !ir::is_pointer(used.type)) {
      if (used.op != Op::kLet) continue;
      const bool goes_to_namesake = inst.op == Op::kStore && module_.code.is(operands[0], Op::kPhi) &&
                                    module_.code[operands[0]].detail == used.detail;
      ++(goes_to_namesake ? usage(operand).stores : usage(operand).reads);
      continue;
    }
    const ValueId root = root_of(module_.code, operand);
    if (!ir::is_inst(root)) continue;
    Usage& variable = usage(root);
    if (inst.op == Op::kStore && operand == root) {
      if (++variable.stores == 1) variable.block = block;
      // To index an array that is a value, a driver copies it into memory.
      const bool has_array = module_.types[ir::store_type(module_.code[root].type)].has(ir::kHasArray);
      variable.needs_memory |= has_array && !ir::is_constant(operands[1]) && !is_temporary(root);
      continue;
    }
    ++variable.reads;
    const bool only_reads = inst.op == Op::kLoad || inst.op == Op::kIndex || inst.op == Op::kMember;
    variable.needs_memory |= !only_reads || variable.stores == 0 || !is_open_[variable.block];
  }
}

// To the whole of one of the source's variables.
void Tidy::store(ValueId variable, ValueId value) {
  Usage& own = usage(variable);
  const bool is_made_up = is_temporary(variable);
  if (own.reads == 0 && is_made_up) return;
  if (own.stores != 1 || own.needs_memory) {
    folder_.add(Op::kStore, TypeId::kVoid, std::array{own.copy, value});
  } else {
    own.copy =
        is_made_up ? value : folder_.add(Op::kLet, work_.type_of(value), {&value, 1}, module_.code[variable].detail);
  }
}

ValueId Tidy::copy_instruction(uint32_t at) {
  const ir::Inst& inst = body_[at];
  const auto given = module_.code.operands(inst);
  operands_.clear();
  ValueId* next = operands_.extend(given.size());
  for (const ValueId operand : given) *next++ = ir::is_inst(operand) ? usage(operand).copy : operand;
  const uint32_t here = size32(work_.code.insts);
  TypeId type = inst.type;
  switch (inst.op) {
    case Op::kVar:
      usages_[at].copy = folder_.add(Op::kVar, type, {}, inst.detail);
      if (!given.empty()) store(ir::make_value(ir::ValueKind::kInst, first_ + at), operands_[0]);
      return usages_[at].copy;
    case Op::kStore:
      if (!ir::is_inst(given[0]) || !is_variable(module_.code[given[0]].op)) break;
      store(given[0], operands_[1]);
      return ValueId::kNone;
    case Op::kLet:
      if (usages_[at].stores != 0 && usages_[at].reads == 0) return operands_[0];
      break;
    // What was a pointer into a variable may now be a value.
    case Op::kLoad:
      if (!ir::is_pointer(work_.type_of(operands_[0]))) return operands_[0];
      break;
    case Op::kIndex:
    case Op::kMember:
      if (!ir::is_pointer(work_.type_of(operands_[0]))) type = ir::store_type(type);
      break;
    case Op::kIf: branches_.push_back({here}); break;
    case Op::kElse: branches_.back().middle = here; break;
    case Op::kEndIf: {
      const Branch branch = branches_.back();
      branches_.pop_back();
      if (dissolve(branch, at)) return ValueId::kNone;
      break;
    }
    default: break;
  }
  return inst.op < Op::kIndex ? folder_.add(inst.op, type, operands_, inst.detail)
                              : folder_.fold(inst.op, type, operands_, inst.detail);
}

// It may be out of bounds, or hold something that is.
bool Tidy::needs_its_branch(const ir::Inst& inst) const {
  if (inst.op != Op::kIndex) return inst.op == Op::kCall || ir::info(inst.op).has(ir::kTexture);
  const auto operands = work_.code.operands(inst);
  return !ir::is_constant(operands[1]) ||
         !work_.types[ir::store_type(work_.type_of(operands[0]))].has_creation_fixed_size();
}

// Of an arm, up to its store: roughly, in operators. Absent if it cannot be an operand. Adds to `guarded` what must not
// run outside the arm, which is so if each has one use and no name.
std::optional<uint32_t> Tidy::cost_as_operand(uint32_t first, uint32_t store, Vector<uint32_t>& guarded) const {
  constexpr uint32_t kLongestArm = 96;
  constexpr uint32_t kCostOfLet = 16;
  if (store - first >= kLongestArm) return std::nullopt;
  std::array<uint8_t, kLongestArm> uses_left{};  // 2 for one that is guarded, until it is used; then 1.
  uint32_t cost = 0;
  uint32_t unused = 0;
  for (uint32_t at = first; at <= store; ++at) {
    const ir::Inst& inst = work_.code.insts[at];
    bool is_guarded = needs_its_branch(inst);
    for (const ValueId operand : work_.code.operands(inst)) {
      if (!ir::is_inst(operand) || ir::index_of(operand) < first || uses_left[ir::index_of(operand) - first] == 0) {
        continue;
      }
      if (--uses_left[ir::index_of(operand) - first] == 0 || inst.op == Op::kLet) return std::nullopt;
      is_guarded = true;
      --unused;
    }
    if (at == store) break;
    const Conduct conduct = conducts_.of(inst);
    if (ir::is_control(inst.op) || conduct.is_ordered() || conduct.may_loop) return std::nullopt;
    cost += inst.op == Op::kLet ? kCostOfLet : inst.op > Op::kConvert ? 1 : 0;
    if (!is_guarded) continue;
    uses_left[at - first] = 2;
    ++unused;
    guarded.push_back(at);
  }
  return unused == 0 ? std::optional(cost) : std::nullopt;
}

// kNone if an `if` says it better.
ValueId Tidy::choice(ValueId condition, ValueId if_true, ValueId if_false, bool can_run_both) {
  const TypeId type = work_.type_of(if_true);
  const auto make = [&](Op op, auto... values) {
    std::array<ValueId, sizeof...(values)> operands = {values...};
    return folder_.fold(op, type, operands);
  };
  if (type == TypeId::kBool) {
    // Whether an arm's value is sure to be `truth`, where the condition is `holds`.
    const auto is = [&](ValueId value, bool holds, bool truth) {
      if (ir::is_constant(value)) return work_.constants.as_bool(ir::as_constant(value)) == truth;
      const bool is_opposite = work_.code.is(condition, Op::kNot) && work_.code.operand(condition, 0) == value;
      return value == condition ? holds == truth : is_opposite && holds != truth;
    };
    if (is(if_false, false, false)) return make(Op::kAnd, condition, if_true);
    if (is(if_true, true, true)) return make(Op::kOr, condition, if_false);
    if (is(if_false, false, true)) return make(Op::kOr, make(Op::kNot, condition), if_true);
    if (is(if_true, true, false)) return make(Op::kAnd, make(Op::kNot, condition), if_false);
  }
  const bool can_select = (ir::is_scalar(type) || ir::is_vector(type)) && can_run_both;
  return can_select ? make(Op::kSelect, if_false, if_true, condition) : ValueId::kNone;
}

// An `if` whose arms only compute one temporary, for the load that follows, is `&&`, `||` or `select`.
bool Tidy::dissolve(Branch branch, uint32_t end) {
  constexpr uint32_t kDearestSelect = 3;
  if (branch.middle == 0 || end + 1 == body_.size() || body_[end + 1].op != Op::kLoad) return false;
  const ValueId variable = module_.code.operands(body_[end + 1])[0];
  if (!is_temporary(variable) || usage(variable).stores != 2 || usage(variable).reads != 1) return false;
  ir::Code& code = work_.code;
  const std::array stores = {branch.middle - 1, size32(code.insts) - 1};
  for (const uint32_t at : stores) {
    if (code.insts[at].op != Op::kStore || code.operands(code.insts[at])[0] != usage(variable).copy) return false;
  }
  SmallVector<uint32_t, 16> guarded;
  const auto first_cost = cost_as_operand(branch.start + 1, stores[0], guarded);
  const auto second_cost = cost_as_operand(branch.middle + 1, stores[1], guarded);
  if (!first_cost || !second_cost) return false;
  const auto last_operand = [&](uint32_t at) { return code.operands(code.insts[at]).back(); };
  const bool can_run_both = guarded.empty() && *first_cost + *second_cost <= kDearestSelect;
  const ValueId value =
      choice(last_operand(branch.start), last_operand(stores[0]), last_operand(stores[1]), can_run_both);
  if (value == ValueId::kNone) return false;
  for (const uint32_t at : guarded) code.insts[at].position = kIsGuarded;
  for (const uint32_t at : {branch.start, branch.middle, stores[0], stores[1]}) {
    code.insts[at].op = Op::kNothing;
    code.insts[at].operand_count = 0;
  }
  usage(variable).copy = value;
  return true;
}

}  // namespace woad::wgsl
