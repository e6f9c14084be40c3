#pragma once

#include <vulkan/vulkan_raii.hpp>

#include <functional>
#include <optional>
#include <span>

#include "matrices.hpp"

namespace woad::bench {

struct Buffer {
  vk::raii::DeviceMemory memory;
  vk::raii::Buffer handle;
  vk::DeviceSize size;
};

// The best Vulkan 1.2 device, without `robustBufferAccess`: only a shader's own guards protect it.
class Device {
 public:
  using Commands = const vk::raii::CommandBuffer&;

  explicit Device(std::optional<MatrixNeeds> matrices);

  [[nodiscard]] const vk::raii::Device& handle() const { return handle_; }
  [[nodiscard]] vk::PhysicalDeviceProperties properties() const { return physical_.getProperties(); }
  [[nodiscard]] std::optional<MatrixNeeds> matrices() const { return matrices_; }

  // In the device's own memory.
  [[nodiscard]] Buffer make_buffer(vk::DeviceSize size) const;
  void upload(const Buffer& buffer, const std::function<void(std::span<char>)>& fill) const;
  void download(const Buffer& buffer, const std::function<void(std::span<char>)>& take) const;

  // Returns when the commands have run.
  void execute(const std::function<void(Commands)>& record) const;

 private:
  [[nodiscard]] Buffer make_buffer(vk::DeviceSize size, vk::MemoryPropertyFlags wanted) const;
  void copy(const Buffer& from, const Buffer& to) const;

  std::optional<MatrixNeeds> matrices_;
  vk::raii::Context context_;
  vk::raii::Instance instance_;
  vk::raii::PhysicalDevice physical_;
  uint32_t queue_family_;
  vk::raii::Device handle_;
  vk::raii::CommandPool pool_;
};

// Later commands, and the host, wait for all earlier ones and see what they wrote.
void barrier(Device::Commands commands);

}  // namespace woad::bench
