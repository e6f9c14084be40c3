// Image types and instructions.
#include "ir/texture.hpp"
#include "spirv/translations.hpp"
#include "spirv/writer.hpp"

namespace woad::spirv {
namespace {

using ir::Role;
using ir::TextureKind;

class ImageInstruction {
 public:
  ImageInstruction(Writer& w, const ir::Inst& inst)
      : w_(w),
        inst_(inst),
        operands_(w.module, inst),
        texture_(w.module.types[handle_type(Role::kTexture)].texture),
        image_(load(Role::kTexture)) {}

  Id write() {
    switch (inst_.op) {
      case Op::kTextureDimensions:
      case Op::kTextureNumLayers: return query_size();
      case Op::kTextureNumLevels: return query(spv::OpImageQueryLevels, inst_.type);
      case Op::kTextureNumSamples: return query(spv::OpImageQuerySamples, inst_.type);
      case Op::kTextureLoad:
        return read(texture_.kind == TextureKind::kStorage ? spv::OpImageRead : spv::OpImageFetch, image_);
      case Op::kTextureStore:
        w_.body.add(spv::OpImageWrite, {image_, coordinates(), w_.value(operands_[Role::kTexel])});
        push_image_operands();
        return 0;
      case Op::kTextureGather: return sample(spv::OpImageGather);
      case Op::kTextureGatherCompare: return sample(spv::OpImageDrefGather);
      case Op::kTextureSampleCompare: return sample(spv::OpImageSampleDrefImplicitLod);
      case Op::kTextureSampleCompareLevel: return sample(spv::OpImageSampleDrefExplicitLod);
      case Op::kTextureSampleLevel:
      case Op::kTextureSampleGrad: return sample(spv::OpImageSampleExplicitLod);
      default: return sample(spv::OpImageSampleImplicitLod);
    }
  }

 private:
  [[nodiscard]] TypeId handle_type(Role role) const { return ir::store_type(w_.type_of(operands_[role])); }
  [[nodiscard]] bool has_runtime_index(Role role) const {
    return ir::is_inst(operands_[role]) && !ir::is_constant(w_.module.code.operand(operands_[role], 1));
  }
  Id load(Role role) {
    if (ir::is_inst(operands_[role])) return load_element(role);
    Writer::Variable& variable = w_.variables[ir::as_global(operands_[role])];
    if (std::exchange(variable.handle_block, w_.block) != w_.block) {
      variable.handle = w_.emit(spv::OpLoad, handle_type(role), {w_.value(operands_[role])});
    }
    return variable.handle;
  }

  // Invocations may pick different elements of a binding array. Vulkan wants that said of the value that is used.
  Id load_element(Role role) {
    const Id element = w_.emit(spv::OpLoad, handle_type(role), {w_.value(operands_[role])});
    if (!has_runtime_index(role)) return element;
    const DescriptorIndexing& indexing = descriptor_indexing(w_.module.types[handle_type(role)].texture);
    for (const spv::Capability capability : {spv::CapabilityShaderNonUniform, indexing.dynamic, indexing.non_uniform}) {
      w_.require(capability);
    }
    w_.decorate(element, spv::DecorationNonUniform);
    return element;
  }

  Id query(spv::Op op, TypeId type) {
    w_.require(spv::CapabilityImageQuery);
    return w_.emit(op, type, {image_});
  }

  // The size of an arrayed image ends with its layer count.
  Id query_size() {
    const uint32_t rank = ir::size_rank(texture_.dimension);
    const bool has_levels = texture_.kind != TextureKind::kStorage && !texture_.multisampled;
    const Id size = query(has_levels ? spv::OpImageQuerySizeLod : spv::OpImageQuerySize,
                          ir::basic_type(Scalar::kU32, rank + (texture_.arrayed ? 1 : 0)));
    if (has_levels) w_.body.push(operands_.has(Role::kLevel) ? w_.value(operands_[Role::kLevel]) : w_.u32(0));
    if (!texture_.arrayed) return size;
    if (inst_.op == Op::kTextureNumLayers) return w_.emit(spv::OpCompositeExtract, inst_.type, {size, rank});
    return w_.emit(spv::OpVectorShuffle, inst_.type, {size, size, 0, 1});
  }

