// Runs each file in shaders/, in each flavour of SPIR-V. script.hpp explains their comments.
#include <gtest/gtest.h>

#include <utility>

#include "run/script.hpp"
#include "support/compile.hpp"

namespace woad::test {
namespace {

class Shader : public testing::TestWithParam<std::filesystem::path> {
 protected:
  static void run(const SpirvOptions& options, bool lifts = false) {
    const std::string source = read_file(GetParam());
    Script script = read_script(source);
    if (options.native_workgroup_init) script.inputs.features = Features::kNative;
    if (options.spec_constants) {
      script.inputs.constants = specialize(source, std::exchange(script.pipeline.overrides, {}));
    }
    const std::vector<uint32_t> words = compile(source, script.pipeline, options);
    dispatch(lifts ? round_trip(words) : words, script.inputs, script.workgroups);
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
TEST_P(Shader, SpecConstants) { run({.spec_constants = true}); }
TEST_P(Shader, DebugInfo) { run({.debug_info = true}); }
TEST_P(Shader, RoundTrip) { run({.spec_constants = true}, true); }

class WorkgroupShader : public Shader {};

TEST_P(WorkgroupShader, NativeInit) { run({.native_workgroup_init = true}); }
TEST_P(WorkgroupShader, NativeInitSpirv16) { run({.version = SpirvVersion::k1_6, .native_workgroup_init = true}); }
TEST_P(WorkgroupShader, NativeInitSpecConstants) {
  run({.version = SpirvVersion::k1_6, .native_workgroup_init = true, .spec_constants = true});
}

std::vector<std::filesystem::path> find_workgroup_shaders() {
  std::vector<std::filesystem::path> paths = find_shaders(WOAD_RUN_SHADERS);
  std::erase_if(paths, [](const auto& path) { return read_file(path).find("var<workgroup>") == std::string::npos; });
  return paths;
}

std::string stem(const testing::TestParamInfo<std::filesystem::path>& file) { return file.param.stem().string(); }

INSTANTIATE_TEST_SUITE_P(Run, Shader, testing::ValuesIn(find_shaders(WOAD_RUN_SHADERS)), stem);
INSTANTIATE_TEST_SUITE_P(Run, WorkgroupShader, testing::ValuesIn(find_workgroup_shaders()), stem);

}  // namespace
}  // namespace woad::test
