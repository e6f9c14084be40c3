// The parameters of the texture functions, which depend on the texture's type.
#pragma once

#include <array>
#include <optional>

#include "ir/module.hpp"

namespace woad::ir {

// What a parameter is for, in the order in which functions take them.
enum class Role : uint8_t {
  kComponent,
  kTexture,
  kSampler,
  kCoords,
  kLayer,
  kLevel,
  kSample,
  kBias,
  kDepthRef,
  kDdx,
  kDdy,
  kTexel,
  kOffset,
};
inline constexpr std::array<std::string_view, 13> kRoleNames = {
    "component", "t",         "s",   "coords", "array_index", "level", "sample_index",
    "bias",      "depth_ref", "ddx", "ddy",    "value",       "offset"};

struct TextureParameter {
  Role role;
  TypeId type;  // Abstract integers stand for i32 or u32.
};

struct TextureSignature {
  std::array<TextureParameter, 7> parameters{};
  uint32_t count = 0;
  bool last_is_optional = false;
  TypeId result = TypeId::kVoid;
};

// Absent when the function does not take such a texture.
std::optional<TextureSignature> texture_signature(const Types& types, Op op, TypeId type);

// The number of coordinates that address a texel, without the layer; also of the result of `textureDimensions`.
constexpr uint32_t size_rank(Dimension dimension) {
  return dimension == Dimension::kCube ? 2 : dimension == Dimension::kBuffer ? 1 : raw(dimension) + 1;
}

// The operands of a texture instruction by their roles; kNone where it has none.
// After lowering, the texture and the sampler are pointers: a global variable, or an access into a binding array.
struct TextureOperands {
  TextureOperands() { by_role.fill(ValueId::kNone); }
  TextureOperands(const Module& module, const Inst& inst);

  ValueId& operator[](Role role) { return by_role[raw(role)]; }
  ValueId operator[](Role role) const { return by_role[raw(role)]; }
  [[nodiscard]] bool has(Role role) const { return (*this)[role] != ValueId::kNone; }

  std::array<ValueId, kRoleNames.size()> by_role{};
};
// `Inst::detail` of a texture instruction has this bit for each operand, and the operands are in the order of Role.
constexpr uint32_t role_bit(Role role) { return 1U << raw(role); }

}  // namespace woad::ir
