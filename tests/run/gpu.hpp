// Runs SPIR-V on lavapipe. Every failure throws std::runtime_error.
#pragma once

#include <vulkan/vulkan.h>

#include <array>
#include <cstring>
#include <map>
#include <vector>

#include "run/device.hpp"
#include "support/specialize.hpp"

namespace woad::test {

using Bytes = std::vector<uint8_t>;

template <typename T>
Bytes to_bytes(const std::vector<T>& values) {
  Bytes bytes(values.size() * sizeof(T));
  std::memcpy(bytes.data(), values.data(), bytes.size());
  return bytes;
}

template <typename T>
std::vector<T> from_bytes(const Bytes& bytes) {
  std::vector<T> values(bytes.size() / sizeof(T));
  std::memcpy(values.data(), bytes.data(), values.size() * sizeof(T));
  return values;
}

// Samplers repeat. Textures are 2D, with one level.
struct Resource {
  VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  Bytes data;  // A run replaces it with what the shader left there.
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkExtent2D size = {};
  VkFilter filter = VK_FILTER_LINEAR;
};

template <typename T>
Resource storage_buffer(const std::vector<T>& values) {
  return {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, to_bytes(values)};
}

template <typename T>
Resource storage_texture(VkFormat format, VkExtent2D size, const std::vector<T>& texels) {
  return {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, to_bytes(texels), format, size};
}

template <typename T>
Resource sampled_texture(VkFormat format, VkExtent2D size, const std::vector<T>& texels) {
  return {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, to_bytes(texels), format, size};
}

template <typename T>
Resource texel_buffer(VkFormat format, const std::vector<T>& texels) {
  return {VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, to_bytes(texels), format};
}

// Each buffer is bound as the middle of a larger one, and a run that changes the margins fails.
struct Inputs {
  std::map<uint32_t, Resource> bindings;
  Bytes immediates;
  uint32_t group = 0;  // Of all the bindings.
  Features features = Features::kLeast;
  std::map<uint32_t, std::vector<Resource>> binding_arrays;
  SpecConstants constants;
  VkPipelineShaderStageCreateFlags compute_flags = 0;
};

// Runs the entry point `main`.
void dispatch(const std::vector<uint32_t>& spirv, Inputs& inputs, std::array<uint32_t, 3> workgroups = {1, 1, 1});

using Color = std::array<float, 4>;

struct Target {
  VkExtent2D size = {1, 1};
  Color background = {};
  VkBlendFactor source_factor = VK_BLEND_FACTOR_ONE;
  VkBlendFactor destination_factor = VK_BLEND_FACTOR_ZERO;
  std::vector<uint32_t> vertex_spirv;  // If that stage has a module of its own.
};

// Draws one triangle with the entry points `vertex` and `fragment`, and returns the pixels, row by row.
std::vector<Color> draw(const std::vector<uint32_t>& spirv, Inputs& inputs, const Target& target);

// The same with a depth buffer and no colors. The viewport's depths go from 0 to 1.
std::vector<float> draw_depths(const std::vector<uint32_t>& spirv, Inputs& inputs, VkExtent2D size);

}  // namespace woad::test
