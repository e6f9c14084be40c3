// Image instructions, as WGSL's texture functions.
#include "ir/texture.hpp"
#include "lift/reader.hpp"

namespace woad::lift {
namespace {

using ir::Role;
using ir::TextureKind;

// WGSL "textureSample": each component of an offset.
constexpr int64_t kLeastOffset = -8;
constexpr int64_t kGreatestOffset = 7;

class ImageInstruction {
 public:
  ImageInstruction(Reader& r, Instruction instruction, Handle used)
      : r_(r),
        instruction_(instruction),
        handle_(used),
        type_(ir::store_type(r.type_of(used.texture))),
        texture_(r[type_].texture) {}

  ValueId lift() {
    switch (instruction_.op()) {
      case spv::OpImageQuerySizeLod: return query_size(value(r_, instruction_[3]));
      case spv::OpImageQuerySize: return query_size(ValueId::kNone);
      case spv::OpImageQueryLevels: return call(Op::kTextureNumLevels, {});
      case spv::OpImageQuerySamples: return call(Op::kTextureNumSamples, {});
      case spv::OpImageFetch:
      case spv::OpImageRead: return as_result(read());
      case spv::OpImageWrite: return write();
      default: return as_result(sample());
    }
  }

 private:
  [[nodiscard]] bool is_depth() const { return texture_.kind == TextureKind::kDepth; }

  // Takes the operands that the function has for this texture, and fails if one is missing or has the wrong type.
  ValueId call(Op op, ir::TextureOperands given) {
    const auto signature = ir::texture_signature(r_.module.types, op, type_);
    if (!signature) {
      return unsupported(r_, woad::format("`{}` on a `{}`", ir::info(op).name, r_.module.spell(type_)));
    }
    given[Role::kTexture] = handle_value(r_, handle_.texture);
    SmallVector<ValueId, 8> operands;
    uint32_t roles = 0;
    for (uint32_t i = 0; i < signature->count; ++i) {
      const auto [role, wanted] = signature->parameters[i];
      ValueId operand = std::exchange(given[role], ValueId::kNone);
      if (role == Role::kSampler) operand = sampler(wanted);
      if (operand == ValueId::kNone && signature->last_is_optional && i + 1 == signature->count) break;
      if (operand == ValueId::kNone) return wrong_types(r_);
      operands.push_back(fit(operand, wanted));
      roles |= ir::role_bit(role);
    }
    if (given.has(Role::kOffset)) return unsupported(r_, "an offset into a 1D or cube texture");
    return add(r_, op, signature->result, operands, roles);
  }

  ValueId fit(ValueId operand, TypeId wanted) {
    const TypeId type = r_.type_of(operand);
    if (!ir::is_basic(wanted) || !ir::is_basic(type)) return retype(r_, operand, wanted);
    const Scalar scalar = ir::scalar_of(type);
    if (scalar == Scalar::kF16) operand = convert(r_, operand, Scalar::kF32);
    const bool takes_either_sign = ir::scalar_of(wanted) == Scalar::kAbstractInt;
    return retype(r_, operand,
                  takes_either_sign ? ir::with_scalar(wanted, scalar == Scalar::kU32 ? scalar : Scalar::kI32) : wanted);
  }

  ValueId sampler(TypeId wanted) {
    if (handle_.sampler == ValueId::kNone) return wrong_types(r_);
    if (ir::store_type(r_.type_of(handle_.sampler)) == wanted) return handle_value(r_, handle_.sampler);
    return unsupported(r_, "one sampler both with and without a depth comparison", "declare a sampler for each use");
  }

  // Vulkan "Conversion to RGBA", for a depth. The result may have fewer components than a texel.
  ValueId as_result(ValueId texel) {
    const TypeId type = value_type(r_, instruction_.type());
    if (!ir::is_basic(type)) return wrong_types(r_);
    if (r_.type_of(texel) == TypeId::kF32 && ir::is_vector(type)) {
      const ValueId none = zero(r_, TypeId::kF32);
      texel = construct(r_, ir::basic_type(Scalar::kF32, 4), {texel, none, none, number(r_, TypeId::kF32, 1)});
    }
    texel = leading(r_, texel, ir::rows_of(type));
    return ir::scalar_of(type) == Scalar::kF16 ? convert(r_, texel, Scalar::kF16) : texel;
  }

  ValueId query_size(ValueId level) {
    ir::TextureOperands given;
    if (level != ValueId::kNone && known_integer(r_, level) != 0) given[Role::kLevel] = level;
    const ValueId size = call(Op::kTextureDimensions, given);
    if (!texture_.arrayed) return size;
    return construct(r_, ir::basic_type(Scalar::kU32, 3), {size, call(Op::kTextureNumLayers, {})});
  }

