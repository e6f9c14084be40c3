// What the tests of subgroup matrices share. Lavapipe's are all 8 by 8, and its subgroups have 8 invocations.
#pragma once

#include "run/fixture.hpp"

namespace woad::test {

constexpr uint32_t kSide = 8;

class MatrixFixture : public Fixture {
 protected:
  // Vulkan demands this of matrices before SPIR-V 1.6.
  MatrixFixture() { inputs.compute_flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT; }

  void SetUp() override {
    if (!device().has_matrices) GTEST_SKIP() << "the driver lacks VK_KHR_cooperative_matrix";
    if (!has_current_validator()) GTEST_SKIP() << "WOAD_SPIRV_VAL names no spirv-val that knows subgroup matrices";
  }

  Words matrix_words(const std::string& declarations, const std::string& body) {
    source = "enable f16, chromium_experimental_subgroup_matrix;" + declarations +
             "\n@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) lane: u32) {" + body + "}";
    return words_of(source);
  }

  std::string source;  // What was compiled last.
};

}  // namespace woad::test
