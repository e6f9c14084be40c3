// Draws attractor.wgsl with a compute and a render pipeline, and writes a PNG.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include <fstream>
#include <iostream>
#include <woad/woad.hpp>

#include "attractor.h"  // `Scene` and `Pixel`, from `woad reflect`.
#include "reflected.hpp"

namespace {

constexpr vk::Extent2D kSize = {1200, 900};
constexpr vk::Format kFormat = vk::Format::eR8G8B8A8Srgb;
constexpr uint32_t kOrbits = 1 << 16;
constexpr uint32_t kJumps = 400;
constexpr float kExposure = 0.16F * kSize.width * kSize.height / kOrbits / kJumps;
constexpr Scene kScene = {
    .size = {kSize.width, kSize.height},
    .center = {0.28, 0.11},
    .reach = {1.9, 1.6},
    .shape = {-1.4, 1.6, 1.0, 0.7},
    .slow = {1.0, 0.3, 0.06},
    .fast = {0.06, 0.3, 1.0},
};

// Prints warnings too.
template <typename T>
T value_of(woad::Result<T> result) {
  for (const woad::Diagnostic& item : result.diagnostics) std::cerr << woad::render(item);
  if (!result.value) throw std::runtime_error("the shader has errors");
  return std::move(*result.value);
}

woad::Module load(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path);
  return value_of(woad::Module::check(std::string(std::istreambuf_iterator<char>(file), {}), path));
}

void save(const Gpu& gpu, const Image& image, const std::string& path) {
  const auto readable = vk::MemoryPropertyFlagBits::eHostVisible | vk::MemoryPropertyFlagBits::eHostCoherent;
  const Buffer copy = gpu.buffer(4 * kSize.width * kSize.height, {}, readable);
  const vk::BufferImageCopy all{.imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
                                .imageExtent = {kSize.width, kSize.height, 1}};
  gpu.run([&](const auto& commands) {
    commands.copyImageToBuffer(*image.handle, vk::ImageLayout::eGeneral, *copy.handle, all);
  });
  if (stbi_write_png(path.c_str(), kSize.width, kSize.height, 4, copy.memory.mapMemory(0, VK_WHOLE_SIZE), 0) == 0) {
    throw std::runtime_error("cannot write " + path);
  }
}

void draw_attractor(const std::string& path) {
  // The shader is checked once. It then gives both its code and all that Vulkan must be told about it.
  const woad::Module module = load(SHADER_PATH);
  const woad::PipelineOptions options = {.overrides = {{"jumps", kJumps}}};
  const std::vector<uint32_t> spirv = value_of(module.to_spirv(options));
  const woad::Reflection reflection = value_of(module.reflect(options));

  Features features = features_for(reflection);
  features.get<vk::PhysicalDeviceVulkan13Features>().dynamicRendering = VK_TRUE;
  const Gpu gpu(features);
  const Layout layout(gpu.device(), reflection);
  const auto shader = gpu.device().createShaderModule(vk::ShaderModuleCreateInfo().setCode(spirv));
  const auto stage = [&](const char* name) {
    return vk::PipelineShaderStageCreateInfo{
        .stage = stage_of(named(reflection.entry_points, name).stage), .module = *shader, .pName = name};
  };

  const Buffer scene = gpu.buffer(sizeof(Scene), vk::BufferUsageFlagBits::eUniformBuffer);
  const Buffer pixels = gpu.buffer(sizeof(Pixel) * kSize.width * kSize.height, vk::BufferUsageFlagBits::eStorageBuffer);
  layout.bind("scene", scene);
  layout.bind("pixels", pixels);
  gpu.run([&](const vk::raii::CommandBuffer& commands) {
    commands.updateBuffer<Scene>(*scene.handle, 0, kScene);
    commands.fillBuffer(*pixels.handle, 0, VK_WHOLE_SIZE, 0);
  });

  const auto trace = gpu.device().createComputePipeline(nullptr, {.stage = stage("trace"), .layout = layout.handle()});
  const uint32_t orbits_in_workgroup = named(reflection.entry_points, "trace").workgroup_size.value()[0];
  gpu.run([&](const vk::raii::CommandBuffer& commands) {
    layout.use(commands, vk::PipelineBindPoint::eCompute, trace);
    commands.dispatch(kOrbits / orbits_in_workgroup, 1, 1);
  });

  const auto develop =
      make_render_pipeline(gpu.device(), layout.handle(), {stage("cover"), stage("develop")}, kFormat, kSize);
  const Image picture = gpu.target(kFormat, kSize);
  render_to(gpu, picture, kFormat, kSize, [&](const vk::raii::CommandBuffer& commands) {
    layout.use(commands, vk::PipelineBindPoint::eGraphics, develop);
    layout.push(commands, kExposure);
    commands.draw(3, 1, 0, 0);
  });
  save(gpu, picture, path);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::runtime_error("give one argument: the PNG file to write");
    draw_attractor(argv[1]);
  } catch (const std::exception& error) {
    std::cerr << "attractor: " << error.what() << '\n';
    return 1;
  }
}
