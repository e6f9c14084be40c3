// Runs each file in shaders/, in each flavour of SPIR-V. script.hpp explains their comments.
#include <gtest/gtest.h>

#include "run/script.hpp"
#include "support/compile.hpp"

namespace woad::test {
namespace {

class Shader : public testing::TestWithParam<std::filesystem::path> {
 protected:
  static void run(const SpirvOptions& options) {
    const std::string source = read_file(GetParam());
    Script script = read_script(source);
    dispatch(compile(source, script.pipeline, options), script.inputs, script.workgroups);
    for (const auto& [binding, values] : script.expected) compare(script.inputs.bindings.at(binding).data, values);
  }

 private:
  static void compare(const Bytes& actual, const std::vector<Value>& expected) {
    size_t offset = 0;
    int reported_line = 0;
    for (const Value& value : expected) {
      uint32_t bits = 0;
      std::memcpy(&bits, &actual[offset], value.size);
      if (bits != value.bits && value.line != reported_line) {
        reported_line = value.line;
        ADD_FAILURE_AT(GetParam().c_str(), value.line)
            << "byte " << offset << " holds " << spell(bits, value) << ", not " << value.text;
      }
      offset += value.size;
    }
  }
};

TEST_P(Shader, Default) { run({}); }
TEST_P(Shader, VulkanMemoryModel) { run({.vulkan_memory_model = true}); }
TEST_P(Shader, Spirv16) { run({.version = SpirvVersion::k1_6}); }

INSTANTIATE_TEST_SUITE_P(Run, Shader, testing::ValuesIn(find_shaders(WOAD_RUN_SHADERS)),
                         [](const auto& file) { return file.param.stem().string(); });

}  // namespace
}  // namespace woad::test
