#include "ir/texture.hpp"

#include "ir/builtins.hpp"

namespace woad::ir {
namespace {

constexpr TypeId kAnyInteger = TypeId::kAbstractInt;

bool has_levels(const Texture& texture) {
  return (texture.kind == TextureKind::kSampled || texture.kind == TextureKind::kDepth) && !texture.multisampled;
}

// WGSL "Texture Built-in Functions": the textures that each function has overloads for.
bool takes(Op op, const Texture& texture) {
  const bool is_filterable = has_levels(texture) && texture.channel == Scalar::kF32;
  const bool is_color = is_filterable && texture.kind == TextureKind::kSampled;
  const Dimension dimension = texture.dimension;
  switch (op) {
    case Op::kTextureDimensions: return true;
    case Op::kTextureNumLayers: return texture.arrayed;
    case Op::kTextureNumLevels: return has_levels(texture);
    case Op::kTextureNumSamples: return texture.multisampled;
    case Op::kTextureLoad: return dimension != Dimension::kCube && texture.access != Access::kWrite;
    case Op::kTextureStore: return texture.access != Access::kRead;
    case Op::kTextureGather: return has_levels(texture) && size_rank(dimension) == 2;
    case Op::kTextureSample:
    case Op::kTextureSampleLevel: return is_filterable;
    case Op::kTextureSampleBias:
    case Op::kTextureSampleGrad: return is_color && dimension != Dimension::k1d;
    case Op::kTextureSampleBaseClampToEdge:
      return texture.kind == TextureKind::kExternal || (is_color && dimension == Dimension::k2d && !texture.arrayed);
    default: return is_filterable && texture.kind == TextureKind::kDepth;  // The comparisons.
  }
}

void add(TextureSignature& signature, Role role, TypeId type) {
  signature.parameters[signature.count++] = {role, type};
}

void add_optional(TextureSignature& signature, Role role, TypeId type) {
  add(signature, role, type);
  signature.last_is_optional = true;
}

void add_texel_parameters(TextureSignature& signature, Op op, const Texture& texture) {
  add(signature, Role::kCoords, basic_type(Scalar::kAbstractInt, size_rank(texture.dimension)));
  if (texture.arrayed) add(signature, Role::kLayer, kAnyInteger);
  if (has_levels(texture)) add(signature, Role::kLevel, kAnyInteger);
  if (texture.multisampled) add(signature, Role::kSample, kAnyInteger);
  if (op == Op::kTextureStore) add(signature, Role::kTexel, basic_type(texture.channel, 4));
}

void add_sampling_parameters(TextureSignature& signature, Op op, const Texture& texture) {
  const bool compares =
      op == Op::kTextureGatherCompare || op == Op::kTextureSampleCompare || op == Op::kTextureSampleCompareLevel;
  const bool is_cube = texture.dimension == Dimension::kCube;
  const TypeId coords = basic_type(Scalar::kF32, is_cube ? 3 : size_rank(texture.dimension));
  add(signature, Role::kSampler, compares ? TypeId::kComparisonSampler : TypeId::kSampler);
  add(signature, Role::kCoords, coords);
  if (texture.arrayed) add(signature, Role::kLayer, kAnyInteger);
  if (compares) add(signature, Role::kDepthRef, TypeId::kF32);
  if (op == Op::kTextureSampleBias) add(signature, Role::kBias, TypeId::kF32);
  if (op == Op::kTextureSampleLevel) {
    add(signature, Role::kLevel, texture.kind == TextureKind::kDepth ? kAnyInteger : TypeId::kF32);
  }
  if (op == Op::kTextureSampleGrad) {
    add(signature, Role::kDdx, coords);
    add(signature, Role::kDdy, coords);
  }
  if (!is_cube && texture.dimension != Dimension::k1d && op != Op::kTextureSampleBaseClampToEdge) {
    add_optional(signature, Role::kOffset, with_scalar(coords, Scalar::kI32));
  }
}

}  // namespace

std::optional<TextureSignature> texture_signature(const Types& types, Op op, TypeId type) {
  const Texture& texture = types[type].texture;
  if (!takes(op, texture)) return std::nullopt;
  const bool is_depth = texture.kind == TextureKind::kDepth;
  const bool gathers = op == Op::kTextureGather || op == Op::kTextureGatherCompare;

  TextureSignature signature;
  signature.result = basic_type(texture.channel, is_depth && !gathers ? 1 : 4);
  if (gathers && !is_depth) add(signature, Role::kComponent, kAnyInteger);
  add(signature, Role::kTexture, type);
  switch (op) {
    case Op::kTextureDimensions:
      if (has_levels(texture)) add_optional(signature, Role::kLevel, kAnyInteger);
      signature.result = basic_type(Scalar::kU32, size_rank(texture.dimension));
      break;
    case Op::kTextureNumLayers:
    case Op::kTextureNumLevels:
    case Op::kTextureNumSamples: signature.result = TypeId::kU32; break;
    case Op::kTextureStore: signature.result = TypeId::kVoid; [[fallthrough]];
    case Op::kTextureLoad: add_texel_parameters(signature, op, texture); break;
    default: add_sampling_parameters(signature, op, texture);
  }
  return signature;
}

TextureOperands::TextureOperands(const Module& module, const Inst& inst) : TextureOperands() {
  uint32_t roles = inst.detail;
  for (const ValueId operand : module.code.operands(inst)) {
    by_role[static_cast<size_t>(std::countr_zero(roles))] = operand;
    roles &= roles - 1;
  }
}

}  // namespace woad::ir
