#include "run/device.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>
#include <utility>

namespace woad::test {
namespace {

constexpr const char* kNoDevice =
    "these tests need lavapipe, Mesa's Vulkan 1.3 driver for the CPU: install mesa-vulkan-drivers, or name its "
    "manifest in VK_ICD_FILENAMES";

// From VK_KHR_cooperative_matrix, which Debian 12's headers lack.
constexpr const char* kMatrixExtension = "VK_KHR_cooperative_matrix";
struct MatrixFeatures {
  uint32_t type = 1000506000;
  void* next = nullptr;
  VkBool32 cooperative_matrix = VK_TRUE;
  VkBool32 robust_buffer_access = VK_FALSE;
};

std::vector<std::string> layer_messages;

VkBool32 keep_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                      const VkDebugUtilsMessengerCallbackDataEXT* data, void* /*user*/) {
  const bool is_print =
      data->pMessageIdName != nullptr && std::string_view(data->pMessageIdName).ends_with("DEBUG-PRINTF");
  if (is_print || severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT) {
    layer_messages.emplace_back(data->pMessage);
  }
  return VK_FALSE;
}

VkInstance create_instance(VkInstanceCreateInfo info, const char* advice) {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  info.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO;
  info.pApplicationInfo = &application;
  VkInstance instance = VK_NULL_HANDLE;
  require(vkCreateInstance(&info, nullptr, &instance), advice);
  return instance;
}

VkInstance create_printing_instance() {
  const char* const layer = "VK_LAYER_KHRONOS_validation";
  const std::array extensions = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
  const VkValidationFeatureEnableEXT print = VK_VALIDATION_FEATURE_ENABLE_DEBUG_PRINTF_EXT;
  const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                         .enabledValidationFeatureCount = 1,
                                         .pEnabledValidationFeatures = &print};
  VkInstance instance = create_instance({.pNext = &features,
                                         .enabledLayerCount = 1,
                                         .ppEnabledLayerNames = &layer,
                                         .enabledExtensionCount = extensions.size(),
                                         .ppEnabledExtensionNames = extensions.data()},
                                        "the tests of `print` need lavapipe and vulkan-validationlayers");
  const VkDebugUtilsMessengerCreateInfoEXT info{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_INFO_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .pfnUserCallback = keep_message};
  const auto listen = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
      vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
  VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
  require(listen(instance, &info, nullptr, &messenger), "listening to the validation layer");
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

bool has_extension(VkPhysicalDevice physical, std::string_view name) {
  uint32_t count = 0;
  require(vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, nullptr), "listing extensions");
  std::vector<VkExtensionProperties> all(count);
  require(vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, all.data()), "listing extensions");
  return std::ranges::any_of(all, [&](const VkExtensionProperties& one) { return one.extensionName == name; });
}

VkPhysicalDeviceFeatures core_features(VkBool32 is_native, VkBool32 indexes) {
  return {.robustBufferAccess = is_native,
          .dualSrcBlend = VK_TRUE,
          .fragmentStoresAndAtomics = VK_TRUE,
          .shaderStorageImageExtendedFormats = VK_TRUE,
          .shaderSampledImageArrayDynamicIndexing = indexes,
          .shaderStorageImageArrayDynamicIndexing = indexes,
          .shaderInt64 = VK_TRUE};
}

VkDevice create_device(const Device& device, VkBool32 is_native) {
  std::vector<const char*> extensions;
  void* chain = nullptr;
  VkPhysicalDeviceRobustness2FeaturesEXT robustness{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT,
      .robustBufferAccess2 = VK_TRUE,
      .robustImageAccess2 = VK_TRUE};
  MatrixFeatures matrices;
  if (is_native) {
    extensions.push_back(VK_EXT_ROBUSTNESS_2_EXTENSION_NAME);
    robustness.pNext = std::exchange(chain, &robustness);
  }
  if (device.has_matrices) {
    extensions.push_back(kMatrixExtension);
    matrices.next = std::exchange(chain, &matrices);
  }
  const VkBool32 indexes = device.has_descriptor_indexing;
  VkPhysicalDeviceVulkan13Features features13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                              .pNext = chain,
                                              .shaderDemoteToHelperInvocation = VK_TRUE,
                                              .computeFullSubgroups = device.has_matrices,
                                              .shaderZeroInitializeWorkgroupMemory = is_native,
                                              .dynamicRendering = VK_TRUE,
                                              .maintenance4 = VK_TRUE};
  VkPhysicalDeviceVulkan12Features features12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                              .pNext = &features13,
                                              .shaderBufferInt64Atomics = VK_TRUE,
                                              .shaderFloat16 = VK_TRUE,
                                              .shaderInt8 = VK_TRUE,
                                              .shaderStorageTexelBufferArrayDynamicIndexing = indexes,
                                              .shaderSampledImageArrayNonUniformIndexing = indexes,
                                              .shaderStorageImageArrayNonUniformIndexing = indexes,
                                              .shaderStorageTexelBufferArrayNonUniformIndexing = indexes,
                                              .vulkanMemoryModel = VK_TRUE,
                                              .vulkanMemoryModelDeviceScope = VK_TRUE};
  const VkPhysicalDeviceVulkan11Features features11{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                                    .pNext = &features12,
                                                    .storageBuffer16BitAccess = VK_TRUE,
                                                    .uniformAndStorageBuffer16BitAccess = VK_TRUE};
  const VkPhysicalDeviceFeatures features = core_features(is_native, indexes);
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = kQueueFamily,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features11,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                .ppEnabledExtensionNames = extensions.data(),
                                .pEnabledFeatures = &features};
  VkDevice handle = VK_NULL_HANDLE;
  require(vkCreateDevice(device.physical, &info, nullptr, &handle), "opening the device");
  return handle;
}

Device open_device(Features features) {
  Device opened{.instance = features == Features::kPrint ? create_printing_instance() : create_instance({}, kNoDevice)};
  opened.physical = find_cpu(opened.instance);
  // An old layer would take the features of an extension that it does not know for an error.
  opened.has_matrices = features != Features::kPrint && has_extension(opened.physical, kMatrixExtension);
  opened.has_descriptor_indexing = has_extension(opened.physical, VK_EXT_DESCRIPTOR_INDEXING_EXTENSION_NAME);
  opened.handle = create_device(opened, features == Features::kNative);
  vkGetDeviceQueue(opened.handle, kQueueFamily, 0, &opened.queue);
  return opened;
}

}  // namespace

const Device& device(Features features) {
  static std::map<Features, Device> devices;
  if (!devices.contains(features)) devices[features] = open_device(features);
  return devices[features];
}

std::vector<std::string> take_layer_messages() { return std::exchange(layer_messages, {}); }

void require(VkResult result, std::string_view action) {
  if (result != VK_SUCCESS) {
    throw std::runtime_error(fmt::format("Vulkan error {}: {}", static_cast<int>(result), action));
  }
}

}  // namespace woad::test