  // SPIR-V "Image Operands", whose mask is at `at`.
  void read_operands(uint32_t at) {
    constexpr std::array<std::pair<uint32_t, Role>, 7> kRoles = {{
        {spv::ImageOperandsBiasMask, Role::kBias},
        {spv::ImageOperandsLodMask, Role::kLevel},
        {spv::ImageOperandsGradMask, Role::kDdx},
        {spv::ImageOperandsGradMask, Role::kDdy},
        {spv::ImageOperandsConstOffsetMask, Role::kOffset},
        {spv::ImageOperandsOffsetMask, Role::kOffset},
        {spv::ImageOperandsSampleMask, Role::kSample},
    }};
    const uint32_t mask = instruction_[at];
    if ((mask & (spv::ImageOperandsConstOffsetsMask | spv::ImageOperandsOffsetsMask)) != 0) {
      unsupported(r_, "a gather with four offsets");
    }
    for (const auto& [bit, role] : kRoles) {
      if ((mask & bit) != 0) given_[role] = value(r_, instruction_[++at]);
    }
    // WebGPU has no level below 0.
    if ((mask & spv::ImageOperandsMinLodMask) != 0 && !is_zero(value(r_, instruction_[at + 1]))) {
      unsupported(r_, "a clamp on the level of detail");
    }
    if (given_.has(Role::kOffset)) given_[Role::kOffset] = convert(r_, given_[Role::kOffset], Scalar::kI32);
    if (is_zero(given_[Role::kOffset])) given_[Role::kOffset] = ValueId::kNone;
  }

  [[nodiscard]] bool is_zero(ValueId value) const {
    return ir::is_constant(value) && r_.module.constants[ir::as_constant(value)].is_zero;
  }

  ValueId fragment_texel() {
    return convert(r_, leading(r_, passed_input(r_, ir::BuiltinValue::kPosition), 2), Scalar::kI32);
  }

  void address_texel(ValueId all) {
    const uint32_t rank = ir::size_rank(texture_.dimension);
    given_[Role::kCoords] = leading(r_, all, rank);
    if (texture_.arrayed) given_[Role::kLayer] = member(r_, all, rank);
    if (!given_.has(Role::kOffset)) return;
    const ValueId offset = std::exchange(given_[Role::kOffset], ValueId::kNone);
    given_[Role::kCoords] = apply(r_, Op::kAdd, {convert(r_, given_[Role::kCoords], Scalar::kI32), offset});
  }

  ValueId read() {
    read_operands(4);
    address_texel(r_.binary.is_input_attachment(instruction_[2]) ? fragment_texel() : value(r_, instruction_[3]));
    if (!given_.has(Role::kLevel)) given_[Role::kLevel] = zero(r_, TypeId::kI32);
    return call(Op::kTextureLoad, given_);
  }

  ValueId write() {
    read_operands(3);
    address_texel(value(r_, instruction_[1]));
    const ValueId texel = value(r_, instruction_[2]);
    const TypeId type = r_.type_of(texel);
    if (!ir::is_basic(type)) return wrong_types(r_);
    SmallVector<ValueId, 4> parts;
    parts.push_back(texel);
    parts.resize(5 - ir::rows_of(type), zero(r_, ir::component_type(type)));
    given_[Role::kTexel] = construct(r_, ir::basic_type(ir::scalar_of(type), 4), parts);
    return call(Op::kTextureStore, given_);
  }

  // Vulkan rounds a layer, and a level where there is no filtering, to the nearest.
  ValueId nearest(ValueId real) {
    const ValueId original = operand_of(r_, real, Op::kConvert);
    if (original != ValueId::kNone && is_index(r_, original)) return original;
    return convert(r_, apply(r_, Op::kRound, {real}), Scalar::kI32);
  }

  void address_point(bool projects) {
    const ValueId all = value(r_, instruction_[3]);
    const uint32_t rank = texture_.dimension == ir::Dimension::kCube ? 3 : ir::size_rank(texture_.dimension);
    given_[Role::kCoords] = leading(r_, all, rank);
    if (texture_.arrayed) given_[Role::kLayer] = nearest(member(r_, all, rank));
    if (!projects) return;
    const ValueId divisor = member(r_, all, rank);
    for (const Role role : {Role::kCoords, Role::kDepthRef}) {
      if (given_.has(role)) given_[role] = apply(r_, Op::kDivide, {given_[role], divisor});
    }
  }

