#pragma once

#include <vulkan/vulkan.h>

#include <string_view>

namespace woad::test {

// It has only the optional features that woad's output may ask for. In particular, it has neither
// `robustBufferAccess` nor `uniformBufferStandardLayout`.
struct Device {
  VkInstance instance;
  VkPhysicalDevice physical;
  VkDevice handle;
  VkQueue queue;
};

// The CPU device, opened on first use. Throws std::runtime_error if there is none.
const Device& device();

// The one queue family that lavapipe has.
constexpr uint32_t kQueueFamily = 0;

// Throws std::runtime_error unless `result` is VK_SUCCESS.
void require(VkResult result, std::string_view action);

}  // namespace woad::test
