// An expression with an open override is computed where each function that needs it starts, with the guards of any
// other code; the driver folds it. Only sizes must be known outside functions, and go into the module's override code.
#include "lower/lowerer.hpp"
#include "lower/words.hpp"

namespace woad::lower {
namespace {

ValueId expression_at(uint32_t index) { return ir::make_value(ir::ValueKind::kOverride, index); }

void declare_override(Lowerer& l, ir::OverrideId id, NameId name, ValueId initial) {
  const ir::Override& item = l.source.overrides[id];
  const uint32_t index = l.out.override_code.add(Op::kOverride, item.type, {}, l.out.overrides.size(), item.position);
  l.out.overrides.add(
      {name, item.type, initial, expression_at(index), l.pipeline.directory.spec_id(id), item.position});
}

// A default can only be a literal. Where it depends on other overrides, two constants share one id and differ in their
// defaults, so they are equal exactly when the host has set the override.
ValueId read_override(Lowerer& l, ir::OverrideId id) {
  const ir::Override& item = l.source.overrides[id];
  const ValueId one = l.number(item.type, 1);
  const ValueId initial = item.initializer == ValueId::kNone ? one : l.value(item.initializer);
  const bool is_literal = ir::is_constant(initial);
  const uint32_t first = l.open->declared.memoize(raw(id), [&] {
    const uint32_t index = size32(l.out.override_code.insts);
    ValueId literal = is_literal ? initial : ir::make_value(l.open->defaults.evaluate(item.value));
    if (literal == ValueId::kNone) literal = one;
    declare_override(l, id, item.name, literal);
    if (!is_literal) declare_override(l, id, NameId::kNone, literal == one ? l.zero(item.type) : one);
    return index;
  });
  const ValueId given = read_open(l, expression_at(first));
  if (is_literal) return given;
  return l.select(l.compare(Op::kEqual, given, read_open(l, expression_at(first + 1))), given, initial);
}

ValueId lower_expression(Lowerer& l, const ir::Inst& inst) {
  const auto operands = l.source.override_code.operands(inst);
  switch (inst.op) {
    case Op::kOverride: return read_override(l, ir::OverrideId{inst.detail});
    case Op::kLogicalAnd: return l.binary(Op::kAnd, l.value(operands[0]), l.value(operands[1]));
    case Op::kLogicalOr: return l.binary(Op::kOr, l.value(operands[0]), l.value(operands[1]));
    case Op::kMember: return l.member(l.value(operands[0]), inst.detail);
    case Op::kIndex: {
      const Lowered part = index_value(l, l.value(operands[0]), l.value(operands[1]));
      return part.value != ValueId::kNone ? part.value : load_place(l, part.place);
    }
    default: return lower_plain(l, inst, operands);
  }
}

// With its own stack, since chains of overrides may be long. `root` may be any kind of value.
void compute(Lowerer& l, ValueId root) {
  const auto is_pending = [&](ValueId value) { return l.pipeline.is_open(value) && !l.open->values.find(raw(value)); };
  const uint32_t position = l.position;
  SmallVector<ValueId, 16> stack;
  for (stack.push_back(root); !stack.empty();) {
    const ValueId next = stack.back();
    const size_t depth = stack.size();
    if (is_pending(next)) {
      const ir::Inst& inst = l.source.override_code[next];
      auto operands = l.source.override_code.operands(inst);
      if (inst.op == Op::kOverride) operands = {&l.source.overrides[ir::OverrideId{inst.detail}].initializer, 1};
      for (const ValueId operand : operands) {
        if (is_pending(operand)) stack.push_back(operand);
      }
      if (stack.size() != depth) continue;
      l.spend(1 + size32(operands));
      // In a function it is no step for a debugger.
      if (l.source_function == nullptr) l.position = inst.position;
      l.open->values.insert(raw(next), lower_expression(l, inst));
    }
    stack.pop_back();
  }
  l.position = position;
}

ValueId computed(Lowerer& l, ValueId expression) {
  compute(l, expression);
  return l.value(expression);
}

// The sizes are lowered as if they were a function, whose code is then copied.
class Sizes {
 public:
  explicit Sizes(Lowerer& l) : l_(l) { l.begin_function(); }

