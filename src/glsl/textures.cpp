// Texture functions.
#include "glsl/printer.hpp"

namespace woad::glsl {
namespace {

using ir::Dimension;
using ir::TextureKind;

}  // namespace

// ES has no 1D textures. A 2D one of one row stands in.
bool Printer::is_flattened(const ir::Texture& texture) const { return is_es() && texture.dimension == Dimension::k1d; }

std::string Printer::spell_texture_type(const ir::Texture& texture, std::string_view stem, bool is_shadow) {
  constexpr std::array<std::string_view, 5> kDimensions = {"1D", "2D", "3D", "Cube", "Buffer"};
  if (texture.dimension == Dimension::kCube && texture.arrayed) require(Feature::kCubeArrays);
  if (texture.dimension == Dimension::kBuffer) require(Feature::kTexelBuffers);
  std::string text = texture.channel == Scalar::kI32 ? "i" : texture.channel == Scalar::kU32 ? "u" : "";
  text.append(stem).append(is_flattened(texture) ? "2D" : kDimensions[raw(texture.dimension)]);
  return text.append(texture.multisampled ? "MS" : texture.arrayed ? "Array" : "").append(is_shadow ? "Shadow" : "");
}

Printer::TextureCall Printer::texture_call(const Inst& inst) const {
  const ir::TextureOperands by_role(module, inst);
  return {inst, by_role, (*this)[ir::store_type(type_of(by_role[Role::kTexture]))].texture};
}

// Prints nothing for kNone.
void Printer::argument(ValueId value) {
  if (value != ValueId::kNone) pattern(", $0", TypeId::kVoid, {&value, 1});
}

// Invocations may pick different elements of a binding array.
void Printer::separate_handle(ValueId pointer) {
  if (!ir::is_inst(pointer) || ir::is_constant(module.code.operand(pointer, 1))) return place(pointer);
  pattern("$0[nonuniformEXT($1)]", TypeId::kVoid, operands(module.code[pointer]));
}

void Printer::handle(const TextureCall& call) {
  const ValueId texture = call.operands[Role::kTexture];
  const ValueId sampler = call.operands[Role::kSampler];
  const auto varies = [&](ValueId pointer) {
    return ir::is_inst(pointer) && !ir::is_constant(module.code.operand(pointer, 1));
  };
  const bool is_non_uniform = varies(texture) || varies(sampler);
  if (ir::is_inst(sampler)) require(Feature::kSamplerArrays);
  if (is_non_uniform) require(Feature::kRuntimeHandles);
  if (call.texture.kind == TextureKind::kStorage) return separate_handle(texture);
  if (is_vulkan() && sampler == ValueId::kNone) {
    require(Feature::kBareTextures);
    return separate_handle(texture);
  }
  if (is_vulkan()) {
    out << (is_non_uniform ? "nonuniformEXT(" : "");
    out << spell_texture_type(call.texture, "sampler", call.operands.has(Role::kDepthRef)) << '(';
    separate_handle(texture);
    out << ", ";
    separate_handle(sampler);
    return void(out << (is_non_uniform ? "))" : ")"));
  }
  const GlobalId id = ir::as_global(root(texture));
  const GlobalId combined = sampler == ValueId::kNone ? bindings_.sampler_for_loads(module.globals[id].origin)
                                                      : module.globals[ir::as_global(root(sampler))].origin;
  const std::string_view name =
      combined_samplers_.memoize(pair_key(id, combined), [&] { return names.keep(declare_handle(id, combined)); });
  out << name;
  path(texture);
}

// One vector holds the coordinates, the layer and the reference. Its constructor converts them.
void Printer::coordinates(const TextureCall& call, bool with_reference) {
  const ValueId coords = call.operands[Role::kCoords];
  const bool is_sampled = call.operands.has(Role::kSampler);
  const uint32_t more = uint32_t{is_flattened(call.texture)} + call.operands.has(Role::kLayer) + with_reference;
  out << ", ";
  if (more == 0) return is_sampled ? expression(coords) : as_signed(coords);
  out << type(ir::basic_type(is_sampled ? Scalar::kF32 : Scalar::kI32, ir::rows_of(type_of(coords)) + more)) << '(';
  expression(coords);
  if (is_flattened(call.texture)) out << (is_sampled ? ", 0.5" : ", 0");
  argument(call.operands[Role::kLayer]);
  if (with_reference) argument(call.operands[Role::kDepthRef]);
  out << ')';
}

// The size of an arrayed texture ends with its layer count.
void Printer::signed_size(const TextureCall& call) {
  const bool is_image = call.texture.kind == TextureKind::kStorage;
  out << (is_image ? "imageSize(" : "textureSize(");
  handle(call);
  if (!is_image && !call.texture.multisampled) {
    out << ", ";
    call.operands.has(Role::kLevel) ? as_signed(call.operands[Role::kLevel]) : void(out << '0');
  }
  const bool is_of_layers = call.inst.op == Op::kTextureNumLayers;
  out << (is_of_layers ? ").z" : call.texture.arrayed ? ").xy" : is_flattened(call.texture) ? ").x" : ")");
}

// ES cannot ask for the number of levels or samples.
void Printer::count_query(const TextureCall& call) {
  const bool is_of_levels = call.inst.op == Op::kTextureNumLevels;
  if (!is_es()) {
    out << (is_of_levels ? "uint(textureQueryLevels(" : "uint(textureSamples(");
    handle(call);
    return void(out << "))");
  }
  const ValueId texture = call.operands[Role::kTexture];
  const GlobalId id = ir::as_global(root(texture));
  const ValueId index = ir::is_inst(texture) ? module.code.operand(texture, 1) : ValueId::kNone;
  if (ir::is_inst(index)) return require(Feature::kRuntimeHandles);
  const std::string_view name = texture_counts_.memoize(pair_key(id, index), [&] {
    return internal_value(is_of_levels ? "texture_levels" : "texture_samples",
                          describe_resource(id).name + capture([&] { path(texture); }),
                          std::string(global_name(id)).append(is_of_levels ? "_levels" : "_samples"));
  });
  out << name;
}

void Printer::texel_access(const TextureCall& call) {
  const bool is_image = call.texture.kind == TextureKind::kStorage;
  out << (!is_image ? "texelFetch(" : call.inst.op == Op::kTextureStore ? "imageStore(" : "imageLoad(");
  handle(call);
  coordinates(call, false);
  if (!is_image) {
    out << ", ";
    as_signed(call.operands[call.texture.multisampled ? Role::kSample : Role::kLevel]);
  }
  argument(call.operands[Role::kTexel]);
  out << ')';
}

void Printer::gather(const TextureCall& call) {
  out << (call.operands.has(Role::kOffset) ? "textureGatherOffset(" : "textureGather(");
  handle(call);
  coordinates(call, false);
  argument(call.operands[Role::kDepthRef]);
  argument(call.operands[Role::kOffset]);
  if (call.operands.has(Role::kComponent)) {
    out << ", ";
    as_signed(call.operands[Role::kComponent]);
  }
  out << ')';
}

// ES has no `textureOffset` for an array of depths.
bool Printer::needs_derived_gradients(const TextureCall& call) const {
  return is_es() && call.inst.op == Op::kTextureSampleCompare && call.texture.arrayed &&
         call.operands.has(Role::kOffset);
}

void Printer::sample(const TextureCall& call) {
  const ir::TextureOperands& given = call.operands;
  const bool is_cube = call.texture.dimension == Dimension::kCube;
  const bool is_reference_apart = is_cube && call.texture.arrayed;
  // Comparing in an array or a cube at a level needs an extension. Gradients of zero give level 0 without it.
  const bool lacks_level = call.inst.op == Op::kTextureSampleCompareLevel && (is_cube || call.texture.arrayed);
  const bool has_zero_gradients = lacks_level && !is_reference_apart && !is_vulkan();
  if (lacks_level && !has_zero_gradients) require(Feature::kShadowLevels);
  const bool has_gradients = given.has(Role::kDdx) || has_zero_gradients || needs_derived_gradients(call);
  out << (has_gradients ? "textureGrad" : given.has(Role::kLevel) ? "textureLod" : "texture");
  out << (given.has(Role::kOffset) ? "Offset(" : "(");
  handle(call);
  coordinates(call, given.has(Role::kDepthRef) && !is_reference_apart);
  if (is_reference_apart) argument(given[Role::kDepthRef]);
  const ValueId coords = given[Role::kCoords];
  if (has_zero_gradients) {
    pattern(", $T(0.0), $T(0.0)", type_of(coords), {});
  } else if (needs_derived_gradients(call)) {
    pattern(", dFdx($0), dFdy($0)", TypeId::kVoid, {&coords, 1});
  } else {
    for (const Role role : {Role::kLevel, Role::kDdx, Role::kDdy}) argument(given[role]);
  }
  argument(given[Role::kOffset]);
  argument(given[Role::kBias]);
  out << ')';
}

void Printer::texture_operation(const Inst& inst) {
  const TextureCall call = texture_call(inst);
  switch (inst.op) {
    case Op::kTextureDimensions:
    case Op::kTextureNumLayers:
      out << type(inst.type) << '(';
      signed_size(call);
      return void(out << ')');
    case Op::kTextureNumLevels:
    case Op::kTextureNumSamples: return count_query(call);
    case Op::kTextureGather:
    case Op::kTextureGatherCompare: return gather(call);
    case Op::kTextureLoad:
    case Op::kTextureStore: texel_access(call); break;
    default: sample(call);
  }
  // A depth comes as the first of four components, except from a comparison.
  if (inst.type == TypeId::kF32 && !call.operands.has(Role::kDepthRef)) out << ".x";
}

}  // namespace woad::glsl
