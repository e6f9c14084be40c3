// What Vulkan must be told about a module, worked out from woad's reflection. Nothing here knows the shader.
#pragma once

#include <map>
#include <stdexcept>
#include <woad/reflection.hpp>

#include "gpu.hpp"

inline Features features_for(const woad::Reflection& reflection) {
  Features features;
  auto& v10 = features.get<vk::PhysicalDeviceFeatures2>().features;
  auto& v11 = features.get<vk::PhysicalDeviceVulkan11Features>();
  auto& v12 = features.get<vk::PhysicalDeviceVulkan12Features>();
  const std::map<std::string, vk::Bool32*> by_name = {
      {"dualSrcBlend", &v10.dualSrcBlend},
      {"fragmentStoresAndAtomics", &v10.fragmentStoresAndAtomics},
      {"geometryShader", &v10.geometryShader},
      {"imageCubeArray", &v10.imageCubeArray},
      {"sampleRateShading", &v10.sampleRateShading},
      {"shaderClipDistance", &v10.shaderClipDistance},
      {"shaderInt64", &v10.shaderInt64},
      {"shaderSampledImageArrayDynamicIndexing", &v10.shaderSampledImageArrayDynamicIndexing},
      {"shaderStorageImageArrayDynamicIndexing", &v10.shaderStorageImageArrayDynamicIndexing},
      {"shaderStorageImageExtendedFormats", &v10.shaderStorageImageExtendedFormats},
      {"storageBuffer16BitAccess", &v11.storageBuffer16BitAccess},
      {"uniformAndStorageBuffer16BitAccess", &v11.uniformAndStorageBuffer16BitAccess},
      {"shaderBufferInt64Atomics", &v12.shaderBufferInt64Atomics},
      {"shaderFloat16", &v12.shaderFloat16},
      {"shaderSampledImageArrayNonUniformIndexing", &v12.shaderSampledImageArrayNonUniformIndexing},
      {"shaderStorageImageArrayNonUniformIndexing", &v12.shaderStorageImageArrayNonUniformIndexing},
      {"shaderStorageTexelBufferArrayDynamicIndexing", &v12.shaderStorageTexelBufferArrayDynamicIndexing},
      {"shaderStorageTexelBufferArrayNonUniformIndexing", &v12.shaderStorageTexelBufferArrayNonUniformIndexing},
  };
  for (const woad::EntryPoint& entry : reflection.entry_points) {
    for (const std::string& name : entry.vulkan_features) {
      if (name == "VK_KHR_shader_non_semantic_info") continue;  // It is part of Vulkan 1.3.
      if (!by_name.contains(name)) throw std::runtime_error("this example cannot enable " + name);
      *by_name.at(name) = VK_TRUE;
    }
  }
  return features;
}

inline vk::ShaderStageFlagBits stage_of(woad::Stage stage) {
  using enum vk::ShaderStageFlagBits;
  return stage == woad::Stage::kVertex ? eVertex : stage == woad::Stage::kFragment ? eFragment : eCompute;
}

inline vk::DescriptorType descriptor_of(const woad::Binding& binding) {
  using enum woad::BindingKind;
  switch (binding.kind) {
    case kUniformBuffer: return vk::DescriptorType::eUniformBuffer;
    case kStorageBuffer:
    case kReadOnlyStorageBuffer: return vk::DescriptorType::eStorageBuffer;
    case kSampler:
    case kComparisonSampler: return vk::DescriptorType::eSampler;
    case kTexture: return vk::DescriptorType::eSampledImage;
    case kStorageTexture: return vk::DescriptorType::eStorageImage;
    case kTexelBuffer: return vk::DescriptorType::eStorageTexelBuffer;
    default: throw std::runtime_error("this example cannot bind the external texture " + binding.name);
  }
}

// The item with this name, in one of the reflection's lists.
template <typename Item>
const Item& named(const std::vector<Item>& items, const std::string& name) {
  for (const Item& item : items) {
    if (item.name == name) return item;
  }
  throw std::runtime_error("the shader has no " + name);
}

// One pipeline layout for all of a module's entry points, with a descriptor set for each group.
class Layout {
 public:
  Layout(const vk::raii::Device& device, const woad::Reflection& reflection)
      : device_(device), bindings_(reflection.bindings) {
    std::vector<std::vector<vk::DescriptorSetLayoutBinding>> groups;
    std::vector<vk::DescriptorPoolSize> descriptors;
    for (const woad::Binding& binding : bindings_) {
      vk::ShaderStageFlags stages;
      for (const woad::Stage stage : binding.visibility) stages |= stage_of(stage);
      groups.resize(binding.slot.group + 1);  // Bindings are sorted by slot.
      groups.back().push_back({binding.slot.binding, descriptor_of(binding), binding.array_size, stages});
      descriptors.push_back({descriptor_of(binding), binding.array_size});
    }
    for (const woad::EntryPoint& entry : reflection.entry_points) {
      if (entry.immediate_size == 0) continue;
      immediates_.stageFlags |= stage_of(entry.stage);
      immediates_.size = std::max(immediates_.size, entry.immediate_size);
    }

    std::vector<vk::DescriptorSetLayout> handles;
    handles.reserve(groups.size());
    for (const auto& group : groups) {
      handles.push_back(*groups_.emplace_back(device, vk::DescriptorSetLayoutCreateInfo().setBindings(group)));
    }
    vk::PipelineLayoutCreateInfo info{.pushConstantRangeCount = immediates_.size > 0,
                                      .pPushConstantRanges = &immediates_};
    layout_ = device.createPipelineLayout(info.setSetLayouts(handles));
    pool_ =
        device.createDescriptorPool(vk::DescriptorPoolCreateInfo().setMaxSets(groups.size()).setPoolSizes(descriptors));
    sets_ = (*device).allocateDescriptorSets(
        vk::DescriptorSetAllocateInfo{.descriptorPool = *pool_}.setSetLayouts(handles));
  }

  [[nodiscard]] vk::PipelineLayout handle() const { return *layout_; }

  void bind(const std::string& name, const Buffer& buffer) const {
    const woad::Binding& binding = named(bindings_, name);
    const vk::DescriptorBufferInfo whole{*buffer.handle, 0, VK_WHOLE_SIZE};
    const vk::WriteDescriptorSet write{.dstSet = sets_[binding.slot.group],
                                       .dstBinding = binding.slot.binding,
                                       .descriptorCount = 1,
                                       .descriptorType = descriptor_of(binding),
                                       .pBufferInfo = &whole};
    device_.updateDescriptorSets(write, {});
  }

  void use(const vk::raii::CommandBuffer& commands, vk::PipelineBindPoint point,
           const vk::raii::Pipeline& pipeline) const {
    commands.bindPipeline(point, *pipeline);
    commands.bindDescriptorSets(point, *layout_, 0, sets_, {});
  }

  template <typename T>
  void push(const vk::raii::CommandBuffer& commands, const T& immediate) const {
    commands.pushConstants<T>(*layout_, immediates_.stageFlags, 0, immediate);
  }

 private:
  const vk::raii::Device& device_;
  std::vector<woad::Binding> bindings_;
  vk::PushConstantRange immediates_;
  std::vector<vk::raii::DescriptorSetLayout> groups_;
  vk::raii::PipelineLayout layout_ = nullptr;
  vk::raii::DescriptorPool pool_ = nullptr;
  std::vector<vk::DescriptorSet> sets_;
};
