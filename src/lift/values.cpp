// The values of ids, and the making of instructions whose types are checked.
#include "lift/reader.hpp"

namespace woad::lift {
namespace {

using Component = ir::Pattern::Component;

TypeId result_struct(Reader& r, Component which, TypeId first) {
  return r.result_structs.memoize(pair_key(which, first), [&] {
    const auto make_struct = [&](std::string_view name, std::string_view first_name, std::string_view second_name,
                                 TypeId second) {
      std::array<ir::Member, 2> members = {
          {{intern_name(r, first_name), first}, {intern_name(r, second_name), second}}};
      return r.module.types.add_struct(intern_name(r, name), members);
    };
    if (which == Component::kModfResult) return make_struct("__modf_result", "fract", "whole", first);
    if (which == Component::kExchangeResult) {
      return make_struct("__atomic_compare_exchange_result", "old_value", "exchanged", TypeId::kBool);
    }
    return make_struct("__frexp_result", "fract", "exp", ir::with_scalar(first, Scalar::kI32));
  });
}

}  // namespace

ValueId value(Reader& r, Id id) {
  const Kind kind = r.kind(id);
  if (kind == Kind::kValue) {
    const auto found = ValueId{r[id].index};
    const ir::Type& type = r[r.type_of(found)];
    if (type.has(ir::kHasF16)) r.enable(ir::Extension::kF16);
    // A composite of overrides has no name in WGSL, and is written out in full at each use.
    if (ir::kind_of(found) == ir::ValueKind::kOverride) take_step(r, std::min(type.size / 4, limits::kLiftingSteps));
    return found;
  }
  if (kind == Kind::kBytes) return unsupported(r, "8-bit integers");
  if (kind == Kind::kBaseSum) return refuse_draw_base(r, r.base_sums[r[id].index].vertices != 0);
  if (kind == Kind::kPlace) return unsupported(r, "variable pointers");
  if (kind == Kind::kHandle) {
    return unsupported(r, "a texture or sampler in a local variable", "`spirv-opt --legalize-hlsl` may remove it");
  }
  return wrong_id(r, id, "a value");
}

ValueId value(Reader& r, Id id, TypeId type) { return retype(r, value(r, id), type); }

ValueId integers(Reader& r, Id id, Scalar sign) {
  const ValueId found = value(r, id);
  return holds_integers(r.type_of(found)) ? convert(r, found, sign) : wrong_types(r);
}

std::optional<uint32_t> known_integer(const Reader& r, ValueId value) {
  if (!ir::is_constant(value)) return std::nullopt;
  const TypeId type = r.type_of(value);
  if (type != TypeId::kI32 && type != TypeId::kU32) return std::nullopt;
  return static_cast<uint32_t>(r.module.constants.as_integer(ir::as_constant(value)));
}

std::optional<uint32_t> known_integer(const Reader& r, Id id) {
  return r.kind(id) == Kind::kValue ? known_integer(r, ValueId{r.binary[id].index}) : std::nullopt;
}

void define(Reader& r, Instruction instruction, ValueId result) {
  const TypeId type = value_type(r, instruction.type());
  result = retype(r, result, type);
  const Id id = instruction.result();
  const NameId name = r[id].name != 0 && ir::is_inst(result) ? name_of(r, id) : NameId::kNone;
  if (name != NameId::kNone) result = add(r, Op::kLet, type, {result}, raw(name));
  r.bind(id, Kind::kValue, raw(result));
}

ValueId add(Reader& r, Op op, TypeId type, std::span<const ValueId> operands, uint32_t detail) {
  if (!take_step(r)) return u32(r, 0);
  const uint32_t position = r.binary.offset(r.at);
  if (r.job != 0) return ir::make_value(ir::ValueKind::kInst, r.module.code.add(op, type, operands, detail, position));
  if (op != Op::kOverride && !ir::is_structural(op) && !ir::info(op).has(ir::kConst)) {
    return unsupported(r, "such an operation on specialization constants");
  }
  return ir::make_value(ir::ValueKind::kOverride, r.module.override_code.add(op, type, operands, detail, position));
}

ValueId make(Reader& r, Op op, TypeId type, std::span<const ValueId> operands, uint32_t detail) {
  if (r.has_failed || operands.empty() || !std::ranges::all_of(operands, ir::is_constant)) {
    return add(r, op, type, operands, detail);
  }
  const bool only_moves = op == Op::kConvert ? holds_integers(r.type_of(operands[0])) : ir::is_structural(op);
  if (!only_moves && (r.job != 0 || !ir::info(op).has(ir::kConst))) return add(r, op, type, operands, detail);
  SmallVector<ir::ConstId, 16> constants;
  for (const ValueId operand : operands) constants.push_back(ir::as_constant(operand));
  const ir::ConstId result = r.evaluator.evaluate({op, type, detail, constants});
  if (result != ir::ConstId::kNone) return ir::make_value(result);
  // What WGSL refuses to evaluate has no defined value in SPIR-V.
  return r.job != 0 ? add(r, op, type, operands, detail) : zero(r, type);
}

ValueId apply(Reader& r, Op op, std::span<const ValueId> operands) {
  std::array<TypeId, ir::kMostOverloadParameters> types{};
  if (operands.size() > types.size()) return wrong_types(r);
  for (size_t i = 0; i < operands.size(); ++i) types[i] = r.type_of(operands[i]);
  const auto signature = ir::resolve_overload(r.module.types, op, {types.data(), operands.size()}, false);
  if (!signature) return wrong_types(r);
  if (ir::info(op).has(ir::kSubgroup)) r.enable(ir::Extension::kSubgroups);
  const bool gives_struct = signature->returns >= Component::kFrexpResult;
  return make(r, op, gives_struct ? result_struct(r, signature->returns, signature->result) : signature->result,
              operands);
}

ValueId convert(Reader& r, ValueId value, Scalar scalar) {
  const TypeId from = r.type_of(value);
  if (!ir::is_basic(from) || ir::is_matrix(from)) return wrong_types(r);
  const TypeId to = ir::with_scalar(from, scalar);
  if (from == to) return value;
  const ValueId original = operand_of(r, value, Op::kConvert);
  if (original != ValueId::kNone && r.type_of(original) == to && holds_integers(from) && holds_integers(to)) {
    return original;
  }
  return make(r, Op::kConvert, to, {&value, 1});
}

ValueId bitcast(Reader& r, ValueId value, TypeId type) {
  const TypeId from = r.type_of(value);
  const auto has_bits = [](TypeId t) {
    return ir::is_basic(t) && !ir::is_matrix(t) && ir::scalar_of(t) != Scalar::kBool;
  };
  if (!has_bits(from) || !has_bits(type) || r[from].size != r[type].size) return wrong_types(r);
  if (from == type || (holds_integers(from) && holds_integers(type))) return convert(r, value, ir::scalar_of(type));
  return make(r, Op::kBitcast, type, {&value, 1});
}

ValueId retype(Reader& r, ValueId value, TypeId type) {
  const TypeId from = r.type_of(value);
  if (from == type) return value;
  if (holds_integers(from) && holds_integers(type)) return bitcast(r, value, type);
  return wrong_types(r);
}

ValueId zero(Reader& r, TypeId type) {
  if (!r[type].is_constructible()) return wrong_types(r);
  return ir::make_value(r.module.constants.zero(r.module.types, type));
}

ValueId number(Reader& r, TypeId type, double value) {
  if (!ir::is_basic(type) || ir::is_matrix(type)) return wrong_types(r);
  ir::Constants& constants = r.module.constants;
  const TypeId component = ir::component_type(type);
  const ir::ConstId scalar = ir::is_float(ir::scalar_of(type))
                                 ? constants.floating(component, value)
                                 : constants.integer(component, static_cast<int64_t>(value));
  return ir::make_value(ir::is_scalar(type) ? scalar : constants.splat(type, scalar));
}

ValueId add_variable(Reader& r, TypeId type, NameId name, ValueId initial) {
  if (!r[type].is_constructible()) return wrong_types(r);
  const TypeId pointer = ir::pointer_type(Space::kFunction, type, ir::Access::kReadWrite);
  return add(r, Op::kVar, pointer, std::span(&initial, initial == ValueId::kNone ? 0 : 1), raw(name));
}

ValueId add_load(Reader& r, ValueId pointer) {
  const TypeId type = r.type_of(pointer);
  return ir::is_pointer(type) ? add(r, Op::kLoad, ir::store_type(type), {pointer}) : wrong_types(r);
}

void add_break_if(Reader& r, ValueId condition) {
  add(r, Op::kIf, TypeId::kVoid, {condition});
  add(r, Op::kBreak);
  add(r, Op::kEndIf);
}

Origin origin_of(const Reader& r, ValueId value) {
  if (ir::is_constant(value) || ir::kind_of(value) == ir::ValueKind::kGlobal) return {};
  const ir::Code& code = ir::is_inst(value) ? r.module.code : r.module.override_code;
  const ir::Inst& inst = code[value];
  return {inst.op, inst.detail, code.operands(inst)};
}

}  // namespace woad::lift
