#include "text/calls.hpp"

namespace woad::text {

using ir::Op;

// With its own stack, since chains of calls may be long.
Calls::Calls(const ir::Module& module) : module_(module), facts_(module.functions.size()) {
  struct Visit {
    ir::FunctionId id;
    uint32_t next;
  };
  SmallVector<Visit, 16> stack;
  for (const ir::EntryPoint& entry : module.entry_points) {
    for (stack.push_back({entry.function, 0}); !stack.empty();) {
      const auto body = module.body(module.functions[stack.back().id]);
      const auto is_new_call = [&](const ir::Inst& inst) {
        return inst.op == Op::kCall && facts_[ir::FunctionId{inst.detail}].first_parameter == kNoIndex;
      };
      uint32_t& next = stack.back().next;
      while (next < body.size() && !is_new_call(body[next])) ++next;
      if (next < body.size()) {
        stack.push_back({ir::FunctionId{body[next].detail}, 0});
      } else {
        summarize(stack.back().id);
        stack.pop_back();
      }
    }
  }
}

Conduct Calls::conduct(const ir::Inst& inst) const {
  if (is_inert(inst.op)) return {};
  if (inst.op == Op::kCall) return facts_[ir::FunctionId{inst.detail}].conduct;
  if (inst.op == Op::kKill) return {.has_effects = true};
  const ir::OpInfo& row = ir::info(inst.op);
  Conduct conduct = {.has_effects = ir::purity_of(inst.op) == ir::Purity::kEffect,
                     .is_collective = row.has(ir::kCollective)};
  if (row.has(ir::kBarrier)) conduct.writes = UINT16_MAX & ~(1U << raw(ir::Space::kPrivate));
  const ir::TypeId first =
      inst.operand_count != 0 ? module_.type_of(module_.code.operands(inst)[0]) : ir::TypeId::kVoid;
  if (!ir::is_pointer(first)) return conduct;
  const ir::Space space = ir::space_of(first);
  if (space == ir::Space::kFunction) return {};
  const ir::Access access =
      space == ir::Space::kHandle ? module_.types[ir::store_type(first)].texture.access : ir::access_of(first);
  if (access == ir::Access::kReadWrite && inst.op != Op::kStore) conduct.reads = static_cast<Spaces>(1U << raw(space));
  if (conduct.has_effects) conduct.writes = static_cast<Spaces>(1U << raw(space));
  return conduct;
}

void Calls::summarize(ir::FunctionId id) {
  const ir::Function& function = module_.functions[id];
  Facts facts = {.first_parameter = size32(is_written_)};
  is_written_.resize(is_written_.size() + function.parameter_count);
  const auto note_write = [&](ir::ValueId pointer) {
    const ir::ValueId root = root_of(module_.code, pointer);
    if (module_.code.is(root, Op::kParameter)) {
      is_written_[facts.first_parameter + ir::index_of(root) - function.body.first] = true;
    }
  };
  for (const ir::Inst& inst : module_.body(function)) {
    if (is_inert(inst.op)) continue;
    const Conduct own = conduct(inst);
    facts.conduct.reads |= own.reads;
    facts.conduct.writes |= own.writes;
    facts.conduct.has_effects |= own.has_effects;
    facts.conduct.is_collective |= own.is_collective;
    const auto operands = module_.code.operands(inst);
    if (inst.op == Op::kStore) note_write(operands[0]);
    for (uint32_t i = 0; inst.op == Op::kCall && i < operands.size(); ++i) {
      if (writes_through(ir::FunctionId{inst.detail}, i)) note_write(operands[i]);
    }
  }
  facts_[id] = facts;
  order_.push_back(id);
}

}  // namespace woad::text
