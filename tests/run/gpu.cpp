#include "run/gpu.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <stdexcept>

namespace woad::test {
namespace {

constexpr VkDeviceSize kMargin = 256;  // The largest alignment that a device may ask of a binding.
constexpr uint8_t kCanary = 0xEE;
constexpr VkFormat kColorFormat = VK_FORMAT_R32G32B32A32_SFLOAT;
constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;

VkImageAspectFlags aspect_of(const Resource& image) {
  return image.format == kDepthFormat ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

// Owns Vulkan objects, and destroys them in reverse order.
class Owner {
 public:
  explicit Owner(VkDevice device) : device_(device) {}
  Owner(const Owner&) = delete;
  Owner& operator=(const Owner&) = delete;
  ~Owner() {
    for (; !cleanups_.empty(); cleanups_.pop_back()) cleanups_.back()();
  }

  template <typename Handle>
  using Destroy = void (*)(VkDevice, Handle, const VkAllocationCallbacks*);

  template <typename Create, typename Handle, typename Info>
  Handle make(Create create, Destroy<Handle> destroy, const Info& info) {
    Handle handle = VK_NULL_HANDLE;
    require(create(device_, &info, nullptr, &handle), "creating an object");
    cleanups_.emplace_back([=, this] { destroy(device_, handle, nullptr); });
    return handle;
  }

  template <typename Create, typename Info>
  VkPipeline make_pipeline(Create create, const Info& info) {
    const auto create_one = [&](VkDevice on, auto... rest) { return create(on, VK_NULL_HANDLE, 1, rest...); };
    return make(create_one, vkDestroyPipeline, info);
  }

 private:
  VkDevice device_;
  std::vector<std::function<void()>> cleanups_;
};

// A resource on the device. A texture's texels travel through its buffer.
struct Upload {
  Resource* resource;
  VkBuffer buffer;
  std::span<uint8_t> mapped;  // With both margins.
  VkImage image;

  [[nodiscard]] VkBufferImageCopy region() const {
    return {.bufferOffset = kMargin,
            .imageSubresource = {aspect_of(*resource), 0, 0, 1},
            .imageExtent = {resource->size.width, resource->size.height, 1}};
  }
};

using Bindings = std::map<uint32_t, std::span<Resource>>;

// One command buffer, from the upload of its inputs to their download.
class Submission {
 public:
  Submission(Inputs& inputs, VkPipelineBindPoint point)
      : owner(device(inputs.features).handle), device_(device(inputs.features)) {
    begin();
    specialize(inputs.constants);
    Bindings bindings;
    for (auto& [binding, elements] : inputs.binding_arrays) bindings[binding] = elements;
    for (auto& [binding, resource] : inputs.bindings) bindings[binding] = {&resource, 1};
    VkDescriptorSet set = make_layout_and_set(inputs, bindings);
    for (const auto& [binding, elements] : bindings) {
      for (uint32_t i = 0; i < elements.size(); ++i) bind(set, binding, i, elements[i]);
    }
    vkCmdBindDescriptorSets(commands, point, layout, inputs.group, 1, &set, 0, nullptr);
    const auto size = static_cast<uint32_t>(inputs.immediates.size());
    if (size > 0) vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_ALL, 0, size, inputs.immediates.data());
  }

  VkPipelineShaderStageCreateInfo stage(VkShaderStageFlagBits kind, const std::vector<uint32_t>& spirv,
                                        const char* name) {
    const VkShaderModuleCreateInfo code{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = spirv.size() * sizeof(uint32_t),
                                        .pCode = spirv.data()};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = kind,
            .module = owner.make(vkCreateShaderModule, vkDestroyShaderModule, code),
            .pName = name,
            .pSpecializationInfo = &specialization_};
  }

