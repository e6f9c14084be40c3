// The texture functions, which are members of the texture.
#include "msl/printer.hpp"

namespace woad::msl {
namespace {

// A 1D texture has one level, and Metal takes only a constant for it.
bool takes_level(const ir::TextureOperands& given, const ir::Texture& texture) {
  return given.has(Role::kLevel) && texture.dimension != ir::Dimension::k1d;
}

std::string_view member_for(Op op) {
  switch (op) {
    case Op::kTextureNumLayers: return ".get_array_size(";
    case Op::kTextureNumLevels: return ".get_num_mip_levels(";
    case Op::kTextureNumSamples: return ".get_num_samples(";
    case Op::kTextureLoad: return ".read(";
    case Op::kTextureStore: return ".write(";
    case Op::kTextureGather: return ".gather(";
    case Op::kTextureGatherCompare: return ".gather_compare(";
    case Op::kTextureSampleCompare:
    case Op::kTextureSampleCompareLevel: return ".sample_compare(";
    default: return ".sample(";
  }
}

}  // namespace

uint8_t Printer::texture_demands(const Inst& inst) const {
  const ir::TextureOperands given(module, inst);
  const ir::Texture& texture = (*this)[ir::store_type(type_of(given[Role::kTexture]))].texture;
  // The operands must be ready before the first fence, since they may read the texture.
  if (inst.op == Op::kTextureStore && texture.access == ir::Access::kReadWrite) {
    return text::kOwnStatements | text::kRepeatsOperands;
  }
  const bool drops_level = given.has(Role::kLevel) && !takes_level(given, texture);
  return drops_level || (inst.op == Op::kTextureDimensions && ir::is_vector(inst.type)) ? text::kRepeatsOperands : 0;
}

void Printer::texture_operation(const Inst& inst) {
  const ir::TextureOperands given(module, inst);
  const ir::Texture texture = (*this)[ir::store_type(type_of(given[Role::kTexture]))].texture;
  if (inst.op == Op::kTextureDimensions) return texture_size(inst, given, texture);
  place(given[Role::kTexture]);
  out << member_for(inst.op);
  if (given.has(Role::kSampler)) {
    sampling_arguments(given, texture);
  } else if (given.has(Role::kCoords)) {
    texel_arguments(given, texture);
  }
  out << ')';
}

void Printer::texture_size(const Inst& inst, const ir::TextureOperands& given, const ir::Texture& texture) {
  constexpr std::array<std::string_view, 3> kSides = {".get_width(", ".get_height(", ".get_depth("};
  const uint32_t rank = ir::rows_of(inst.type);
  if (rank > 1) out << type(inst.type) << '(';
  for (uint32_t i = 0; i < rank; ++i) {
    if (i != 0) out << ", ";
    place(given[Role::kTexture]);
    out << kSides[i];
    if (takes_level(given, texture)) as_unsigned(given[Role::kLevel]);
    out << ')';
  }
  if (rank > 1) out << ')';
}

void Printer::sampling_arguments(const ir::TextureOperands& given, const ir::Texture& texture) {
  const auto add = [&](Role role, std::string_view text) {
    if (given.has(role)) pattern(text, TypeId::kVoid, std::array{given[role], given[Role::kDdy]});
  };
  add(Role::kSampler, "$0");
  add(Role::kCoords, ", $0");
  // Metal clamps a layer, but would take a negative one for a large one.
  if (const ValueId layer = given[Role::kLayer]; given.has(Role::kLayer) && ir::is_constant(layer)) {
    out << ", " << std::max<int64_t>(module.constants.as_integer(ir::as_constant(layer)), 0) << 'u';
  } else if (given.has(Role::kLayer)) {
    add(Role::kLayer, type_of(layer) == TypeId::kU32 ? ", $0" : ", uint(metal::max($0, 0))");
  }
  add(Role::kDepthRef, ", $0");
  if (takes_level(given, texture)) add(Role::kLevel, ", metal::level($0)");
  add(Role::kBias, ", metal::bias($0)");
  add(Role::kDdx, texture.dimension == ir::Dimension::k2d   ? ", metal::gradient2d($0, $1)"
                  : texture.dimension == ir::Dimension::k3d ? ", metal::gradient3d($0, $1)"
                                                            : ", metal::gradientcube($0, $1)");
  add(Role::kOffset, ", $0");
  if (!given.has(Role::kComponent)) return;
  if (!given.has(Role::kOffset) && texture.dimension == ir::Dimension::k2d) out << ", int2(0)";
  out << ", metal::component::"
      << "xyzw"[module.constants.as_integer(ir::as_constant(given[Role::kComponent]))];
}

void Printer::texel_arguments(const ir::TextureOperands& given, const ir::Texture& texture) {
  if (given.has(Role::kTexel)) pattern("$0, ", TypeId::kVoid, std::array{given[Role::kTexel]});
  as_unsigned(given[Role::kCoords]);
  for (const Role role : {Role::kLayer, Role::kLevel, Role::kSample}) {
    if (role == Role::kLevel ? !takes_level(given, texture) : !given.has(role)) continue;
    out << ", ";
    as_unsigned(given[role]);
  }
}

// Without fences, Metal does not order a thread's own reads and writes of a texture.
void Printer::fenced_texture_store(const Inst& inst) {
  const ValueId texture = ir::TextureOperands(module, inst)[Role::kTexture];
  const auto fence = [&] {
    begin_line();
    // An element of a binding array is `const`, and `fence` is not.
    pattern(ir::is_inst(texture) ? "$T($0).fence();\n" : "$0.fence();\n", ir::store_type(type_of(texture)),
            {&texture, 1});
  };
  fence();
  begin_line();
  texture_operation(inst);
  out << ";\n";
  fence();
}

}  // namespace woad::msl
