#pragma once

#include <vulkan/vulkan.h>

#include <cstdint>
#include <string_view>

namespace woad::test {

enum class Features : uint8_t {
  // Those that woad's output may ask for: in particular, neither `robustBufferAccess` nor
  // `uniformBufferStandardLayout`.
  kLeast,
  // Also those that the `native_` options rely on.
  kNative,
};

struct Device {
  VkInstance instance;
  VkPhysicalDevice physical;
  VkDevice handle;
  VkQueue queue;
};

// The CPU device, opened on first use. Throws std::runtime_error if there is none.
const Device& device(Features features = Features::kLeast);

// The one queue family that lavapipe has.
constexpr uint32_t kQueueFamily = 0;

// Throws std::runtime_error unless `result` is VK_SUCCESS.
void require(VkResult result, std::string_view action);

}  // namespace woad::test