  VkImageView upload_image(Resource& resource, VkImageUsageFlags usage) {
    Upload& upload = upload_buffer(resource);
    const VkBufferImageCopy region = upload.region();
    const VkImageSubresourceRange whole = {aspect_of(resource), 0, 1, 0, 1};
    upload.image = owner.make(
        vkCreateImage, vkDestroyImage,
        VkImageCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                          .imageType = VK_IMAGE_TYPE_2D,
                          .format = resource.format,
                          .extent = region.imageExtent,
                          .mipLevels = 1,
                          .arrayLayers = 1,
                          .samples = VK_SAMPLE_COUNT_1_BIT,
                          .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device_.handle, upload.image, &needs);
    require(vkBindImageMemory(device_.handle, upload.image, allocate(needs), 0), "binding an image");
    const VkImageMemoryBarrier transition{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                          .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                          .image = upload.image,
                                          .subresourceRange = whole};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0,
                         nullptr, 1, &transition);
    vkCmdCopyBufferToImage(commands, upload.buffer, upload.image, VK_IMAGE_LAYOUT_GENERAL, 1, &region);
    barrier();
    return owner.make(vkCreateImageView, vkDestroyImageView,
                      VkImageViewCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                            .image = upload.image,
                                            .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                            .format = resource.format,
                                            .subresourceRange = whole});
  }

  void finish() {
    barrier();
    for (const Upload& upload : uploads_) {
      if (upload.image == VK_NULL_HANDLE) continue;
      const VkBufferImageCopy region = upload.region();
      vkCmdCopyImageToBuffer(commands, upload.image, VK_IMAGE_LAYOUT_GENERAL, upload.buffer, 1, &region);
    }
    barrier();
    require(vkEndCommandBuffer(commands), "recording");
    const VkSubmitInfo submit{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    require(vkQueueSubmit(device_.queue, 1, &submit, VK_NULL_HANDLE), "submitting");
    require(vkQueueWaitIdle(device_.queue), "running");
    for (const Upload& upload : uploads_) download(upload);
  }

  Owner owner;
  VkCommandBuffer commands = VK_NULL_HANDLE;
  VkPipelineLayout layout = VK_NULL_HANDLE;

 private:
  void begin() {
    VkCommandPool pool = owner.make(
        vkCreateCommandPool, vkDestroyCommandPool,
        VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = kQueueFamily});
    const VkCommandBufferAllocateInfo one{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
    require(vkAllocateCommandBuffers(device_.handle, &one, &commands), "allocating commands");
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    require(vkBeginCommandBuffer(commands, &info), "recording");
  }

  void specialize(const SpecConstants& constants) {
    for (const auto& [id, constant] : constants) {
      constant_places_.push_back({id, static_cast<uint32_t>(constant_bits_.size() * sizeof(uint32_t)), constant.size});
      constant_bits_.push_back(constant.bits);
    }
    specialization_ = {static_cast<uint32_t>(constants.size()), constant_places_.data(),
                       constants.size() * sizeof(uint32_t), constant_bits_.data()};
  }

  VkDescriptorSetLayout make_group(const std::vector<VkDescriptorSetLayoutBinding>& bindings) {
    return owner.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                      VkDescriptorSetLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                      .bindingCount = static_cast<uint32_t>(bindings.size()),
                                                      .pBindings = bindings.data()});
  }

  VkDescriptorSet make_layout_and_set(const Inputs& inputs, const Bindings& resources) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    std::vector<VkDescriptorPoolSize> sizes;
    for (const auto& [binding, elements] : resources) {
      sizes.push_back({elements[0].type, static_cast<uint32_t>(elements.size())});
      bindings.push_back({binding, sizes.back().type, sizes.back().descriptorCount, VK_SHADER_STAGE_ALL});
    }
    const auto count = static_cast<uint32_t>(bindings.size());
    std::vector<VkDescriptorSetLayout> groups(inputs.group, make_group({}));
    groups.push_back(make_group(bindings));
    const VkPushConstantRange range{VK_SHADER_STAGE_ALL, 0, static_cast<uint32_t>(inputs.immediates.size())};
    layout = owner.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                        VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                   .setLayoutCount = inputs.group + 1,
                                                   .pSetLayouts = groups.data(),
                                                   .pushConstantRangeCount = range.size > 0 ? 1u : 0u,
                                                   .pPushConstantRanges = &range});
    VkDescriptorPool pool =
        owner.make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                   VkDescriptorPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                              .maxSets = 1,
                                              .poolSizeCount = count,
                                              .pPoolSizes = sizes.data()});
    const VkDescriptorSetAllocateInfo one{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                          .descriptorPool = pool,
                                          .descriptorSetCount = 1,
                                          .pSetLayouts = &groups.back()};
    VkDescriptorSet set = VK_NULL_HANDLE;
    require(vkAllocateDescriptorSets(device_.handle, &one, &set), "allocating descriptors");
    return set;
  }

  void bind(VkDescriptorSet set, uint32_t binding, uint32_t element, Resource& resource) {
    VkDescriptorImageInfo image{.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    VkDescriptorBufferInfo buffer{.offset = kMargin, .range = resource.data.size()};
    VkBufferView texels = VK_NULL_HANDLE;
    switch (resource.type) {
      case VK_DESCRIPTOR_TYPE_SAMPLER:
        image.sampler = owner.make(vkCreateSampler, vkDestroySampler,
                                   VkSamplerCreateInfo{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                                       .magFilter = resource.filter,
                                                       .minFilter = resource.filter});
        break;
      case VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE:
        image.imageView = upload_image(resource, VK_IMAGE_USAGE_SAMPLED_BIT);
        break;
      case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE:
        image.imageView = upload_image(resource, VK_IMAGE_USAGE_STORAGE_BIT);
        break;
      case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER:
        texels = owner.make(vkCreateBufferView, vkDestroyBufferView,
                            VkBufferViewCreateInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                                   .buffer = upload_buffer(resource).buffer,
                                                   .format = resource.format,
                                                   .offset = buffer.offset,
                                                   .range = buffer.range});
        break;
      default: buffer.buffer = upload_buffer(resource).buffer;
    }
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set,
                                     .dstBinding = binding,
                                     .dstArrayElement = element,
                                     .descriptorCount = 1,
                                     .descriptorType = resource.type,
                                     .pImageInfo = &image,
                                     .pBufferInfo = &buffer,
                                     .pTexelBufferView = &texels};
    vkUpdateDescriptorSets(device_.handle, 1, &write, 0, nullptr);
  }

  // Lavapipe has one type of memory, which the host sees coherently.
  VkDeviceMemory allocate(const VkMemoryRequirements& needs) {
    return owner.make(
        vkAllocateMemory, vkFreeMemory,
        VkMemoryAllocateInfo{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size});
  }

  Upload& upload_buffer(Resource& resource) {
    constexpr VkBufferUsageFlags kUsage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                          VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                          VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    const size_t size = kMargin + resource.data.size() + kMargin;
    VkBuffer buffer =
        owner.make(vkCreateBuffer, vkDestroyBuffer,
                   VkBufferCreateInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = kUsage});
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device_.handle, buffer, &needs);
    VkDeviceMemory memory = allocate(needs);
    require(vkBindBufferMemory(device_.handle, buffer, memory, 0), "binding a buffer");
    void* address = nullptr;
    require(vkMapMemory(device_.handle, memory, 0, size, 0, &address), "mapping a buffer");
    const std::span mapped(static_cast<uint8_t*>(address), size);
    std::fill(mapped.begin(), mapped.end(), kCanary);
    std::copy(resource.data.begin(), resource.data.end(), mapped.begin() + kMargin);
    return uploads_.emplace_back(Upload{&resource, buffer, mapped});
  }

  static void download(const Upload& upload) {
    for (const auto margin : {upload.mapped.first(kMargin), upload.mapped.last(kMargin)}) {
      if (std::count(margin.begin(), margin.end(), kCanary) != kMargin) {
        throw std::runtime_error("the shader wrote outside a binding");
      }
    }
    upload.resource->data.assign(upload.mapped.begin() + kMargin, upload.mapped.end() - kMargin);
  }

  void barrier() const {
    const VkMemoryBarrier all{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                              .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                              .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &all, 0, nullptr, 0,
                         nullptr);
  }

  const Device& device_;
  std::vector<Upload> uploads_;
  std::vector<VkSpecializationMapEntry> constant_places_;
  std::vector<uint32_t> constant_bits_;
  VkSpecializationInfo specialization_ = {};
};