  void add_workgroup_size(ValueId size) {
    if (!l_.pipeline.is_open(size)) return;
    l_.open->workgroup_sizes[raw(size)] = hoist(l_.as_unsigned(computed(l_, size)));
  }

  // The host is to refuse a size out of range, but the guards must hold even if it does not.
  void add_variable(ir::GlobalId id) {
    const ir::Global& global = l_.source.globals[id];
    const ir::Type type = l_[ir::store_type(global.type)];
    if (!type.has(ir::kOverrideSized) || !l_.pipeline.is_open(ir::extent_of(type))) return;
    const bool is_buffer = type.kind == TypeKind::kBuffer;
    const uint32_t stride = is_buffer ? 1 : l_[type.element].stride();
    ValueId count = l_.as_unsigned(l_.binary(Op::kMax, computed(l_, ir::extent_of(type)), 1));
    const uint32_t most = limits::kTypeBytes / stride;
    count = l_.binary(Op::kMin, count, most);

    ir::Types& types = l_.out.types;
    OpenOverrides::Variable variable = {
        is_buffer ? types.buffer(extent(count)) : types.array(type.element, extent(count)),
        word_for(types, global.type, l_.pipeline.effects, l_.target)};
    if (variable.words != TypeId::kVoid) {
      const ValueId last_byte = l_.binary(Op::kSubtract, l_.binary(Op::kMultiply, count, stride), 1);
      const ValueId last_word = l_.binary(Op::kDivide, last_byte, l_[variable.words].size);
      variable.words = types.array(variable.words, extent(l_.binary(Op::kAdd, last_word, 1)));
    }
    l_.open->variables.insert(raw(id), variable);
  }

 private:
  ir::Extent extent(ValueId count) {
    return ir::is_constant(count) ? ir::Extent::fixed(static_cast<uint32_t>(l_.integer(count)))
                                  : ir::override_extent(hoist(count));
  }

  // These are the first instructions of the lowered code.
  ValueId hoist(ValueId value) {
    const auto copy_of = [&](ValueId operand) {
      return ir::is_inst(operand) ? copies_[ir::index_of(operand)] : operand;
    };
    while (copies_.size() < l_.out.code.insts.size()) {
      const ir::Inst& inst = l_.out.code.insts[copies_.size()];
      ScratchList<ValueId> operands(l_.value_stack);
      for (const ValueId operand : l_.out.code.operands(inst)) operands.add(copy_of(operand));
      copies_.push_back(expression_at(
          inst.op == Op::kOpen
              ? inst.detail
              : l_.out.override_code.add(inst.op, inst.type, operands.items(), inst.detail, inst.position)));
    }
    return copy_of(value);
  }

  Lowerer& l_;
  Vector<ValueId> copies_;
};

}  // namespace

ValueId read_open(Lowerer& l, ValueId value) {
  return ir::is_constant(value) ? value : l.emit(Op::kOpen, l.type_of(value), {}, ir::index_of(value));
}

void lower_open_sizes(Lowerer& l) {
  l.open.emplace(l.source, l.out, l.pipeline);
  Sizes sizes(l);
  SmallVector<ir::FunctionId, 4> roots;
  for (const ir::EntryPoint* entry : l.pipeline.entry_points) {
    for (const ValueId size : entry->workgroup_size) sizes.add_workgroup_size(size);
    roots.push_back(entry->function);
  }
  for (const ir::Reach reach = ir::reach(l.source, roots); const ir::GlobalId id : reach.globals) {
    sizes.add_variable(id);
  }
}

void compute_open_operands(Lowerer& l) {
  l.open->values = {};
  for (const ir::Inst& inst : l.body) {
    for (const ValueId operand : l.source.code.operands(inst)) compute(l, operand);
  }
  if (l.source_entry == nullptr) return;
  const auto globals = l.open->private_uses.of(l.source_entry->function);
  if (!globals) return ir::report_too_many_uses(l.source, l.source_entry->function, l.diagnostics);
  for (const ir::GlobalId id : *globals) {
    const ValueId initializer = l.source.globals[id].initializer;
    if (!l.pipeline.is_open(initializer)) continue;
    const ValueId value = computed(l, initializer);
    l.store(lower_global(l, id), value);
  }
}

}  // namespace woad::lower
