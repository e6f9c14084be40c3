// Types, constants and specialization constants, in the binary's order: each is after what it is made of.
#include <cmath>

#include "base/half.hpp"
#include "lift/reader.hpp"

namespace woad::lift {
namespace {

void bind_type(Reader& r, Id id, TypeId type) {
  if (type == TypeId::kError) return refuse(r, id, "a type of 4 GiB or more, or one that is nested too deeply");
  r.bind(id, Kind::kType, raw(type));
}

// What is made of something that WGSL lacks is refused for the same reason.
bool inherits_refusal(Reader& r, Id id, std::span<const Id> parts) {
  for (const Id part : parts) {
    if (r[part].definition == Instruction() && r.binary.first_unknown != Instruction()) {
      refuse(r, id, r.out.made_names.emplace_front(feature_of(r.binary.first_unknown.op())));
      return true;
    }
    if (r[part].kind != Kind::kRefused) continue;
    r.bind(id, Kind::kRefused, r[part].index);
    return true;
  }
  return false;
}

// Unlike `data_type`, it is no use of the type.
TypeId part_type(Reader& r, Id id) {
  if (r[id].kind == Kind::kType && TypeId{r[id].index} != TypeId::kVoid) return TypeId{r[id].index};
  wrong_id(r, id, "a type of data");
  return TypeId::kU32;
}

void declare_number_type(Reader& r, Instruction type) {
  const uint32_t width = type[1];
  if (type.op() == spv::OpTypeInt) {
    if (width == 32) return bind_type(r, type[0], type[2] != 0 ? TypeId::kI32 : TypeId::kU32);
    return refuse(r, type[0], width == 64 ? "64-bit integers" : width == 16 ? "16-bit integers" : "8-bit integers");
  }
  if (type.size() > 2) return refuse(r, type[0], "floats that are not IEEE 754's");
  if (width == 32 || width == 16) return bind_type(r, type[0], width == 32 ? TypeId::kF32 : TypeId::kF16);
  refuse(r, type[0], "64-bit floats");
}

void declare_vector_or_matrix(Reader& r, Instruction type) {
  const TypeId part = part_type(r, type[1]);
  const bool is_matrix = type.op() == spv::OpTypeMatrix;
  if (type[2] < 2 || (is_matrix ? !ir::is_vector(part) || !ir::is_float(r[part].scalar) : !ir::is_scalar(part))) {
    return void(corrupt(r, "a vector or matrix type has the wrong parts"));
  }
  if (type[2] > 4) return refuse(r, type[0], "vectors of more than four components");
  const Scalar scalar = ir::scalar_of(part);
  bind_type(r, type[0],
            is_matrix ? ir::basic_type(scalar, ir::rows_of(part), type[2]) : ir::basic_type(scalar, type[2]));
}

// The value that an override-expression has if the host sets nothing. Each operand's is known by then.
class Defaults {
 public:
  explicit Defaults(Reader& r) : r_(r) {}

  ir::ConstId of(ValueId value) {
    if (ir::is_constant(value)) return ir::as_constant(value);
    const ir::Code& code = r_.module.override_code;
    while (known_.size() <= ir::index_of(value)) known_.push_back(evaluate(code.insts[known_.size()]));
    return known_[ir::index_of(value)];
  }

 private:
  ir::ConstId evaluate(const ir::Inst& inst) {
    if (inst.op == Op::kOverride) return of(r_.module.overrides[ir::OverrideId{inst.detail}].initializer);
    SmallVector<ir::ConstId, 4> operands;
    for (const ValueId operand : r_.module.override_code.operands(inst)) operands.push_back(of(operand));
    const ir::ConstId result = r_.evaluator.evaluate({inst.op, inst.type, inst.detail, operands});
    return result != ir::ConstId::kNone ? result : ir::as_constant(zero(r_, inst.type));
  }

