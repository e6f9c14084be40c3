// Runs the scripted shaders, those for all targets and those for GLSL. run/script.hpp explains their comments.
#include "glsl/host.hpp"
#include "run/script.hpp"
#include "support/compile.hpp"

namespace woad::test::gl {
namespace {

class Scripts : public Host {
 protected:
  void run(const std::filesystem::path& path) {
    SCOPED_TRACE(path.string());
    const std::string source = read_file(path);
    // Debian 12's Mesa has neither extension.
    if (source.find("enable f16") != std::string::npos || source.find("enable subgroups") != std::string::npos) return;
    const Script script = read_script(source);
    pipeline = script.pipeline;
    immediates = script.inputs.immediates;
    std::vector<TargetResource> resources = translate(source, "main").entry_points.at(0).resources;
    std::erase_if(resources, [](const TargetResource& resource) { return !resource.source; });
    for (const TargetResource& resource : resources) {
      const Bytes& bytes = script.inputs.bindings.at(resource.source.value().binding).data;
      buffers[resource.name] = bytes;
      textures[resource.name] = {GL_TEXTURE_2D, kRedWords, {static_cast<GLsizei>(bytes.size() / 4), 1, 1}, {bytes}};
    }
    dispatch(source, script.workgroups);

    std::map<uint32_t, Resource> after = script.inputs.bindings;
    for (const TargetResource& resource : resources) {
      after.at(resource.source.value().binding).data =
          resource.kind == "image" ? textures.at(resource.name).levels[0] : buffers.at(resource.name);
    }
    for (const auto& [binding, values] : script.expected) compare(after.at(binding).data, values);
  }

 private:
  static void compare(const Bytes& actual, const std::vector<Value>& expected) {
    const uint8_t* next = actual.data();
    for (const Value& value : expected) {
      uint32_t bits = 0;
      std::memcpy(&bits, next, value.size);
      ASSERT_EQ(bits, value.bits) << "line " << value.line << ": " << spell(bits, value) << ", not " << value.text;
      next += value.size;
    }
  }
};

TEST_P(Scripts, ForAllTargets) {
  for (const std::filesystem::path& path : find_shaders(WOAD_RUN_SHADERS)) EXPECT_NO_THROW(run(path)) << path;
}

TEST_P(Scripts, ForGlsl) {
  for (const std::filesystem::path& path : find_shaders(WOAD_GLSL_SHADERS)) EXPECT_NO_THROW(run(path)) << path;
}

WOAD_IN_BOTH_VERSIONS(Scripts);

}  // namespace
}  // namespace woad::test::gl
