// What the tests that run for each version of SPIR-V share.
#pragma once

#include <gtest/gtest.h>

#include "run/gpu.hpp"
#include "support/compile.hpp"

namespace woad::test {

using Words = std::vector<uint32_t>;

// Three corners of a triangle that covers the target.
inline constexpr const char* kCorner = R"(
  fn corner(i: u32) -> vec4f { return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1); })";
inline constexpr const char* kPlainVertex = R"(
  @vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return corner(i); })";

class Fixture : public testing::TestWithParam<SpirvOptions> {
 protected:
  [[nodiscard]] Words words_of(std::string_view source) const { return compile(source, pipeline, spirv); }
  [[nodiscard]] Words words_at(uint32_t binding) const {
    return from_bytes<uint32_t>(inputs.bindings.at(binding).data);
  }
  [[nodiscard]] Reflection reflection_of(std::string_view source) const {
    return Module::check(source, "").value.value().reflect(pipeline, spirv).value.value();
  }

  // Compiling, reflecting and checking the pipeline must all give this one error.
  void expect_error(std::string_view source, std::string_view code, std::string_view message) const {
    const Module module = Module::check(source, "").value.value();
    for (const std::vector<Diagnostic>& errors :
         {module.to_spirv(pipeline, spirv).diagnostics, module.reflect(pipeline, spirv).diagnostics,
          module.check_pipeline(pipeline)}) {
      ASSERT_EQ(errors.size(), 1) << describe(errors);
      EXPECT_EQ(errors[0].code, code);
      EXPECT_NE(errors[0].message.find(message), std::string::npos) << errors[0].message;
    }
  }

  PipelineOptions pipeline;
  SpirvOptions spirv = GetParam();
  Inputs inputs;
};

inline auto both_versions() {
  return testing::Values(SpirvOptions{SpirvVersion::k1_3}, SpirvOptions{SpirvVersion::k1_6});
}

// The second differs from the first in all that changes how a resource is declared or reached.
inline auto both_flavours() {
  return testing::Values(SpirvOptions{},
                         SpirvOptions{.version = SpirvVersion::k1_6, .vulkan_memory_model = true, .debug_info = true});
}

inline std::string name_of_version(const testing::TestParamInfo<SpirvOptions>& options) {
  return "Spirv1" + std::to_string(static_cast<int>(options.param.version));
}

}  // namespace woad::test
