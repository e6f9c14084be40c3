// VK_KHR_cooperative_matrix, declared here because Debian 12's Vulkan headers lack it.
#pragma once

#include <vulkan/vulkan_raii.hpp>

namespace woad::bench {

inline constexpr const char* kMatrixExtension = "VK_KHR_cooperative_matrix";

// VkPhysicalDeviceCooperativeMatrixFeaturesKHR.
struct MatrixFeatures {
  int32_t structure_type = 1000506000;
  void* next = nullptr;
  vk::Bool32 cooperative_matrix = VK_TRUE;
  vk::Bool32 robust_buffer_access = VK_FALSE;
};

// A kernel multiplies square f16 matrices into f32 ones, in subgroups of one size.
struct MatrixNeeds {
  uint32_t side;
  uint32_t subgroup_size;
};

// Throws if the device lacks one of them.
void require_matrices(const vk::raii::Instance& instance, const vk::raii::PhysicalDevice& physical, MatrixNeeds needs);

}  // namespace woad::bench