  Id coordinates() {
    const Id coords = w_.value(operands_[Role::kCoords]);
    if (!operands_.has(Role::kLayer)) return coords;
    const Id layer = w_.value(operands_[Role::kLayer]);
    const TypeId type = w_.type_of(operands_[Role::kCoords]);
    return w_.emit(spv::OpCompositeConstruct, ir::basic_type(ir::scalar_of(type), ir::rows_of(type) + 1),
                   {coords, layer});
  }

  Id sample(spv::Op op) {
    const Id sampler = load(Role::kSampler);
    const Id type = w_.unique_type(spv::OpTypeSampledImage, std::array{w_.type(handle_type(Role::kTexture))});
    w_.body.add(spv::OpSampledImage, {type, w_.bound, image_, sampler});
    if (has_runtime_index(Role::kTexture) || has_runtime_index(Role::kSampler)) {
      w_.decorate(w_.bound, spv::DecorationNonUniform);
    }
    return read(op, w_.fresh_id());
  }

  // A depth comes as the first of four components, except from a comparison.
  Id read(spv::Op op, Id image) {
    const Id coords = coordinates();
    const bool needs_component = ir::is_scalar(inst_.type) && !operands_.has(Role::kDepthRef);
    const Id texel = w_.emit(op, needs_component ? ir::basic_type(Scalar::kF32, 4) : inst_.type, {image, coords});
    if (operands_.has(Role::kDepthRef)) w_.body.push(w_.value(operands_[Role::kDepthRef]));
    if (op == spv::OpImageGather) {
      w_.body.push(operands_.has(Role::kComponent) ? w_.value(operands_[Role::kComponent]) : w_.u32(0));
    }
    push_image_operands();
    return needs_component ? w_.emit(spv::OpCompositeExtract, inst_.type, {texel, 0}) : texel;
  }

  // In the order of their bits in the mask.
  void push_image_operands() {
    constexpr std::array<std::pair<Role, spv::ImageOperandsMask>, 6> kMasks = {{
        {Role::kBias, spv::ImageOperandsBiasMask},
        {Role::kLevel, spv::ImageOperandsLodMask},
        {Role::kDdx, spv::ImageOperandsGradMask},
        {Role::kDdy, spv::ImageOperandsGradMask},
        {Role::kOffset, spv::ImageOperandsConstOffsetMask},
        {Role::kSample, spv::ImageOperandsSampleMask},
    }};
    uint32_t mask = 0;
    for (const auto& [role, bit] : kMasks) mask |= operands_.has(role) ? bit : spv::ImageOperandsMaskNone;
    if (w_.options.vulkan_memory_model && texture_.access == ir::Access::kReadWrite) {
      mask |= spv::ImageOperandsNonPrivateTexelMask;
    }
    if (mask != 0) w_.body.push(mask);
    for (const auto& [role, bit] : kMasks) {
      if (operands_.has(role)) w_.body.push(w_.value(operands_[role]));
    }
  }

  Writer& w_;
  const ir::Inst& inst_;
  ir::TextureOperands operands_;
  ir::Texture texture_;
  Id image_;
};

}  // namespace

// Vulkan ignores whether an image is declared as a depth image, and some drivers mishandle one that is.
Id image_type(Writer& w, const ir::Texture& texture) {
  constexpr std::array kDims = {spv::Dim1D, spv::Dim2D, spv::Dim3D, spv::DimCube, spv::DimBuffer};
  const bool is_storage = texture.kind == TextureKind::kStorage;
  const spv::ImageFormat format = is_storage ? kFormats[raw(texture.format)] : spv::ImageFormatUnknown;
  if (ir::is_extended(texture.format)) w.require(spv::CapabilityStorageImageExtendedFormats);
  if (texture.dimension == ir::Dimension::k1d) {
    w.require(is_storage ? spv::CapabilityImage1D : spv::CapabilitySampled1D);
  }
  if (texture.dimension == ir::Dimension::kCube && texture.arrayed) w.require(spv::CapabilitySampledCubeArray);
  if (texture.dimension == ir::Dimension::kBuffer) w.require(spv::CapabilityImageBuffer);
  const std::array<uint32_t, 7> operands = {
      w.type(ir::basic_type(texture.channel)), kDims[raw(texture.dimension)], 0,     texture.arrayed ? 1U : 0U,
      texture.multisampled ? 1U : 0U,          is_storage ? 2U : 1U,          format};
  return w.unique_type(spv::OpTypeImage, operands);
}

Id write_image_operation(Writer& w, const ir::Inst& inst) { return ImageInstruction(w, inst).write(); }

}  // namespace woad::spirv