VkPipeline make_graphics_pipeline(Submission& run, const std::vector<uint32_t>& spirv, const Target& target,
                                  bool is_depth) {
  const std::array stages = {
      run.stage(VK_SHADER_STAGE_VERTEX_BIT, target.vertex_spirv.empty() ? spirv : target.vertex_spirv, "vertex"),
      run.stage(VK_SHADER_STAGE_FRAGMENT_BIT, spirv, "fragment")};
  const VkPipelineVertexInputStateCreateInfo no_attributes{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkViewport viewport{0, 0, static_cast<float>(target.size.width), static_cast<float>(target.size.height), 0, 1};
  const VkRect2D scissor{{}, target.size};
  const VkPipelineViewportStateCreateInfo view{.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                               .viewportCount = 1,
                                               .pViewports = &viewport,
                                               .scissorCount = 1,
                                               .pScissors = &scissor};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo samples{.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                     .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineDepthStencilStateCreateInfo depth{.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                    .depthTestEnable = is_depth,
                                                    .depthWriteEnable = is_depth,
                                                    .depthCompareOp = VK_COMPARE_OP_ALWAYS};
  const VkPipelineColorBlendAttachmentState factors{.blendEnable = VK_TRUE,
                                                    .srcColorBlendFactor = target.source_factor,
                                                    .dstColorBlendFactor = target.destination_factor,
                                                    .srcAlphaBlendFactor = target.source_factor,
                                                    .dstAlphaBlendFactor = target.destination_factor,
                                                    .colorWriteMask = 0xF};
  const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                  .attachmentCount = is_depth ? 0u : 1u,
                                                  .pAttachments = &factors};
  const VkPipelineRenderingCreateInfo formats{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                              .colorAttachmentCount = blend.attachmentCount,
                                              .pColorAttachmentFormats = &kColorFormat,
                                              .depthAttachmentFormat = is_depth ? kDepthFormat : VK_FORMAT_UNDEFINED};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &formats,
                                          .stageCount = stages.size(),
                                          .pStages = stages.data(),
                                          .pVertexInputState = &no_attributes,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &view,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &samples,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .layout = run.layout};
  return run.owner.make_pipeline(vkCreateGraphicsPipelines, info);
}

