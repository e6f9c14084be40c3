// Vulkan "SPIR-V Environment": the features that an entry point needs, whatever its overrides. A pipeline may need
// fewer, where code turns out to be dead. A test holds this to the capabilities that the writer declares.
#include <algorithm>

#include "base/format.hpp"
#include "ir/builtins.hpp"
#include "lower/words.hpp"
#include "reflect/reflector.hpp"
#include "spirv/translations.hpp"
#include "spirv/write.hpp"

namespace woad::reflect {
namespace {

using ir::BuiltinValue;
using ir::Space;

constexpr std::string_view kBasicSubgroups = "VK_SUBGROUP_FEATURE_BASIC_BIT";
constexpr std::string_view kBallots = "VK_SUBGROUP_FEATURE_BALLOT_BIT";

std::string_view subgroup_feature(spv::Capability capability) {
  switch (capability) {
    case spv::CapabilityGroupNonUniformVote: return "VK_SUBGROUP_FEATURE_VOTE_BIT";
    case spv::CapabilityGroupNonUniformArithmetic: return "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT";
    case spv::CapabilityGroupNonUniformBallot: return kBallots;
    case spv::CapabilityGroupNonUniformShuffle: return "VK_SUBGROUP_FEATURE_SHUFFLE_BIT";
    case spv::CapabilityGroupNonUniformShuffleRelative: return "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT";
    case spv::CapabilityGroupNonUniformQuad: return "VK_SUBGROUP_FEATURE_QUAD_BIT";
    default: return kBasicSubgroups;
  }
}

class FeatureList {
 public:
  FeatureList(const Reflector& r, const ir::EntryPoint& entry) : r_(r), entry_(entry) {}

  void add_io(const ir::Io& io) {
    const BuiltinValue builtin = io.builtin;
    need(builtin == BuiltinValue::kSampleIndex || io.sampling == ir::Sampling::kSample, "sampleRateShading");
    need(builtin == BuiltinValue::kClipDistances, "shaderClipDistance");
    need(builtin == BuiltinValue::kPrimitiveIndex, "geometryShader");
    need(builtin >= BuiltinValue::kSubgroupInvocationId && builtin <= BuiltinValue::kNumSubgroups, kBasicSubgroups);
    need(io.blend_src.has_value(), "dualSrcBlend");
  }

  void add_global(const ir::Global& global) {
    const ir::Type& type = r_.module.types[ir::store_type(global.type)];
    const Space space = global.space();
    const TypeId word = lower::word_for(r_.module.types, global.type, r_.pipeline.effects);
    const bool declares_f16 = word == TypeId::kVoid ? type.has(ir::kHasF16) : word == TypeId::kF16;
    need(declares_f16 || type.has(ir::kHasF16), "shaderFloat16");
    need(declares_f16 && space == Space::kStorage, "storageBuffer16BitAccess");
    need(declares_f16 && space == Space::kUniform, "uniformAndStorageBuffer16BitAccess");
    need(space == Space::kWorkgroup && spirv::zeroes_workgroups(r_.pipeline.options, r_.spirv),
         "shaderZeroInitializeWorkgroupMemory");
    need(type.has(ir::kRuntimeSized) && r_.spirv.native_buffer_robustness, "robustBufferAccess2");

    need(type.has(ir::kHasWideAtomic), "shaderInt64");

    const bool is_array = type.kind == ir::TypeKind::kBindingArray;
    const bool is_texture = (is_array ? r_.module.types[type.element] : type).kind == ir::TypeKind::kTexture;
    const ir::Access access = is_texture ? type.texture.access : ir::access_of(global.type);
    need(entry_.stage == ir::Stage::kFragment && global.is_resource() && access != ir::Access::kRead,
         "fragmentStoresAndAtomics");
    if (!is_texture) return;
    need(type.texture.dimension == ir::Dimension::kCube && type.texture.arrayed, "imageCubeArray");
    need(ir::is_extended(type.texture.format), "shaderStorageImageExtendedFormats");
    const bool is_buffer = type.texture.dimension == ir::Dimension::kBuffer;
    need(is_buffer && r_.spirv.native_buffer_robustness, "robustBufferAccess2");
    need(!is_buffer && r_.spirv.native_image_robustness, "robustImageAccess2");
  }

