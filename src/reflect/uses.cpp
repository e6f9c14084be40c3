#include "reflect/uses.hpp"

#include "ir/builtins.hpp"
#include "ir/texture.hpp"

namespace woad::reflect {

using ir::Op;
using ir::ValueId;
using ir::ValueKind;

namespace {

// An item of a summary is a global, an override-expression, or an index in `closed_`.
constexpr uint32_t kGlobalItem = 0;
constexpr uint32_t kOverrideItem = 1;
constexpr uint32_t kUseItem = 2;
constexpr uint32_t kItemShift = 29;
constexpr uint32_t make_item(uint32_t kind, uint32_t index) { return kind << kItemShift | index; }

// The proposal for buffer views, "API": only a constant offset or size counts.
uint32_t bytes_of_view(const ir::Module& module, const ir::Inst& inst) {
  const auto operands = module.code.operands(inst);
  const auto known = [&](size_t index) -> uint64_t {
    if (index >= operands.size() || !ir::is_constant(operands[index])) return 0;
    return static_cast<uint32_t>(module.constants.as_integer(ir::as_constant(operands[index])));
  };
  const uint64_t size = std::max(known(2), ir::min_type_size(module.types, ir::store_type(inst.type)));
  return static_cast<uint32_t>(std::min<uint64_t>(known(1) + size, UINT32_MAX));
}

}  // namespace

Uses::Uses(const ir::Module& module) : Summaries(module) {
  facts_.reserve(module.functions.size());
  for (const ir::Function& function : module.functions) read(function);
}

ValueId Uses::root_of(ValueId value) const {
  return ir::is_inst(value) ? roots_[ir::index_of(value) - first_inst_] : value;
}

void Uses::add(const ResourceUse& use) {
  const auto [resource, sampler, op, bytes] = use.words();
  if (!seen_.intern(std::array{size32(facts_), resource, sampler, op, bytes}).is_new) return;
  if (ir::is_inst(use.resource) || ir::is_inst(use.sampler)) {
    open_.push_back(use);
  } else {
    own_items_.push_back(make_item(kUseItem, closed_.intern(use.words()).index));
  }
}

void Uses::read_call(const ir::Inst& inst, Traits& traits) {
  const Facts& callee = facts_[inst.detail];
  traits.ops |= callee.traits.ops;
  traits.has_f16 |= callee.traits.has_f16;
  traits.has_f16_in_subgroups |= callee.traits.has_f16_in_subgroups;
  const auto arguments = module_.code.operands(inst);
  const auto passed = [&](ValueId value) {
    return ir::is_inst(value) ? root_of(arguments[ir::index_of(value)]) : value;
  };
  constexpr uint32_t kUseCost = 8;
  if (!spend(uint64_t{kUseCost} * callee.open.count)) return;
  for (uint32_t i = callee.open.first; i < callee.open.end(); ++i) {
    const ResourceUse use = open_[i];
    add({passed(use.resource), passed(use.sampler), use.op, use.bytes});
  }
}

void Uses::read_builtin(const ir::Inst& inst) {
  if (ir::info(inst.op).has(ir::kTexture)) {
    const ir::TextureOperands operands(module_, inst);
    add({root_of(operands[ir::Role::kTexture]), root_of(operands[ir::Role::kSampler]), inst.op, 0});
  } else if (inst.op == Op::kBufferView || inst.op == Op::kBufferArrayView) {
    add({root_of(module_.code.operands(inst)[0]), ValueId::kNone, inst.op, bytes_of_view(module_, inst)});
  }
}

void Uses::read(const ir::Function& function) {
  Facts facts = {.items = {size32(own_items_)}, .open = {size32(open_)}};
  facts.traits.has_f16 = module_.types[function.result].has(ir::kHasF16);
  first_inst_ = function.body.first;
  roots_.assign(function.body.count, ValueId::kNone);
  for (uint32_t index = 0; const ir::Inst& inst : module_.body(function)) {
    const auto operands = module_.code.operands(inst);
    for (const ValueId operand : operands) {
      if (ir::kind_of(operand) == ValueKind::kGlobal) {
        own_items_.push_back(make_item(kGlobalItem, ir::index_of(operand)));
      } else if (ir::kind_of(operand) == ValueKind::kOverride) {
        own_items_.push_back(make_item(kOverrideItem, ir::index_of(operand)));
      }
    }
    const bool has_f16 = module_.types[ir::store_type(inst.type)].has(ir::kHasF16);
    facts.traits.ops.set(raw(inst.op));
    facts.traits.has_f16 |= has_f16;
    facts.traits.has_f16_in_subgroups |= has_f16 && ir::info(inst.op).has(ir::kSubgroup);
    if (inst.op == Op::kParameter) roots_[index] = ir::make_value(ValueKind::kInst, index);
    if (inst.op == Op::kLet || inst.op == Op::kLoad) roots_[index] = root_of(operands[0]);
    if (inst.op == Op::kCall) read_call(inst, facts.traits);
    if (ir::is_builtin_function(inst.op)) read_builtin(inst);
    ++index;
  }
  facts.items.count = size32(own_items_) - facts.items.first;
  facts.open.count = size32(open_) - facts.open.first;
  facts_.push_back(facts);
}

void Uses::collect(ir::FunctionId id, Vector<uint32_t>& items) { items.append(facts_[raw(id)].items.in(own_items_)); }

std::optional<Reached> Uses::of(ir::FunctionId root) {
  const std::optional<Vector<uint32_t>> items = gather(root);
  if (!items) return std::nullopt;
  Reached reached = {facts_[raw(root)].traits};
  for (const uint32_t item : *items) {
    const uint32_t index = item & ((1U << kItemShift) - 1);
    if (item >> kItemShift == kGlobalItem) {
      reached.globals.push_back(ir::GlobalId{index});
    } else if (item >> kItemShift == kOverrideItem) {
      reached.override_expressions.push_back(ir::make_value(ValueKind::kOverride, index));
    } else {
      const auto words = closed_[index];
      reached.resource_uses.push_back({ValueId{words[0]}, ValueId{words[1]}, static_cast<Op>(words[2]), words[3]});
    }
  }
  return reached;
}

}  // namespace woad::reflect