  Reader& r_;
  SmallVector<ir::ConstId, 64> known_;
};

void declare_array(Reader& r, Instruction type, Defaults& defaults) {
  const Id id = type[0];
  if (r[type[1]].kind == Kind::kHandleType) return refuse(r, id, "an array of textures or samplers");
  if (r[type[1]].kind == Kind::kPointerType) return refuse(r, id, "pointers in memory");
  const TypeId element = part_type(r, type[1]);
  // A block without offsets is an input or an output.
  const bool is_block =
      r.binary.has(type[1], spv::DecorationBlock) || r.binary.has(type[1], spv::DecorationBufferBlock);
  if (r[element].has(ir::kRuntimeSized) || (is_block && r.binary.has(type[1], spv::DecorationOffset, 0))) {
    return refuse(r, id, "an array of buffers");
  }
  if (type.op() == spv::OpTypeRuntimeArray) {
    return bind_type(r, id, r.module.types.array(element, ir::Extent::runtime()));
  }
  const ValueId length = integers(r, type[2], Scalar::kU32);
  const auto count = r.has_failed ? 0 : known_integer(r, ir::make_value(defaults.of(length)));
  if (count.value_or(0) == 0) return void(corrupt(r, "the length of an array is not a positive integer"));
  bind_type(r, id, r.module.types.array(element, ir::Extent::fixed(*count)));
}

void declare_struct(Reader& r, Instruction type) {
  const Id id = type[0];
  if (type.size() > limits::kStructMembers + 1) return refuse(r, id, "a struct with too many members");
  SmallVector<ir::Member, 16> members;
  for (const Id part : type.from(1)) {
    if (r[part].kind == Kind::kHandleType) return refuse(r, id, "a struct that holds textures or samplers");
    if (r[part].kind == Kind::kPointerType) return refuse(r, id, "pointers in memory");
    if (!members.empty() && r[members.back().type].has(ir::kRuntimeSized)) {
      return void(corrupt(r, "an array without a length is not the last member of its struct"));
    }
    members.push_back({intern_name(r, r.binary.member_name(id, size32(members))), part_type(r, part)});
  }
  // WGSL has no empty struct.
  if (members.empty()) members.push_back({intern_name(r, "unused"), TypeId::kU32});
  // The printer takes a name that starts with two underscores for that of a builtin function's result.
  std::string_view name = r.binary.name(id);
  while (name.starts_with("__")) name.remove_prefix(1);
  bind_type(r, id, struct_type(r, intern_name(r, name), members));
  if (r[id].kind == Kind::kType && type.size() > 1 && r.binary.has(id, spv::DecorationOffset, 0)) adopt_layout(r, id);
}

void declare_type(Reader& r, Instruction type, Defaults& defaults) {
  const Id id = type[0];
  const auto is_refused_by = [&](uint32_t first, size_t count) {
    const auto parts = type.from(first);
    return inherits_refusal(r, id, parts.first(std::min(count, parts.size())));
  };
  switch (type.op()) {
    case spv::OpTypeVoid: return bind_type(r, id, TypeId::kVoid);
    case spv::OpTypeBool: return bind_type(r, id, TypeId::kBool);
    case spv::OpTypeInt:
    case spv::OpTypeFloat: return declare_number_type(r, type);
    case spv::OpTypeVector:
    case spv::OpTypeMatrix: return is_refused_by(1, 1) ? void() : declare_vector_or_matrix(r, type);
    case spv::OpTypeArray:
    case spv::OpTypeRuntimeArray: return is_refused_by(1, 2) ? void() : declare_array(r, type, defaults);
    case spv::OpTypeStruct: return is_refused_by(1, type.size()) ? void() : declare_struct(r, type);
    case spv::OpTypeImage:
    case spv::OpTypeSampledImage:
    case spv::OpTypeSampler: return is_refused_by(1, 1) ? void() : r.bind(id, Kind::kHandleType, 0);
    case spv::OpTypeForwardPointer:
      if (r[id].definition.op() == spv::OpTypePointer && r[id].kind == Kind::kUnknown) {
        refuse(r, id, "physical pointers");
      }
      return;
    case spv::OpTypePointer:
      if (type[1] == spv::StorageClassPhysicalStorageBuffer) return refuse(r, id, "physical pointers");
      return is_refused_by(2, 1) ? void() : r.bind(id, Kind::kPointerType, 0);
    default: break;
  }
}

void bind_value(Reader& r, Id id, ValueId value) { r.bind(id, Kind::kValue, raw(value)); }

void declare_scalar(Reader& r, Instruction constant, TypeId type) {
  const spv::Op op = constant.op();
  const bool is_bool = op != spv::OpConstant && op != spv::OpSpecConstant;
  if (!ir::is_scalar(type) || is_bool != (type == TypeId::kBool) || constant.size() != (is_bool ? 2 : 3)) {
    return void(wrong_types(r));
  }
  const uint32_t bits = is_bool ? uint32_t{op == spv::OpConstantTrue || op == spv::OpSpecConstantTrue} : constant[2];
  double real = bits;
  if (type == TypeId::kI32) real = static_cast<int32_t>(bits);
  if (type == TypeId::kF32) real = std::bit_cast<float>(bits);
  if (type == TypeId::kF16) real = f16_value(static_cast<uint16_t>(bits));
  const Id id = constant.result();
  const auto spec_id = op >= spv::OpSpecConstantTrue ? r.binary.decoration(id, spv::DecorationSpecId) : std::nullopt;
  if (!std::isfinite(real)) {
    if (spec_id) return refuse(r, id, "an infinity or a NaN as the default of a specialization constant");
    r.has_non_finite = true;
    warn(r, "the shader has an infinity or a NaN, and WGSL lets a driver assume that there is none");
  }
  if (spec_id && type == TypeId::kF16) r.enable(ir::Extension::kF16);
  bind_value(r, id, spec_id ? specialize(r, constant, number(r, type, real), *spec_id) : number(r, type, real));
}

void declare_composite(Reader& r, Instruction constant, TypeId type) {
  const Id id = constant.result();
  const auto parts = constant.from(2);
  if (inherits_refusal(r, id, parts)) return;
  if (is_empty_struct(r, constant.type())) return bind_value(r, id, zero(r, type));
  if (ir::is_scalar(type) || parts.size() != r[type].count) return void(wrong_types(r));
  SmallVector<ValueId, 16> values;
  for (const Id part : parts) values.push_back(value(r, part));
  bind_value(r, id, construct(r, type, values));
  if (r.binary.decoration(id, spv::DecorationBuiltIn) == spv::BuiltInWorkgroupSize) r.workgroup_size = id;
}

// Each result that is computed is an override without an id, so that its expression is written once.
ValueId name_result(Reader& r, NameId name, ValueId result) {
  const TypeId type = r.type_of(result);
  if (ir::is_constant(result) || r.module.override_code[result].op == Op::kOverride) return result;
  if (ir::is_scalar(type)) return add_override(r, name, result, kNoIndex);
  if (!ir::is_vector(type)) return result;
  SmallVector<ValueId, 4> components;
  for (uint32_t i = 0; i < ir::rows_of(type); ++i) components.push_back(name_result(r, name, member(r, result, i)));
  return construct(r, type, components);
}

void declare_operation(Reader& r, Instruction constant, TypeId type) {
  const uint32_t op = constant[2] & spv::OpCodeMask;
  const auto operands = constant.from(3);
  const bool has_literals = op >= spv::OpVectorShuffle && op <= spv::OpCompositeInsert;
  if (inherits_refusal(r, constant.result(), ids_in_operation(constant))) return;
  // The evaluator takes only finite numbers, and SPIR-V allows no arithmetic on floats here.
  const auto is_float = [&](Id id) {
    return r.kind(id) == Kind::kValue && ir::is_float(r[r.type_of(value(r, id))].scalar);
  };
  if (r.has_non_finite && !has_literals && op != spv::OpSelect && std::ranges::any_of(operands, is_float)) {
    return refuse(r, constant.result(), "a specialization constant that may be computed from an infinity or a NaN");
  }
  SmallVector<uint32_t, 8> words;
  words.append(std::array{constant.size() << spv::WordCountShift | op, constant.type(), constant.result()});
  words.append(operands);
  const ValueId result = retype(r, lift_operation(r, Instruction(words.data())), type);
  if (!r.has_failed) bind_value(r, constant.result(), name_result(r, name_of(r, constant.result()), result));
}

void declare_constant(Reader& r, Instruction constant) {
  const Id id = constant.result();
  if (inherits_refusal(r, id, constant.from(0).first(1))) return;
  const Kind kind = r[constant.type()].kind;
  if (kind == Kind::kPointerType || kind == Kind::kHandleType) return refuse(r, id, "a null or undefined pointer");
  const TypeId type = part_type(r, constant.type());
  if (!r[type].is_constructible()) return refuse(r, id, "a value whose array has no length");
  switch (constant.op()) {
    case spv::OpUndef:
    case spv::OpConstantNull: return bind_value(r, id, zero(r, type));
    case spv::OpConstantComposite:
    case spv::OpSpecConstantComposite: return declare_composite(r, constant, type);
    case spv::OpSpecConstantOp: return declare_operation(r, constant, type);
    default: return declare_scalar(r, constant, type);
  }
}

}  // namespace

void declare_types_and_constants(Reader& r) {
  Defaults defaults(r);
  for (const Instruction declaration : r.binary.declarations) {
    if (r.has_failed) return;
    r.at = declaration;
    const spv::Op op = declaration.op();
    if (op == spv::OpExtInstImport) {
      if (text_at(declaration, 1) == "GLSL.std.450") r.bind(declaration[0], Kind::kGlslSet, 0);
    } else if (op >= spv::OpTypeVoid && op <= spv::OpTypeForwardPointer) {
      declare_type(r, declaration, defaults);
    } else if (op == spv::OpUndef || (op >= spv::OpConstantTrue && op <= spv::OpSpecConstantOp)) {
      declare_constant(r, declaration);
    } else {
      const Id id = declaration[r.binary.definition(declaration[0]) == declaration ? 0 : 1];
      refuse(r, id, r.out.made_names.emplace_front(feature_of(op)));
    }
  }
}

void refuse(Reader& r, Id id, std::string_view feature) {
  r.bind(id, Kind::kRefused, size32(r.refusals));
  r.refusals.push_back(feature);
}

TypeId data_type(Reader& r, Id id) {
  const Node& node = r[id];
  if (node.kind == Kind::kType) {
    const auto type = TypeId{node.index};
    if (r[type].has(ir::kHasF16)) r.enable(ir::Extension::kF16);
    return type;
  }
  if (node.kind == Kind::kPointerType) unsupported(r, "variable pointers");
  if (node.kind == Kind::kHandleType) unsupported(r, "a texture or sampler that is chosen as the shader runs");
  wrong_id(r, id, "a type");
  return TypeId::kU32;
}

TypeId value_type(Reader& r, Id id) {
  const TypeId type = data_type(r, id);
  if (r[type].is_constructible()) return type;
  wrong_types(r);
  return TypeId::kU32;
}

NameId intern_name(Reader& r, std::string_view text) {
  return text.empty() ? NameId::kNone : r.module.names.intern(text);
}

NameId make_name(Reader& r, std::string text) {
  const NameId known = r.module.names.find(text);
  return known != NameId::kNone ? known : intern_name(r, r.out.made_names.emplace_front(std::move(text)));
}

// glslang puts the types of a function's parameters in its name, as in `shade(vf3;f1;`. A compiler's own temporaries
// lose their names, so that the printer may leave them out.
NameId name_of(Reader& r, Id id) {
  const std::string_view name = r.binary.name(id);
  const Instruction definition = r.binary.definition(id);
  if (definition.op() == spv::OpVariable && definition[2] == spv::StorageClassFunction &&
      (name == "param" || name == "indexable" || name.starts_with("param.var.") || name.starts_with("temp.var."))) {
    return NameId::kNone;
  }
  return intern_name(r, name.substr(0, name.find('(')));
}

}  // namespace woad::lift
