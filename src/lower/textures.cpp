// Texture functions: bounds, the types of coordinates, and `bgra8unorm`.
#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

using ir::Role;
using ir::TextureOperands;

// Vulkan counts a texel buffer among the buffers.
bool guards_texels(const Lowerer& l, const TextureOperands& operands) {
  const bool is_buffer =
      l[ir::store_type(l.type_of(operands[Role::kTexture]))].texture.dimension == ir::Dimension::kBuffer;
  return l.target.robustness && (is_buffer ? l.target.guards_buffers : l.target.guards_texels);
}

// `level` may be kNone.
ValueId query(Lowerer& l, Op op, ValueId texture, ValueId level = ValueId::kNone) {
  TextureOperands operands;
  operands[Role::kTexture] = texture;
  operands[Role::kLevel] = level;
  const uint32_t rank =
      op == Op::kTextureDimensions ? ir::size_rank(l[ir::store_type(l.type_of(texture))].texture.dimension) : 1;
  return emit_texture_op(l, op, ir::basic_type(Scalar::kU32, rank), operands);
}

void clamp_role(Lowerer& l, TextureOperands& operands, Role role, Op count) {
  ValueId& index = operands[role];
  if (index == ValueId::kNone || !l.target.robustness) return;
  index = l.below(index, query(l, count, operands[Role::kTexture]));
}

// The target has no `bgra8unorm`, so the texture is declared as `rgba8unorm`.
ValueId swap_red_and_blue(Lowerer& l, ValueId texel) { return l.swizzle(texel, {2, 1, 0, 3}); }

// A store outside the texture does nothing, so it is skipped and not clamped.
ValueId store_texel(Lowerer& l, const TextureOperands& operands) {
  const auto store = [&] { emit_texture_op(l, Op::kTextureStore, TypeId::kVoid, operands); };
  const auto is_within = [&](Role role, Op count) {
    const ValueId index = l.as_unsigned(operands[role]);
    return l.compare(Op::kLess, index, query(l, count, operands[Role::kTexture]));
  };
  ValueId inside =
      guards_texels(l, operands) ? is_within(Role::kCoords, Op::kTextureDimensions) : l.number(TypeId::kBool, 1);
  if (ir::is_vector(l.type_of(inside))) inside = l.emit(Op::kAll, TypeId::kBool, {inside});
  if (guards_texels(l, operands) && operands.has(Role::kLayer)) {
    inside = l.binary(Op::kAnd, inside, is_within(Role::kLayer, Op::kTextureNumLayers));
  }
  l.when(inside, store);
  return ValueId::kNone;
}

// The coordinates stay half a texel inside the texture.
ValueId sample_clamped_to_edge(Lowerer& l, TypeId type, TextureOperands operands) {
  const ValueId size = l.convert(query(l, Op::kTextureDimensions, operands[Role::kTexture]), Scalar::kF32);
  const TypeId coords = l.type_of(size);
  const ValueId margin = l.binary(Op::kDivide, l.number(coords, 0.5), size);
  operands[Role::kCoords] =
      clamp(l, operands[Role::kCoords], margin, l.binary(Op::kSubtract, l.number(coords, 1), margin));
  operands[Role::kLevel] = l.zero(TypeId::kF32);
  return emit_texture_op(l, Op::kTextureSampleLevel, type, operands);
}

}  // namespace

// The layer takes the type of the coordinates, which it will be a part of, and so does a level when sampling.
ValueId emit_texture_op(Lowerer& l, Op op, TypeId type, const TextureOperands& operands) {
  std::array<ValueId, ir::kRoleNames.size()> list{};
  size_t count = 0;
  uint32_t roles = 0;
  for (size_t i = 0; i < list.size(); ++i) {
    const auto role = static_cast<Role>(i);
    ValueId value = operands[role];
    if (value == ValueId::kNone) continue;
    if ((role == Role::kLayer && l.target.layer_is_coordinate) ||
        (role == Role::kLevel && operands.has(Role::kSampler))) {
      value = l.convert(value, ir::scalar_of(l.type_of(operands[Role::kCoords])));
    }
    list[count++] = value;
    roles |= ir::role_bit(role);
  }
  return l.emit(op, type, std::span(list.data(), count), roles);
}

// The coordinates are clamped to the size of the level, after that has been clamped.
ValueId load_texel(Lowerer& l, TypeId type, TextureOperands operands) {
  if (guards_texels(l, operands)) {
    clamp_role(l, operands, Role::kLevel, Op::kTextureNumLevels);
    clamp_role(l, operands, Role::kLayer, Op::kTextureNumLayers);
    clamp_role(l, operands, Role::kSample, Op::kTextureNumSamples);
    const ValueId size = query(l, Op::kTextureDimensions, operands[Role::kTexture], operands[Role::kLevel]);
    operands[Role::kCoords] = l.below(operands[Role::kCoords], size);
  }
  return emit_texture_op(l, Op::kTextureLoad, type, operands);
}

ValueId lower_texture_call(Lowerer& l, const ir::Inst& inst) {
  constexpr double kHighestBias = 15.99F;
  TextureOperands operands(l.source, inst);
  const ir::Texture texture = l[l.source.type_of(operands[Role::kTexture])].texture;
  for (ValueId& operand : operands.by_role) operand = l.value(operand);
  if (texture.kind == ir::TextureKind::kExternal) return lower_external_call(l, inst.op, operands);

  const bool is_bgra = !l.target.has_bgra && texture.format == ir::TexelFormat::kBgra8Unorm;
  switch (inst.op) {
    case Op::kTextureLoad: {
      const ValueId texel = load_texel(l, inst.type, operands);
      return is_bgra ? swap_red_and_blue(l, texel) : texel;
    }
    case Op::kTextureStore:
      if (is_bgra) operands[Role::kTexel] = swap_red_and_blue(l, operands[Role::kTexel]);
      return unless_discarded(l, TypeId::kVoid, [&] { return store_texel(l, operands); });
    case Op::kTextureSampleBaseClampToEdge: return sample_clamped_to_edge(l, inst.type, operands);
    case Op::kTextureDimensions: clamp_role(l, operands, Role::kLevel, Op::kTextureNumLevels); break;
    case Op::kTextureSampleCompareLevel: operands[Role::kLevel] = l.zero(TypeId::kF32); break;
    case Op::kTextureSampleBias:
      operands[Role::kBias] =
          l.emit(Op::kClamp, TypeId::kF32,
                 {operands[Role::kBias], l.number(TypeId::kF32, -16), l.number(TypeId::kF32, kHighestBias)});
      break;
    default: break;
  }
  return emit_texture_op(l, inst.op, inst.type, operands);
}

}  // namespace woad::lower
