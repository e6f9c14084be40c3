#include "matrices.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace woad::bench {
namespace {

constexpr int32_t kFloat16 = 0;
constexpr int32_t kFloat32 = 1;
constexpr int32_t kSubgroupScope = 3;

// VkCooperativeMatrixPropertiesKHR.
struct Configuration {
  int32_t structure_type = 1000506001;
  void* next = nullptr;
  std::array<uint32_t, 3> sizes{};  // M, N and K.
  std::array<int32_t, 4> types{};   // Of A, B, C and the result.
  vk::Bool32 saturates = VK_FALSE;
  int32_t scope = 0;

  bool operator==(const Configuration&) const = default;
};

std::vector<Configuration> configurations(const vk::raii::Instance& instance,
                                          const vk::raii::PhysicalDevice& physical) {
  const auto is_extension = [](const vk::ExtensionProperties& extension) {
    return std::string_view(extension.extensionName.data()) == kMatrixExtension;
  };
  if (std::ranges::none_of(physical.enumerateDeviceExtensionProperties(), is_extension)) return {};

  using Query = VkResult(VKAPI_PTR*)(VkPhysicalDevice, uint32_t*, Configuration*);
  const auto query = reinterpret_cast<Query>(instance.getProcAddr("vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR"));
  uint32_t count = 0;
  query(*physical, &count, nullptr);
  std::vector<Configuration> found(count);
  query(*physical, &count, found.data());
  return found;
}

}  // namespace

void require_matrices(const vk::raii::Instance& instance, const vk::raii::PhysicalDevice& physical, MatrixNeeds needs) {
  const vk::PhysicalDeviceProperties about = physical.getProperties();
  const auto lacks = [&](const std::string& what) {
    return std::runtime_error(std::string(about.deviceName.data()) + " lacks " + what);
  };
  if (about.apiVersion < VK_API_VERSION_1_3) throw lacks("Vulkan 1.3");

  const Configuration wanted{.sizes = {needs.side, needs.side, needs.side},
                             .types = {kFloat16, kFloat16, kFloat32, kFloat32},
                             .scope = kSubgroupScope};
  if (std::ranges::count(configurations(instance, physical), wanted) == 0) {
    throw lacks("cooperative matrices of side " + std::to_string(needs.side) + " that multiply f16 into f32");
  }

  using Limits = vk::PhysicalDeviceVulkan13Properties;
  const Limits limits = physical.getProperties2<vk::PhysicalDeviceProperties2, Limits>().get<Limits>();
  if (needs.subgroup_size < limits.minSubgroupSize || needs.subgroup_size > limits.maxSubgroupSize) {
    throw lacks("subgroups of " + std::to_string(needs.subgroup_size));
  }
}

}  // namespace woad::bench
