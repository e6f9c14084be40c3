#include "device.hpp"

#include <algorithm>
#include <stdexcept>

namespace woad::bench {
namespace {

using Memory = vk::MemoryPropertyFlagBits;
constexpr vk::MemoryPropertyFlags kStaging = Memory::eHostVisible | Memory::eHostCoherent | Memory::eHostCached;

vk::raii::Instance create_instance(const vk::raii::Context& context) {
  const vk::ApplicationInfo application{.apiVersion = VK_API_VERSION_1_3};
  return context.createInstance({.pApplicationInfo = &application});
}

vk::raii::PhysicalDevice choose_device(const vk::raii::Instance& instance, std::optional<MatrixNeeds> matrices) {
  using Type = vk::PhysicalDeviceType;
  for (const Type type : {Type::eDiscreteGpu, Type::eIntegratedGpu, Type::eVirtualGpu, Type::eCpu}) {
    for (vk::raii::PhysicalDevice& candidate : instance.enumeratePhysicalDevices()) {
      const vk::PhysicalDeviceProperties about = candidate.getProperties();
      if (about.deviceType != type || about.apiVersion < VK_API_VERSION_1_2) continue;
      if (matrices) require_matrices(instance, candidate, *matrices);
      return std::move(candidate);
    }
  }
  throw std::runtime_error("there is no Vulkan 1.2 device");
}

uint32_t choose_queue_family(const vk::raii::PhysicalDevice& physical) {
  const auto families = physical.getQueueFamilyProperties();
  const auto found = std::ranges::find_if(families, [](const vk::QueueFamilyProperties& family) {
    return (family.queueFlags & vk::QueueFlagBits::eCompute) && family.timestampValidBits > 0;
  });
  if (found == families.end()) throw std::runtime_error("the device has no compute queue with timestamps");
  return static_cast<uint32_t>(found - families.begin());
}

// It has each feature of Vulkan 1.1 and 1.2 that it can, such as f16 and the memory model. None of them is a guard.
vk::raii::Device create_device(const vk::raii::PhysicalDevice& physical, uint32_t queue_family, bool with_matrices) {
  auto features = physical.getFeatures2<vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan11Features,
                                        vk::PhysicalDeviceVulkan12Features>();
  features.get().features = vk::PhysicalDeviceFeatures{.robustBufferAccess = VK_FALSE};
  const float priority = 1;
  const vk::DeviceQueueCreateInfo queue{
      .queueFamilyIndex = queue_family, .queueCount = 1, .pQueuePriorities = &priority};
  vk::DeviceCreateInfo info{.pNext = &features.get(), .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue};

  MatrixFeatures matrices{.next = &features.get()};
  const vk::PhysicalDeviceVulkan13Features full_subgroups{
      .pNext = &matrices, .subgroupSizeControl = VK_TRUE, .computeFullSubgroups = VK_TRUE};
  if (with_matrices) info.setPNext(&full_subgroups).setPEnabledExtensionNames(kMatrixExtension);
  return physical.createDevice(info);
}

std::span<char> map(const Buffer& buffer) {
  return {static_cast<char*>(buffer.memory.mapMemory(0, buffer.size)), buffer.size};
}

}  // namespace

Device::Device(std::optional<MatrixNeeds> matrices)
    : matrices_(matrices),
      instance_(create_instance(context_)),
      physical_(choose_device(instance_, matrices)),
      queue_family_(choose_queue_family(physical_)),
      handle_(create_device(physical_, queue_family_, matrices.has_value())),
      pool_(handle_.createCommandPool({.queueFamilyIndex = queue_family_})) {}

Buffer Device::make_buffer(vk::DeviceSize size) const { return make_buffer(size, Memory::eDeviceLocal); }

Buffer Device::make_buffer(vk::DeviceSize size, vk::MemoryPropertyFlags wanted) const {
  using Usage = vk::BufferUsageFlagBits;
  vk::raii::Buffer buffer = handle_.createBuffer(
      {.size = size,
       .usage = Usage::eUniformBuffer | Usage::eStorageBuffer | Usage::eTransferSrc | Usage::eTransferDst});
  const vk::MemoryRequirements needs = buffer.getMemoryRequirements();
  const vk::PhysicalDeviceMemoryProperties offered = physical_.getMemoryProperties();
  for (uint32_t type = 0; type < offered.memoryTypeCount; ++type) {
    const bool allowed = (needs.memoryTypeBits >> type & 1) != 0;
    if (!allowed || (offered.memoryTypes[type].propertyFlags & wanted) != wanted) continue;
    vk::raii::DeviceMemory memory = handle_.allocateMemory({.allocationSize = needs.size, .memoryTypeIndex = type});
    buffer.bindMemory(*memory, 0);
    return {std::move(memory), std::move(buffer), size};
  }
  throw std::runtime_error("the device has no memory that is " + vk::to_string(wanted));
}

void Device::upload(const Buffer& buffer, const std::function<void(std::span<char>)>& fill) const {
  const Buffer staging = make_buffer(buffer.size, kStaging);
  fill(map(staging));
  copy(staging, buffer);
}

void Device::download(const Buffer& buffer, const std::function<void(std::span<char>)>& take) const {
  const Buffer staging = make_buffer(buffer.size, kStaging);
  copy(buffer, staging);
  take(map(staging));
}

void Device::copy(const Buffer& from, const Buffer& to) const {
  execute([&](Commands commands) { commands.copyBuffer(*from.handle, *to.handle, vk::BufferCopy{.size = to.size}); });
}

void Device::execute(const std::function<void(Commands)>& record) const {
  const auto allocated = handle_.allocateCommandBuffers({.commandPool = *pool_, .commandBufferCount = 1});
  Commands commands = allocated.front();
  commands.begin({});
  record(commands);
  barrier(commands);
  commands.end();
  const vk::raii::Queue queue = handle_.getQueue(queue_family_, 0);
  queue.submit(vk::SubmitInfo{.commandBufferCount = 1, .pCommandBuffers = &*commands});
  queue.waitIdle();
}

void barrier(Device::Commands commands) {
  using Access = vk::AccessFlagBits;
  using Stage = vk::PipelineStageFlagBits;
  const vk::MemoryBarrier all{.srcAccessMask = Access::eMemoryWrite,
                              .dstAccessMask = Access::eMemoryRead | Access::eMemoryWrite};
  commands.pipelineBarrier(Stage::eAllCommands, Stage::eAllCommands | Stage::eHost, {}, all, {}, {});
}

}  // namespace woad::bench
