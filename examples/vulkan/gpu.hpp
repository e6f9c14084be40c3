// Plain Vulkan: a device, its memory and its commands. Nothing here is about woad.
#pragma once

#define VULKAN_HPP_NO_STRUCT_CONSTRUCTORS
#include <vulkan/vulkan_raii.hpp>

using Features = vk::StructureChain<vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan11Features,
                                    vk::PhysicalDeviceVulkan12Features, vk::PhysicalDeviceVulkan13Features>;

template <typename Handle>
struct Allocated {
  vk::raii::DeviceMemory memory;
  Handle handle;
};
using Buffer = Allocated<vk::raii::Buffer>;
using Image = Allocated<vk::raii::Image>;

class Gpu {
 public:
  explicit Gpu(const Features& features) {
    const vk::ApplicationInfo application{.apiVersion = VK_API_VERSION_1_3};
    instance_ = context_.createInstance({.pApplicationInfo = &application});
    physical_ = std::move(instance_.enumeratePhysicalDevices().at(0));

    const auto families = physical_.getQueueFamilyProperties();
    const auto work = vk::QueueFlagBits::eGraphics | vk::QueueFlagBits::eCompute;
    while ((families.at(family_).queueFlags & work) != work) ++family_;
    const float priority = 1;
    const vk::DeviceQueueCreateInfo queue{.queueFamilyIndex = family_, .queueCount = 1, .pQueuePriorities = &priority};
    device_ =
        physical_.createDevice({.pNext = &features.get(), .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue});
  }

  [[nodiscard]] const vk::raii::Device& device() const { return device_; }

  [[nodiscard]] Buffer buffer(vk::DeviceSize size, vk::BufferUsageFlags usage,
                              vk::MemoryPropertyFlags kind = {}) const {
    return allocate(device_.createBuffer({.size = size, .usage = usage | vk::BufferUsageFlagBits::eTransferDst}), kind);
  }

  [[nodiscard]] Image target(vk::Format format, vk::Extent2D size) const {
    return allocate(device_.createImage({
                        .imageType = vk::ImageType::e2D,
                        .format = format,
                        .extent = {size.width, size.height, 1},
                        .mipLevels = 1,
                        .arrayLayers = 1,
                        .usage = vk::ImageUsageFlagBits::eColorAttachment | vk::ImageUsageFlagBits::eTransferSrc,
                    }),
                    {});
  }

  // Records commands, runs them, and waits until their results can be seen.
  void run(const auto& record) const {
    const auto pool = device_.createCommandPool({.queueFamilyIndex = family_});
    const auto commands = std::move(device_.allocateCommandBuffers({.commandPool = *pool, .commandBufferCount = 1})[0]);
    commands.begin({});
    record(commands);
    const vk::MemoryBarrier all{.srcAccessMask = vk::AccessFlagBits::eMemoryWrite,
                                .dstAccessMask = vk::AccessFlagBits::eMemoryRead | vk::AccessFlagBits::eMemoryWrite};
    const auto stages = vk::PipelineStageFlagBits::eAllCommands;
    commands.pipelineBarrier(stages, stages | vk::PipelineStageFlagBits::eHost, {}, all, {}, {});
    commands.end();
    device_.getQueue(family_, 0).submit(vk::SubmitInfo{.commandBufferCount = 1, .pCommandBuffers = &*commands});
    device_.waitIdle();
  }

 private:
  template <typename Handle>
  [[nodiscard]] Allocated<Handle> allocate(Handle handle, vk::MemoryPropertyFlags kind) const {
    const vk::MemoryRequirements needs = handle.getMemoryRequirements();
    const auto types = physical_.getMemoryProperties().memoryTypes;
    uint32_t type = 0;
    while ((types.at(type).propertyFlags & kind) != kind || (needs.memoryTypeBits >> type & 1) == 0) ++type;
    auto memory = device_.allocateMemory({.allocationSize = needs.size, .memoryTypeIndex = type});
    handle.bindMemory(*memory, 0);
    return {std::move(memory), std::move(handle)};
  }

  vk::raii::Context context_;
  vk::raii::Instance instance_ = nullptr;
  vk::raii::PhysicalDevice physical_ = nullptr;
  vk::raii::Device device_ = nullptr;
  uint32_t family_ = 0;
};

// Draws without vertex buffers, depth or blending.
inline vk::raii::Pipeline make_render_pipeline(const vk::raii::Device& device, vk::PipelineLayout layout,
                                               const std::array<vk::PipelineShaderStageCreateInfo, 2>& stages,
                                               vk::Format format, vk::Extent2D size) {
  const vk::Viewport viewport{0, 0, static_cast<float>(size.width), static_cast<float>(size.height), 0, 1};
  const vk::Rect2D scissor{.extent = size};
  const vk::PipelineColorBlendAttachmentState replace{.colorWriteMask = ~vk::ColorComponentFlags()};
  const vk::PipelineRenderingCreateInfo formats{.colorAttachmentCount = 1, .pColorAttachmentFormats = &format};
  const vk::PipelineVertexInputStateCreateInfo input;
  const vk::PipelineInputAssemblyStateCreateInfo assembly{.topology = vk::PrimitiveTopology::eTriangleList};
  const vk::PipelineViewportStateCreateInfo view{
      .viewportCount = 1, .pViewports = &viewport, .scissorCount = 1, .pScissors = &scissor};
  const vk::PipelineRasterizationStateCreateInfo raster{.lineWidth = 1};
  const vk::PipelineMultisampleStateCreateInfo samples;
  const vk::PipelineColorBlendStateCreateInfo blend{.attachmentCount = 1, .pAttachments = &replace};
  return device.createGraphicsPipeline(nullptr, {.pNext = &formats,
                                                 .stageCount = 2,
                                                 .pStages = stages.data(),
                                                 .pVertexInputState = &input,
                                                 .pInputAssemblyState = &assembly,
                                                 .pViewportState = &view,
                                                 .pRasterizationState = &raster,
                                                 .pMultisampleState = &samples,
                                                 .pColorBlendState = &blend,
                                                 .layout = layout});
}

// `draw` records the draws. The image is then in the general layout.
void render_to(const Gpu& gpu, const Image& image, vk::Format format, vk::Extent2D size, const auto& draw) {
  const vk::ImageSubresourceRange whole{vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1};
  const auto view = gpu.device().createImageView(
      {.image = *image.handle, .viewType = vk::ImageViewType::e2D, .format = format, .subresourceRange = whole});
  const vk::ImageMemoryBarrier first_use{.dstAccessMask = vk::AccessFlagBits::eColorAttachmentWrite,
                                         .newLayout = vk::ImageLayout::eGeneral,
                                         .image = *image.handle,
                                         .subresourceRange = whole};
  const vk::RenderingAttachmentInfo color{
      .imageView = *view, .imageLayout = vk::ImageLayout::eGeneral, .loadOp = vk::AttachmentLoadOp::eClear};
  gpu.run([&](const vk::raii::CommandBuffer& commands) {
    commands.pipelineBarrier(vk::PipelineStageFlagBits::eTopOfPipe, vk::PipelineStageFlagBits::eAllGraphics, {}, {}, {},
                             first_use);
    commands.beginRendering(
        {.renderArea = {.extent = size}, .layerCount = 1, .colorAttachmentCount = 1, .pColorAttachments = &color});
    draw(commands);
    commands.endRendering();
  });
}
