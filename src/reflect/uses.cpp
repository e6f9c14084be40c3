#include "reflect/uses.hpp"

#include "ir/builtins.hpp"
#include "ir/subgroup_matrix.hpp"
#include "ir/texture.hpp"

namespace woad::reflect {

using ir::Op;
using ir::ValueId;
using ir::ValueKind;

namespace {

// An item of a summary is a global, an override-expression, or an index in `closed_` or `configs_`.
constexpr uint32_t kGlobalItem = 0;
constexpr uint32_t kOverrideItem = 1;
constexpr uint32_t kUseItem = 2;
constexpr uint32_t kConfigItem = 3;
constexpr uint32_t kItemShift = 29;
constexpr uint32_t make_item(uint32_t kind, uint32_t index) { return kind << kItemShift | index; }

uint32_t saturated(uint64_t bytes) { return static_cast<uint32_t>(std::min<uint64_t>(bytes, UINT32_MAX)); }

// The proposal for buffer views, "API": only a constant offset or size counts.
uint64_t known_operand(const ir::Module& module, const ir::Inst& view, size_t index) {
  const auto operands = module.code.operands(view);
  if (index >= operands.size() || !ir::is_constant(operands[index])) return 0;
  return static_cast<uint32_t>(module.constants.as_integer(ir::as_constant(operands[index])));
}

uint32_t bytes_of_view(const ir::Module& module, const ir::Inst& view) {
  const uint64_t least = ir::min_type_size(module.types, ir::store_type(view.type));
  return saturated(known_operand(module, view, 1) + std::max(known_operand(module, view, 2), least));
}

}  // namespace

Uses::Uses(const ir::Module& module) : Summaries(module) {
  facts_.reserve(module.functions.size());
  for (const ir::Function& function : module.functions) read(function);
}

Uses::Origin Uses::origin_of(ValueId value) const {
  return ir::is_inst(value) ? origins_[ir::index_of(value) - first_inst_] : Origin{value};
}

void Uses::follow(const ir::Inst& inst, uint32_t index) {
  if (inst.op == Op::kParameter) return void(origins_[index] = {ir::make_value(ValueKind::kInst, index)});
  const auto operands = module_.code.operands(inst);
  if (inst.op == Op::kVar) return;
  Origin& origin = origins_[index] = origin_of(operands[0]);
  const ir::TypeId whole = ir::store_type(module_.type_of(operands[0]));
  if (inst.op == Op::kMember && module_.types[whole].has(ir::kRuntimeSized)) {
    origin.offset = saturated(uint64_t{origin.offset} + module_.types.members(whole)[inst.detail].offset);
  } else if (inst.op == Op::kBufferView || inst.op == Op::kBufferArrayView) {
    origin.offset = saturated(known_operand(module_, inst, 1));
  } else if (inst.op == Op::kIndex && module_.types[whole].is_handle() && !ir::is_constant(operands[1])) {
    add({origin.root, ValueId::kNone, inst.op, 0});
  }
}

void Uses::add_config(std::span<const ir::TypeId> matrices) {
  ir::TypeId factor = ir::TypeId::kVoid;
  ir::TypeId sum = ir::TypeId::kVoid;
  uint32_t m = 0;
  uint32_t n = 0;
  uint32_t k = 0;
  for (const ir::TypeId id : matrices) {
    const ir::MatrixShape shape = module_.types[id].shape;
    (shape.use == ir::MatrixUse::kResult ? sum : factor) = ir::matrix_component(module_.types[id]);
    (shape.use == ir::MatrixUse::kRight ? k : m) = shape.rows;
    (shape.use == ir::MatrixUse::kLeft ? k : n) = shape.columns;
  }
  own_items_.push_back(make_item(kConfigItem, configs_.intern(std::array{raw(factor), raw(sum), m, n, k}).index));
}

void Uses::add_matrices(ir::TypeId id) {
  const ir::Type& type = module_.types[id];
  if (!spend(1) || !type.has(ir::kHasSubgroupMatrix) || !seen_.intern(std::array{size32(facts_), raw(id)}).is_new) {
    return;
  }
  if (type.kind == ir::TypeKind::kSubgroupMatrix) return add_config({&id, 1});
  for (uint32_t i = 0; i < (type.kind == ir::TypeKind::kStruct ? type.count : 1); ++i) {
    add_matrices(module_.types.part(id, i));
  }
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
    return ir::is_inst(value) ? origin_of(arguments[ir::index_of(value)]) : Origin{value};
  };
  constexpr uint32_t kUseCost = 8;
  if (!spend(uint64_t{kUseCost} * callee.open.count)) return;
  for (uint32_t i = callee.open.first; i < callee.open.end(); ++i) {
    const ResourceUse use = open_[i];
    const Origin resource = passed(use.resource);
    add({resource.root, passed(use.sampler).root, use.op, saturated(uint64_t{resource.offset} + use.bytes)});
  }
}

void Uses::read_builtin(const ir::Inst& inst) {
  if (ir::info(inst.op).has(ir::kTexture)) {
    const ir::TextureOperands operands(module_, inst);
    add({root_of(operands[ir::Role::kTexture]), root_of(operands[ir::Role::kSampler]), inst.op, 0});
  } else if (inst.op == Op::kBufferView || inst.op == Op::kBufferArrayView) {
    add({root_of(module_.code.operands(inst)[0]), ValueId::kNone, inst.op, bytes_of_view(module_, inst)});
  } else if (ir::info(inst.op).has(ir::kSubgroupMatrix)) {
    read_matrix_operation(inst);
  }
}

void Uses::read_matrix_operation(const ir::Inst& inst) {
  const auto operands = module_.code.operands(inst);
  add_matrices(inst.type);
  if (inst.op == Op::kSubgroupMatrixMultiply || inst.op == Op::kSubgroupMatrixMultiplyAccumulate) {
    add_config(std::array{module_.type_of(operands[0]), inst.type});
  }
  if (!ir::transfers_matrix(inst.op)) return;
  const ir::Type& array = module_.types[ir::store_type(module_.type_of(operands[0]))];
  if (!array.has(ir::kRuntimeSized)) return;
  const Origin origin = origin_of(operands[0]);
  const uint32_t bytes = ir::Footprint(module_.types, inst.detail).least_bytes(module_.types[array.element].stride());
  add({origin.root, ValueId::kNone, inst.op, saturated(uint64_t{origin.offset} + bytes)});
}

void Uses::read(const ir::Function& function) {
  Facts facts = {.items = {size32(own_items_)}, .open = {size32(open_)}};
  facts.traits.has_f16 = module_.types[function.result].has(ir::kHasF16);
  first_inst_ = function.body.first;
  origins_.assign(function.body.count, {});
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
    if (ir::is_pointer(inst.type) || module_.types[inst.type].is_handle()) follow(inst, index);
    if (inst.op == Op::kCall) read_call(inst, facts.traits);
    if (ir::is_builtin_function(inst.op) || inst.op == Op::kFill) read_builtin(inst);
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
    } else if (item >> kItemShift == kConfigItem) {
      const auto words = configs_[index];
      reached.matrix_configs.push_back({ir::TypeId{words[0]}, ir::TypeId{words[1]}, words[2], words[3], words[4]});
    } else {
      const auto words = closed_[index];
      reached.resource_uses.push_back({ValueId{words[0]}, ValueId{words[1]}, static_cast<Op>(words[2]), words[3]});
    }
  }
  return reached;
}

}  // namespace woad::reflect