  [[nodiscard]] bool has_plain_offset() const {
    const ir::ConstId offset = ir::as_constant(given_[Role::kOffset]);
    if (offset == ir::ConstId::kNone) return !given_.has(Role::kOffset);
    const ir::Constants& constants = r_.module.constants;
    for (uint32_t i = 0; i < ir::rows_of(constants.type(offset)); ++i) {
      const int64_t component = constants.as_integer(constants.element(offset, i));
      if (component < kLeastOffset || component > kGreatestOffset) return false;
    }
    return true;
  }

  // A gather reads level 0, so the size of its texels is known.
  void move_by_offset() {
    const ValueId offset = convert(r_, std::exchange(given_[Role::kOffset], ValueId::kNone), Scalar::kF32);
    const ValueId size = convert(r_, call(Op::kTextureDimensions, {}), Scalar::kF32);
    given_[Role::kCoords] = apply(r_, Op::kAdd, {given_[Role::kCoords], apply(r_, Op::kDivide, {offset, size})});
  }

  ValueId sample() {
    const spv::Op op = instruction_.op();
    const bool gathers = op == spv::OpImageGather || op == spv::OpImageDrefGather;
    if (compares_depth(op)) given_[Role::kDepthRef] = value(r_, instruction_[4]);
    read_operands(compares_depth(op) || gathers ? 5 : 4);
    address_point(op >= spv::OpImageSampleProjImplicitLod && op <= spv::OpImageSampleProjDrefExplicitLod);
    if (!has_plain_offset()) {
      if (!gathers) return unsupported(r_, "an offset that is not a constant from -8 to 7");
      move_by_offset();
    }
    if (gathers) return gather();
    if (compares_depth(op)) return compare();
    if (given_.has(Role::kLevel) && is_depth()) given_[Role::kLevel] = nearest(given_[Role::kLevel]);
    return call(given_.has(Role::kLevel)  ? Op::kTextureSampleLevel
                : given_.has(Role::kDdx)  ? Op::kTextureSampleGrad
                : given_.has(Role::kBias) ? Op::kTextureSampleBias
                                          : Op::kTextureSample,
                given_);
  }

  ValueId gather() {
    if (given_.has(Role::kLevel) || given_.has(Role::kBias)) return unsupported(r_, "a gather from another level");
    if (given_.has(Role::kDepthRef)) return call(Op::kTextureGatherCompare, given_);
    const auto component = known_integer(r_, instruction_[4]);
    if (!component || *component > (is_depth() ? 0 : 3)) {
      return unsupported(r_, "a gather whose component is not a constant, or is not in the texture");
    }
    given_[Role::kComponent] = number(r_, TypeId::kI32, *component);
    return call(Op::kTextureGather, given_);
  }

  ValueId compare() {
    for (const Role role : {Role::kLevel, Role::kBias, Role::kDdx, Role::kDdy}) {
      if (given_.has(role) && !is_zero(given_[role])) {
        return unsupported(r_, "a depth comparison with a level, bias or gradient other than 0");
      }
    }
    const bool is_at_top = given_.has(Role::kLevel) || given_.has(Role::kDdx);
    return call(is_at_top ? Op::kTextureSampleCompareLevel : Op::kTextureSampleCompare, given_);
  }

  Reader& r_;
  Instruction instruction_;
  Handle handle_;
  TypeId type_;
  ir::Texture texture_;
  ir::TextureOperands given_;
};

}  // namespace

void bind_handle(Reader& r, Id id, Handle handle) {
  r.bind(id, Kind::kHandle, size32(r.handles));
  r.handles.push_back(handle);
}

Handle handle(Reader& r, Id id) {
  if (r.kind(id) == Kind::kHandle) return r.handles[r[id].index];
  wrong_id(r, id, "an image or a sampler");
  return {};
}

ValueId handle_value(Reader& r, ValueId handle) { return ir::is_inst(handle) ? handle : add_load(r, handle); }

void lift_image_operation(Reader& r, Instruction instruction) {
  const spv::Op op = instruction.op();
  const Handle used = handle(r, instruction[op == spv::OpImageWrite ? 0 : 2]);
  if (used.texture == ValueId::kNone) return void(wrong_types(r));
  if (op == spv::OpImage) return bind_handle(r, instruction.result(), {used.texture});
  if (op == spv::OpSampledImage) {
    return bind_handle(r, instruction.result(), {used.texture, handle(r, instruction[3]).sampler});
  }
  const ValueId result = ImageInstruction(r, instruction, used).lift();
  if (op != spv::OpImageWrite) define(r, instruction, result);
}

}  // namespace woad::lift