Bytes draw_on(VkFormat format, Bytes background, const std::vector<uint32_t>& spirv, Inputs& inputs,
              const Target& target) {
  const bool is_depth = format == kDepthFormat;
  Resource pixels{.data = std::move(background), .format = format, .size = target.size};
  Submission run(inputs, VK_PIPELINE_BIND_POINT_GRAPHICS);
  const auto usage = is_depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  const VkRenderingAttachmentInfo attachment{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                             .imageView = run.upload_image(pixels, usage),
                                             .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea = {{}, target.size},
                                  .layerCount = 1,
                                  .colorAttachmentCount = is_depth ? 0u : 1u,
                                  .pColorAttachments = &attachment,
                                  .pDepthAttachment = is_depth ? &attachment : nullptr};
  vkCmdBeginRendering(run.commands, &rendering);
  vkCmdBindPipeline(run.commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                    make_graphics_pipeline(run, spirv, target, is_depth));
  vkCmdDraw(run.commands, 3, 1, 0, 0);
  vkCmdEndRendering(run.commands);
  run.finish();
  return pixels.data;
}

}  // namespace

void dispatch(const std::vector<uint32_t>& spirv, Inputs& inputs, std::array<uint32_t, 3> workgroups) {
  Submission run(inputs, VK_PIPELINE_BIND_POINT_COMPUTE);
  VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                   .stage = run.stage(VK_SHADER_STAGE_COMPUTE_BIT, spirv, "main"),
                                   .layout = run.layout};
  info.stage.flags = inputs.compute_flags;
  vkCmdBindPipeline(run.commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                    run.owner.make_pipeline(vkCreateComputePipelines, info));
  vkCmdDispatch(run.commands, workgroups[0], workgroups[1], workgroups[2]);
  run.finish();
}

std::vector<Color> draw(const std::vector<uint32_t>& spirv, Inputs& inputs, const Target& target) {
  const std::vector<Color> background(size_t{target.size.width} * target.size.height, target.background);
  return from_bytes<Color>(draw_on(kColorFormat, to_bytes(background), spirv, inputs, target));
}

std::vector<float> draw_depths(const std::vector<uint32_t>& spirv, Inputs& inputs, VkExtent2D size) {
  const std::vector<float> background(size_t{size.width} * size.height);
  return from_bytes<float>(draw_on(kDepthFormat, to_bytes(background), spirv, inputs, {size}));
}

}  // namespace woad::test
