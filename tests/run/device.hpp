#pragma once

#include <vulkan/vulkan.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace woad::test {

enum class Features : uint8_t {
  // Those that woad's output may ask for: in particular, neither `robustBufferAccess` nor
  // `uniformBufferStandardLayout`.
  kLeast,
  // Also those that the `native_` options rely on.
  kNative,
  // As kLeast, under the validation layer, which carries out `print`.
  kPrint,
};

struct Device {
  VkInstance instance;
  VkPhysicalDevice physical;
  VkDevice handle;
  VkQueue queue;
  // Debian 12's lavapipe has neither of these.
  bool has_matrices;
  bool has_descriptor_indexing;
};

// The CPU device, opened on first use. Throws std::runtime_error if there is none.
const Device& device(Features features = Features::kLeast);

// What the validation layer has said since the last call: the text of each `print`, and each error.
std::vector<std::string> take_layer_messages();

// The one queue family that lavapipe has.
constexpr uint32_t kQueueFamily = 0;

// Throws std::runtime_error unless `result` is VK_SUCCESS.
void require(VkResult result, std::string_view action);

}  // namespace woad::test
