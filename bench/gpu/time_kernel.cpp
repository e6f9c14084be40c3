// Runs and times several SPIR-V modules of one compute kernel. runner.py describes the input and output.
#include <nlohmann/json.hpp>

#include <array>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>

#include "device.hpp"

namespace woad::bench {
namespace {

using Json = nlohmann::json;
constexpr auto kCompute = vk::PipelineBindPoint::eCompute;

struct Binding {
  vk::DescriptorType type;
  Buffer buffer;
  std::optional<uint32_t> fill;  // The word that it is reset to before each run, if it is not an input.
};

struct Dispatch {
  vk::raii::Pipeline pipeline;
  std::array<uint32_t, 3> workgroups;
};

// The dispatches of one module, in order.
using Variant = std::vector<Dispatch>;

void read_exactly(std::istream& stream, std::span<char> bytes) {
  if (!stream.read(bytes.data(), std::ssize(bytes))) throw std::runtime_error("an input could not be read");
}

std::optional<MatrixNeeds> read_matrix_needs(const Json& description) {
  if (description.is_null()) return std::nullopt;
  return MatrixNeeds{description.at("side"), description.at("subgroup_size")};
}

std::vector<Binding> read_bindings(const Device& device, const Json& descriptions) {
  std::vector<Binding> bindings;
  for (const Json& description : descriptions) {
    Binding binding{description.at("uniform") ? vk::DescriptorType::eUniformBuffer : vk::DescriptorType::eStorageBuffer,
                    device.make_buffer(description.at("size"))};
    if (description.contains("fill")) {
      binding.fill = description["fill"].get<uint32_t>();
    } else {
      device.upload(binding.buffer, [](std::span<char> bytes) { read_exactly(std::cin, bytes); });
    }
    bindings.push_back(std::move(binding));
  }
  return bindings;
}

// All variants share these buffers, so that none gains from where its memory lies.
class Bench {
 public:
  Bench(const Device& device, std::vector<Binding> bindings) : device_(device), bindings_(std::move(bindings)) {
    create_descriptor_set();
    for (uint32_t number = 0; number < bindings_.size(); ++number) bind(number);
  }

  [[nodiscard]] Variant load(const std::string& path, const Json& dispatches) const {
    std::vector<uint32_t> words(std::filesystem::file_size(path) / sizeof(uint32_t));
    const std::span bytes(reinterpret_cast<char*>(words.data()), words.size() * sizeof(uint32_t));
    std::ifstream file(path, std::ios::binary);
    read_exactly(file, bytes);
    const auto module = device_.handle().createShaderModule({.codeSize = bytes.size(), .pCode = words.data()});
    vk::PipelineShaderStageCreateInfo stage{.stage = vk::ShaderStageFlagBits::eCompute, .module = *module};
    vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo subgroups;
    if (const auto matrices = device_.matrices()) {
      subgroups.requiredSubgroupSize = matrices->subgroup_size;
      stage.setPNext(&subgroups).setFlags(vk::PipelineShaderStageCreateFlagBits::eRequireFullSubgroups);
    }
    Variant variant;
    for (const Json& dispatch : dispatches) {
      const std::string entry = dispatch.at("entry");
      const vk::ComputePipelineCreateInfo info{.stage = stage.setPName(entry.c_str()), .layout = *layout_};
      variant.push_back({device_.handle().createComputePipeline(nullptr, info), dispatch.at("workgroups")});
    }
    return variant;
  }