  void add_code(const Traits& traits) {
    need(traits.has_f16, "shaderFloat16");
    need(traits.has_f16_in_subgroups, "shaderSubgroupExtendedTypes");
    need(traits.ops[raw(ir::Op::kDiscard)] && spirv::can_demote(r_.spirv), "shaderDemoteToHelperInvocation");
    need(entry_.subgroup_size != ValueId::kNone, "subgroupSizeControl");
    const bool has_vulkan_model = spirv::has_vulkan_memory_model(r_.spirv, r_.pipeline.effects);
    need(has_vulkan_model, "vulkanMemoryModel");
    need(has_vulkan_model, "vulkanMemoryModelDeviceScope");
    need(traits.ops[raw(ir::Op::kAtomicStoreMax)] || traits.ops[raw(ir::Op::kAtomicStoreMin)],
         "shaderBufferInt64Atomics");
    const bool is_newest = r_.spirv.version == SpirvVersion::k1_6;
    need(!is_newest && (r_.spirv.debug_info || traits.ops[raw(ir::Op::kPrint)]), "VK_KHR_shader_non_semantic_info");
    const auto may_be_open = [](ValueId size) { return ir::kind_of(size) == ir::ValueKind::kOverride; };
    need(is_newest && r_.spirv.spec_constants && std::ranges::any_of(entry_.workgroup_size, may_be_open),
         "maintenance4");
    for (uint32_t i = 0; i < traits.ops.size(); ++i) {
      const auto op = static_cast<ir::Op>(i);
      if (!traits.ops[i] || !ir::info(op).has(ir::kSubgroup)) continue;
      need(true, kBasicSubgroups);
      need(true, subgroup_feature(spirv::translation(op).capability));
      need(ir::info(op).has(ir::kReadsLane) && r_.pipeline.options.robustness, kBallots);
    }
  }

  void add_matrices(const MatrixConfig& config) {
    need(true, "cooperativeMatrix");
    need(r_.spirv.version != SpirvVersion::k1_6, "computeFullSubgroups");
    need(ir::is_narrow(config.factor) || ir::is_narrow(config.sum), "shaderInt8");
  }

  void add_runtime_index(ValueId array) {
    const ir::Texture& texture = r_.module.types[ir::store_type(r_.module.type_of(array))].texture;
    for (const std::string_view how : {"Dynamic", "NonUniform"}) {
      need(true, woad::format("shader{}Array{}Indexing", spirv::descriptor_indexing(texture).kind, how));
    }
  }

  std::vector<std::string> names() && {
    std::ranges::sort(names_);
    return std::move(names_);
  }

 private:
  void need(bool condition, std::string_view name) {
    if (condition && std::ranges::find(names_, name) == names_.end()) names_.emplace_back(name);
  }

  const Reflector& r_;
  const ir::EntryPoint& entry_;
  std::vector<std::string> names_;
};

}  // namespace

std::vector<std::string> vulkan_features(const Reflector& r, const ir::EntryPoint& entry, const Reached& reached,
                                         std::span<const ir::Io> interface) {
  FeatureList features(r, entry);
  for (const ir::Io& io : interface) features.add_io(io);
  for (const ir::GlobalId id : reached.globals) features.add_global(r.module.globals[id]);
  for (const ResourceUse& use : reached.resource_uses) {
    if (use.op == ir::Op::kIndex) features.add_runtime_index(use.resource);
  }
  for (const MatrixConfig& config : reached.matrix_configs) features.add_matrices(config);
  features.add_code(reached.traits);
  return std::move(features).names();
}

}  // namespace woad::reflect
