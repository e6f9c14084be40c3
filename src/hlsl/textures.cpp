// Texture types and their methods.
#include "hlsl/printer.hpp"

namespace woad::hlsl {
namespace {

using ir::Dimension;
using ir::Role;
using ir::TextureKind;

bool is_writable(const ir::Texture& texture) { return texture.access != ir::Access::kRead; }

// An unordered access view must be declared as normalized if its format is.
std::string_view normalization(const ir::Texture& texture) {
  if (!is_writable(texture)) return "";
  const std::string_view format = ir::kTexelFormatNames[raw(texture.format)];
  return format.ends_with("unorm") ? "unorm " : format.ends_with("snorm") ? "snorm " : "";
}

// Two textures have the same type in HLSL when they have the same number.
uint32_t type_number(const ir::Texture& texture) {
  uint32_t number = raw(texture.dimension) << 3 | raw(texture.channel);
  for (const bool flag :
       {texture.arrayed, texture.multisampled, is_writable(texture), texture.kind == TextureKind::kDepth}) {
    number = number << 1 | (flag ? 1 : 0);
  }
  return number;
}

std::string_view query_name(Op op) {
  switch (op) {
    case Op::kTextureDimensions: return "woad_size";
    case Op::kTextureNumLayers: return "woad_layer_count";
    case Op::kTextureNumLevels: return "woad_level_count";
    default: return "woad_sample_count";
  }
}

std::string_view sampling_method(Op op, int64_t component) {
  constexpr std::array<std::string_view, 4> kGathers = {"GatherRed", "GatherGreen", "GatherBlue", "GatherAlpha"};
  switch (op) {
    case Op::kTextureGather: return kGathers[static_cast<size_t>(component)];
    case Op::kTextureGatherCompare: return "GatherCmp";
    case Op::kTextureSampleBias: return "SampleBias";
    case Op::kTextureSampleCompare: return "SampleCmp";
    case Op::kTextureSampleCompareLevel: return "SampleCmpLevelZero";
    case Op::kTextureSampleGrad: return "SampleGrad";
    case Op::kTextureSampleLevel: return "SampleLevel";
    default: return "Sample";
  }
}

}  // namespace

std::string Printer::spell_texture(const ir::Texture& texture) {
  constexpr std::array<std::string_view, 5> kShapes = {"Texture1D", "Texture2D", "Texture3D", "TextureCube", "Buffer"};
  const std::string_view texel = type(ir::basic_type(texture.channel, texture.kind == TextureKind::kDepth ? 1 : 4));
  return capture([&] {
    out << (is_writable(texture) ? "RW" : "") << kShapes[raw(texture.dimension)] << (texture.multisampled ? "MS" : "")
        << (texture.arrayed ? "Array" : "") << '<' << normalization(texture) << texel << '>';
  });
}

// Invocations may pick different elements of a binding array.
void Printer::handle(ValueId pointer) {
  if (!ir::is_inst(pointer) || ir::is_constant(module.code.operand(pointer, 1))) return place(pointer);
  pattern("$0[NonUniformResourceIndex($1)]", module.code[pointer]);
}

// The layer, and the level of a load, are further components.
void Printer::coordinates(const ir::TextureOperands& roles, Scalar scalar, ValueId level) {
  const ValueId coords = roles[Role::kCoords];
  const uint32_t more = (roles.has(Role::kLayer) ? 1U : 0U) + (level != ValueId::kNone ? 1U : 0U);
  if (more == 0) return expression(coords);
  out << type(ir::basic_type(scalar, ir::rows_of(type_of(coords)) + more)) << '(';
  expression(coords);
  for (const ValueId value : {roles[Role::kLayer], level}) {
    if (value != ValueId::kNone) pattern(", $0", TypeId::kVoid, {&value, 1});
  }
  out << ')';
}

// `GetDimensions` gives all that there is to know at once, through its parameters.
void Printer::declare_query(const Inst& inst, TypeId texture_type, bool takes_level) {
  const ir::Texture& texture = (*this)[texture_type].texture;
  const uint32_t rank = ir::size_rank(texture.dimension);
  const bool has_levels = takes_level || inst.op == Op::kTextureNumLevels;
  std::string outputs = rank == 1 ? "width" : rank == 2 ? "width, height" : "width, height, depth";
  const std::string size = rank == 1 ? outputs : "uint" + std::to_string(rank) + '(' + outputs + ')';
  if (texture.arrayed) outputs += ", layers";
  if (texture.multisampled) outputs += ", samples";
  if (has_levels) outputs += ", levels";
  out << type(inst.type) << ' ' << query_name(inst.op) << '(' << type(texture_type) << " image"
      << (takes_level ? ", uint level" : "") << ") {\n    uint " << outputs << ";\n    image.GetDimensions("
      << (takes_level  ? "level, "
          : has_levels ? "0u, "
                       : "")
      << outputs << ");\n    return ";
  switch (inst.op) {
    case Op::kTextureDimensions: out << size; break;
    case Op::kTextureNumLayers: out << "layers"; break;
    case Op::kTextureNumLevels: out << "levels"; break;
    default: out << "samples";
  }
  out << ";\n}\n";
}

void Printer::texture_query(const Inst& inst, const ir::TextureOperands& roles) {
  const TypeId texture = ir::store_type(type_of(roles[Role::kTexture]));
  const bool takes_level = roles.has(Role::kLevel) && !is_all(roles[Role::kLevel], 0);
  const uint32_t key = (type_number((*this)[texture].texture) << 1 | (takes_level ? 1 : 0)) << 16 | raw(inst.op);
  declare_once(kTextureQuery, key, [&] { declare_query(inst, texture, takes_level); });
  out << query_name(inst.op) << '(';
  handle(roles[Role::kTexture]);
  if (takes_level) {
    out << ", ";
    as_unsigned(roles[Role::kLevel]);
  }
  out << ')';
}

void Printer::sample(const Inst& inst, const ir::TextureOperands& roles) {
  const int64_t component =
      roles.has(Role::kComponent) ? module.constants.as_integer(ir::as_constant(roles[Role::kComponent])) : 0;
  out << '.' << sampling_method(inst.op, component) << '(';
  handle(roles[Role::kSampler]);
  out << ", ";
  coordinates(roles, Scalar::kF32);
  for (const Role role : {Role::kLevel, Role::kBias, Role::kDepthRef, Role::kDdx, Role::kDdy, Role::kOffset}) {
    if (!roles.has(role) || (role == Role::kLevel && inst.op == Op::kTextureSampleCompareLevel)) continue;
    out << ", ";
    expression(roles[role]);
  }
  out << ')';
}

void Printer::texture_operation(const Inst& inst) {
  const ir::TextureOperands roles(module, inst);
  if (!roles.has(Role::kCoords)) return texture_query(inst, roles);
  handle(roles[Role::kTexture]);
  if (roles.has(Role::kSampler)) return sample(inst, roles);
  const bool is_load = roles.has(Role::kLevel) || roles.has(Role::kSample);
  out << (is_load ? ".Load(" : "[");
  coordinates(roles, is_load ? Scalar::kI32 : Scalar::kU32, roles[Role::kLevel]);
  if (roles.has(Role::kSample)) pattern(", $0", TypeId::kVoid, std::array{roles[Role::kSample]});
  out << (is_load ? ')' : ']');
  if (roles.has(Role::kTexel)) pattern(" = $0", TypeId::kVoid, std::array{roles[Role::kTexel]});
}

}  // namespace woad::hlsl
