// Open overrides, and the sizes that are made of them, as specialization constants.
#include "spirv/translations.hpp"
#include "spirv/writer.hpp"

namespace woad::spirv {
namespace {

bool is_open(ValueId value) { return ir::kind_of(value) == ir::ValueKind::kOverride; }
bool is_integer_or_bool(TypeId type) { return ir::is_scalar(type) && !ir::is_float(ir::scalar_of(type)); }

Id declare_override(Writer& w, const ir::Override& item) {
  const uint32_t bits = scalar_bits(w.module.constants, ir::as_constant(item.initializer));
  const Id id = w.fresh_id();
  if (item.type == TypeId::kBool) {
    w.declarations.add(bits != 0 ? spv::OpSpecConstantTrue : spv::OpSpecConstantFalse, {w.type(item.type), id});
  } else {
    w.declarations.add(spv::OpSpecConstant, {w.type(item.type), id, bits});
  }
  w.decorate(id, spv::DecorationSpecId, item.id);
  w.name(id, item.name);
  return id;
}

// One instruction of the override code, whose operands have been declared.
class Expression {
 public:
  Expression(Writer& w, const ir::Inst& inst) : w_(w), inst_(inst), operands_(w.module.override_code.operands(inst)) {}

  // 0 if OpSpecConstantOp cannot do it.
  Id declare() {
    const auto has_plain_type = [&](ValueId operand) { return is_integer_or_bool(w_.type_of(operand)); };
    if (!is_integer_or_bool(inst_.type) || !std::ranges::all_of(operands_, has_plain_type)) return 0;
    SmallVector<Id, 4> ids;
    for (const ValueId operand : operands_) ids.push_back(w_.value(operand));
    switch (inst_.op) {
      case Op::kMultiply: return add(spv::OpIMul, inst_.type, ids);
      case Op::kBitcast: return add(spv::OpIAdd, inst_.type, std::array{ids[0], w_.u32(0)});
      case Op::kSelect: return add(spv::OpSelect, inst_.type, std::array{ids[2], ids[1], ids[0]});
      case Op::kMin: return pick(Op::kLess, ids[0], ids[1]);
      case Op::kMax: return pick(Op::kGreater, ids[0], ids[1]);
      case Op::kClamp: return pick(Op::kLess, pick(Op::kGreater, ids[0], ids[1]), ids[2]);
      case Op::kAbs: return pick(Op::kGreater, ids[0], add(spv::OpSNegate, inst_.type, ids));
      default: return ir::is_operator(inst_.op) ? add(code(inst_.op), inst_.type, ids) : 0;
    }
  }

 private:
  [[nodiscard]] spv::Op code(Op op) const {
    return static_cast<spv::Op>(translation(op).code(ir::scalar_of(w_.type_of(operands_[0]))));
  }
  Id add(spv::Op op, TypeId type, std::span<const Id> operands) {
    w_.declarations.add(spv::OpSpecConstantOp, {w_.type(type), w_.bound, op});
    w_.declarations.push(operands);
    return w_.fresh_id();
  }
  // `a` if it compares so to `b`, and else `b`.
  Id pick(Op comparison, Id a, Id b) {
    return add(spv::OpSelect, inst_.type, std::array{add(code(comparison), TypeId::kBool, std::array{a, b}), a, b});
  }

  Writer& w_;
  const ir::Inst& inst_;
  std::span<const ValueId> operands_;
};

Id declare_open(Writer& w, const ir::Inst& inst) {
  if (inst.op == Op::kOverride) return declare_override(w, w.module.overrides[ir::OverrideId{inst.detail}]);
  const Id id = w.diagnostics.has_errors() ? w.u32(1) : Expression(w, inst).declare();
  if (id != 0) return id;
  w.diagnostics
      .error(Span::at(inst.position), Code::kUnsupportedByTarget,
             "a size depends on this, which SPIR-V cannot work out from a specialization constant")
      .note({}, "it can apply only operators, `select`, `min`, `max`, `clamp` and `abs`, to integer and `bool` scalars")
      .help("give the overrides in it values, or make the size an override without a default");
  return w.u32(1);
}

// The built-in sets the size of every entry point in the module, but needs no feature.
void declare_workgroup_size(Writer& w, const ir::EntryPoint& entry) {
  for (const ir::EntryPoint& other : w.module.entry_points) {
    if (other.stage != ir::Stage::kCompute || other.workgroup_size == entry.workgroup_size) continue;
    const ir::Function& function = w.module.functions[entry.function];
    w.diagnostics
        .error(w.module.span(function), Code::kUnsupportedByTarget,
               "before SPIR-V 1.6, an open workgroup size must be that of every compute shader in the output")
        .note(w.module.span(w.module.functions[other.function]), "this one has another size")
        .help("compile one entry point at a time, ask for SPIR-V 1.6, or give the overrides values");
    return;
  }
  const auto [x, y, z] = entry.workgroup_size;
  const std::array parts = {w.type(ir::basic_type(Scalar::kU32, 3)), w.value(x), w.value(y), w.value(z)};
  w.declarations.add(spv::OpSpecConstantComposite, {parts[0], w.bound, parts[1], parts[2], parts[3]});
  w.decorate(w.fresh_id(), spv::DecorationBuiltIn, spv::BuiltInWorkgroupSize);
}

}  // namespace

// With its own stack, since chains of overrides may be long.
Id Writer::open_constant(ValueId root) {
  const auto is_pending = [&](ValueId value) { return is_open(value) && !open_constants_.find(raw(value)); };
  SmallVector<ValueId, 16> stack;
  for (stack.push_back(root); !stack.empty();) {
    const ValueId next = stack.back();
    const size_t depth = stack.size();
    if (is_pending(next)) {
      for (const ValueId operand : module.override_code.operands(module.override_code[next])) {
        if (is_pending(operand)) stack.push_back(operand);
      }
      if (stack.size() != depth) continue;
      open_constants_.insert(raw(next), declare_open(*this, module.override_code[next]));
    }
    stack.pop_back();
  }
  return open_constants_[raw(root)];
}

void write_open_workgroup_size(Writer& w, const ir::EntryPoint& entry, Id function) {
  const auto [x, y, z] = entry.workgroup_size;
  if (w.options.minor_version >= 6) {
    w.execution_modes.add(spv::OpExecutionModeId,
                          {function, spv::ExecutionModeLocalSizeId, w.value(x), w.value(y), w.value(z)});
    return;
  }
  // The mode is still needed, and the built-in wins.
  w.execution_modes.add(spv::OpExecutionMode, {function, spv::ExecutionModeLocalSize, 1, 1, 1});
  if (!std::exchange(w.has_workgroup_size_builtin, true)) declare_workgroup_size(w, entry);
}

}  // namespace woad::spirv