  // Returns the nanoseconds from the start of the first dispatch to the end of the last.
  [[nodiscard]] double run(const Variant& variant) const {
    const auto clock = device_.handle().createQueryPool({.queryType = vk::QueryType::eTimestamp, .queryCount = 2});
    device_.execute([&](Device::Commands commands) {
      commands.resetQueryPool(*clock, 0, 2);
      commands.bindDescriptorSets(kCompute, *layout_, 0, *set_, {});
      for (const Binding& binding : bindings_) {
        if (binding.fill) commands.fillBuffer(*binding.buffer.handle, 0, VK_WHOLE_SIZE, *binding.fill);
      }
      barrier(commands);
      commands.writeTimestamp(vk::PipelineStageFlagBits::eBottomOfPipe, *clock, 0);
      for (const auto& [pipeline, workgroups] : variant) {
        commands.bindPipeline(kCompute, *pipeline);
        commands.dispatch(workgroups[0], workgroups[1], workgroups[2]);
        barrier(commands);
      }
      commands.writeTimestamp(vk::PipelineStageFlagBits::eBottomOfPipe, *clock, 1);
    });
    constexpr auto kFlags = vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait;
    const auto [start, end] = clock.getResult<std::array<uint64_t, 2>>(0, 2, sizeof(uint64_t), kFlags).second;
    return static_cast<double>(end - start) * device_.properties().limits.timestampPeriod;
  }

  void write_result() const {
    device_.download(bindings_.back().buffer,
                     [](std::span<char> bytes) { std::cout.write(bytes.data(), std::ssize(bytes)); });
  }

 private:
  void create_descriptor_set() {
    std::vector<vk::DescriptorSetLayoutBinding> entries;
    std::vector<vk::DescriptorPoolSize> sizes;
    for (uint32_t number = 0; number < bindings_.size(); ++number) {
      entries.push_back({number, bindings_[number].type, 1, vk::ShaderStageFlagBits::eCompute});
      sizes.push_back({bindings_[number].type, 1});
    }
    const vk::raii::Device& handle = device_.handle();
    set_layout_ = handle.createDescriptorSetLayout(vk::DescriptorSetLayoutCreateInfo().setBindings(entries));
    layout_ = handle.createPipelineLayout({.setLayoutCount = 1, .pSetLayouts = &*set_layout_});
    vk::DescriptorPoolCreateInfo pool{.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet, .maxSets = 1};
    pool_ = handle.createDescriptorPool(pool.setPoolSizes(sizes));
    const vk::DescriptorSetAllocateInfo one{
        .descriptorPool = *pool_, .descriptorSetCount = 1, .pSetLayouts = &*set_layout_};
    set_ = std::move(handle.allocateDescriptorSets(one).front());
  }

  void bind(uint32_t number) const {
    const vk::DescriptorBufferInfo whole{.buffer = *bindings_[number].buffer.handle, .range = VK_WHOLE_SIZE};
    const vk::WriteDescriptorSet write{.dstSet = *set_,
                                       .dstBinding = number,
                                       .descriptorCount = 1,
                                       .descriptorType = bindings_[number].type,
                                       .pBufferInfo = &whole};
    device_.handle().updateDescriptorSets(write, {});
  }

  const Device& device_;
  std::vector<Binding> bindings_;
  vk::raii::DescriptorSetLayout set_layout_ = nullptr;
  vk::raii::PipelineLayout layout_ = nullptr;
  vk::raii::DescriptorPool pool_ = nullptr;
  vk::raii::DescriptorSet set_ = nullptr;
};

void answer(const Json& job) {
  const Device device(read_matrix_needs(job.at("matrices")));
  const Bench bench(device, read_bindings(device, job.at("bindings")));
  std::vector<Variant> variants;
  for (const Json& path : job.at("modules")) variants.push_back(bench.load(path, job.at("dispatches")));

  std::vector<double> nanoseconds;
  for (const size_t index : job.at("schedule")) nanoseconds.push_back(bench.run(variants.at(index)));
  std::cout << Json{{"device", device.properties().deviceName.data()}, {"nanoseconds", nanoseconds}} << '\n';

  for (const Variant& variant : variants) {
    std::ignore = bench.run(variant);
    bench.write_result();
  }
}

}  // namespace
}  // namespace woad::bench

int main() {
  try {
    std::string line;
    std::getline(std::cin, line);
    woad::bench::answer(nlohmann::json::parse(line));
  } catch (const std::exception& error) {
    std::cerr << "time-kernel: " << error.what() << '\n';
    return 1;
  }
}
