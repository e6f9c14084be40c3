// What each specialization constant becomes: an override, or a constant where WGSL allows no override.
#include "lift/reader.hpp"

namespace woad::lift {
namespace {

constexpr uint32_t kHighestOverrideId = 65535;

// Defaults that stand for "not set", since no host means them. All but the last have the bits 0xDEADBEEF.
double unset_value(TypeId type) {
  constexpr uint32_t kBits = 0xDEADBEEF;
  if (type == TypeId::kU32) return kBits;
  if (type == TypeId::kI32) return static_cast<int32_t>(kBits);
  return type == TypeId::kF32 ? double{std::bit_cast<float>(kBits)} : -65472.0;
}

std::optional<uint32_t> spec_id_of(const Reader& r, Instruction constant) {
  const bool is_scalar = constant.op() >= spv::OpSpecConstantTrue && constant.op() <= spv::OpSpecConstant;
  return is_scalar ? r.binary.decoration(constant.result(), spv::DecorationSpecId) : std::nullopt;
}

void compare_defaults(Reader& r) {
  for (const Instruction constant : r.binary.declarations) {
    const auto spec_id = spec_id_of(r, constant);
    if (!spec_id) continue;
    Specialization& all = r.specializations[*spec_id];
    if (all.first == Instruction()) all.first = constant;
    all.has_several_defaults |= all.first.op() != constant.op() || all.first[2] != constant[2];
  }
}

// In WGSL, only the length of a whole workgroup variable can be an override.
void fix_lengths(Reader& r) {
  const Binary& binary = r.binary;
  Vector<Id> waiting;
  for (const Node& node : binary.nodes) {
    const Instruction variable = node.definition;
    if (variable.op() != spv::OpVariable) continue;
    const Id type = binary.pointee(variable.result());
    const Instruction array = binary.definition(type);
    waiting.push_back(variable[2] == spv::StorageClassWorkgroup && array.op() == spv::OpTypeArray ? array[1] : type);
  }
  Vector<bool> is_seen;
  is_seen.resize(binary.nodes.size());
  while (!waiting.empty()) {
    const Id id = waiting.back();
    waiting.pop_back();
    if (std::exchange(is_seen[binary.slot(id)], true)) continue;
    const Instruction part = binary.definition(id);
    if (part.op() >= spv::OpTypeArray && part.op() <= spv::OpTypeStruct) waiting.append(part.from(1));
    if (part.op() == spv::OpSpecConstantComposite) waiting.append(part.from(2));
    if (part.op() == spv::OpSpecConstantOp) waiting.append(ids_in_operation(part));
    if (const auto spec_id = spec_id_of(r, part)) r.specializations[*spec_id].is_fixed = true;
  }
}

// WGSL has one override for each id, and cannot ask whether it is set. A `bool` has no value to spare, so it is a u32.
ValueId choose_default(Reader& r, Id id, ValueId initial, uint32_t spec_id) {
  const bool is_bool = r.type_of(initial) == TypeId::kBool;
  const TypeId type = is_bool ? TypeId::kU32 : r.type_of(initial);
  const ValueId unset = number(r, type, unset_value(type));
  ValueId& given = r.specializations[spec_id].value;
  if (given == ValueId::kNone) given = add_override(r, name_of(r, id), unset, spec_id);
  warn(r, woad::format("the specialization constants with id {} have different defaults, so they share an override "
                       "whose own default only means that it is not set",
                       spec_id));
  const ValueId is_set = apply(r, Op::kNotEqual, {given, unset});
  return apply(r, Op::kSelect, {initial, is_bool ? convert(r, given, Scalar::kBool) : given, is_set});
}

}  // namespace

void plan_specialization(Reader& r) {
  if (!r.binary.has_spec_ids) return;
  compare_defaults(r);
  fix_lengths(r);
}

std::span<const Id> ids_in_operation(Instruction constant) {
  const uint32_t op = constant[2] & spv::OpCodeMask;
  const auto operands = constant.from(3);
  if (op < spv::OpVectorShuffle || op > spv::OpCompositeInsert) return operands;
  return operands.first(std::min<size_t>(op == spv::OpCompositeExtract ? 1 : 2, operands.size()));
}

ValueId add_override(Reader& r, NameId name, ValueId initializer, uint32_t spec_id) {
  const TypeId type = r.type_of(initializer);
  const ValueId value = add(r, Op::kOverride, type, {}, r.module.overrides.size());
  r.module.overrides.add({name, type, initializer, value, spec_id, r.binary.offset(r.at)});
  return value;
}

ValueId specialize(Reader& r, Instruction constant, ValueId initial, uint32_t spec_id) {
  Specialization& all = r.specializations[spec_id];
  if (all.is_fixed) {
    const std::string_view name = r.binary.name(constant.result());
    warn(r,
         woad::format("the specialization constant {}with id {} decides the length of an array, which in WGSL only a "
                      "constant can: it keeps its default, and there is no override to set",
                      name.empty() ? "" : woad::format("`{:.80}` ", name), spec_id),
         "`spirv-opt --set-spec-const-default-value` gives it another value");
    return initial;
  }
  if (spec_id > kHighestOverrideId) return unsupported(r, woad::format("the specialization constant id {}", spec_id));
  if (all.first.type() != constant.type()) return unsupported(r, "one specialization constant id for two types");
  if (all.has_several_defaults) return choose_default(r, constant.result(), initial, spec_id);
  if (all.value == ValueId::kNone) all.value = add_override(r, name_of(r, constant.result()), initial, spec_id);
  return all.value;
}

}  // namespace woad::lift
