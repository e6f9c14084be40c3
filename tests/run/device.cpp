#include "run/device.hpp"

#include <fmt/core.h>

#include <map>
#include <stdexcept>
#include <vector>

namespace woad::test {
namespace {

constexpr const char* kNoDevice =
    "these tests need lavapipe, Mesa's Vulkan 1.3 driver for the CPU: install mesa-vulkan-drivers, or name its "
    "manifest in VK_ICD_FILENAMES";

VkInstance create_instance() {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  VkInstance instance = VK_NULL_HANDLE;
  if (vkCreateInstance(&info, nullptr, &instance) != VK_SUCCESS) throw std::runtime_error(kNoDevice);
  return instance;
}

VkPhysicalDevice find_cpu(VkInstance instance) {
  uint32_t count = 0;
  require(vkEnumeratePhysicalDevices(instance, &count, nullptr), kNoDevice);
  std::vector<VkPhysicalDevice> candidates(count);
  require(vkEnumeratePhysicalDevices(instance, &count, candidates.data()), kNoDevice);
  for (VkPhysicalDevice candidate : candidates) {
    VkPhysicalDeviceProperties about;
    vkGetPhysicalDeviceProperties(candidate, &about);
    if (about.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU && about.apiVersion >= VK_API_VERSION_1_3) return candidate;
  }
  throw std::runtime_error(kNoDevice);
}

VkDevice create_device(VkPhysicalDevice physical, VkBool32 is_native) {
  const char* const extension = VK_EXT_ROBUSTNESS_2_EXTENSION_NAME;
  VkPhysicalDeviceRobustness2FeaturesEXT robustness{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT,
      .robustBufferAccess2 = VK_TRUE,
      .robustImageAccess2 = VK_TRUE};
  VkPhysicalDeviceVulkan13Features features13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                              .pNext = is_native ? &robustness : nullptr,
                                              .shaderDemoteToHelperInvocation = VK_TRUE,
                                              .shaderZeroInitializeWorkgroupMemory = is_native,
                                              .dynamicRendering = VK_TRUE};
  VkPhysicalDeviceVulkan12Features features12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                              .pNext = &features13,
                                              .shaderFloat16 = VK_TRUE,
                                              .vulkanMemoryModel = VK_TRUE,
                                              .vulkanMemoryModelDeviceScope = VK_TRUE};
  const VkPhysicalDeviceVulkan11Features features11{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                                    .pNext = &features12,
                                                    .storageBuffer16BitAccess = VK_TRUE,
                                                    .uniformAndStorageBuffer16BitAccess = VK_TRUE};
  const VkPhysicalDeviceFeatures features{
      .robustBufferAccess = is_native, .dualSrcBlend = VK_TRUE, .fragmentStoresAndAtomics = VK_TRUE};
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = kQueueFamily,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features11,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = is_native ? 1u : 0u,
                                .ppEnabledExtensionNames = &extension,
                                .pEnabledFeatures = &features};
  VkDevice handle = VK_NULL_HANDLE;
  require(vkCreateDevice(physical, &info, nullptr, &handle), "opening the device");
  return handle;
}

Device open_device(Features features) {
  Device opened{.instance = create_instance()};
  opened.physical = find_cpu(opened.instance);
  opened.handle = create_device(opened.physical, features == Features::kNative);
  vkGetDeviceQueue(opened.handle, kQueueFamily, 0, &opened.queue);
  return opened;
}

}  // namespace

const Device& device(Features features) {
  static std::map<Features, Device> devices;
  if (!devices.contains(features)) devices[features] = open_device(features);
  return devices[features];
}

void require(VkResult result, std::string_view action) {
  if (result != VK_SUCCESS) {
    throw std::runtime_error(fmt::format("Vulkan error {}: {}", static_cast<int>(result), action));
  }
}

}  // namespace woad::test
