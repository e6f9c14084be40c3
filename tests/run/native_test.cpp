// The options that leave a guard to the device. woad's guards clamp and the device's give zero, so values tell which
// of them acted. draw_test.cpp has native demotion, and shader_test.cpp runs native zeroing.
#include "run/fixture.hpp"

namespace woad::test {
namespace {

class Native : public Fixture {
 protected:
  Native() { inputs.features = Features::kNative; }

  // The value of `expression` for each value of `i`.
  Words evaluate(const std::string& declarations, const std::string& expression, const Words& indices) {
    inputs.bindings[9] = storage_buffer(indices);
    const Words words = words_of(declarations + R"(
      @group(0) @binding(9) var<storage, read_write> values: array<u32>;
      @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
        let i = values[id.x];
        values[id.x] = )" + expression +
                                 "; }");
    dispatch(words, inputs, {static_cast<uint32_t>(indices.size()), 1, 1});
    return words_at(9);
  }
};

class NativeBuffers : public Native {
 protected:
  NativeBuffers() {
    spirv.native_buffer_robustness = true;
    inputs.bindings[0] = storage_buffer(Words{1, 2, 3, 4});
  }

  static std::string data(const std::string& type) {
    return "@group(0) @binding(0) var<storage, read_write> data: " + type + ";";
  }
};

TEST_P(NativeBuffers, LeaveTheEndOfABindingToTheDevice) {
  EXPECT_EQ(evaluate(data("array<u32>"), "data[i]", {3, 4, 1000, UINT32_MAX}), (Words{4, 0, 0, 0}));
  EXPECT_EQ(evaluate(data("array<u32>"), "data[0x7ffffff0]", {0}), Words{0});
  spirv.native_buffer_robustness = false;
  EXPECT_EQ(evaluate(data("array<u32>"), "data[i]", {3, 4, 1000, UINT32_MAX}), (Words{4, 4, 4, 4}));
}

TEST_P(NativeBuffers, DropStoresPastTheEnd) {
  evaluate(data("array<u32>") + "fn put(i: u32) -> u32 { data[i] = 9; return 0; }", "put(i)", {1, 4, 5, UINT32_MAX});
  EXPECT_EQ(words_at(0), (Words{1, 9, 3, 4}));
}

TEST_P(NativeBuffers, StillGuardFixedSizesWithinABinding) {
  const std::string parts = "struct Parts { head: array<u32, 2>, tail: array<u32> }" + data("Parts");
  EXPECT_EQ(evaluate(parts, "data.head[i]", {2}), Words{2});
  EXPECT_EQ(evaluate(parts, "data.tail[i]", {1, 2}), (Words{4, 0}));
  EXPECT_EQ(evaluate(data("array<array<u32, 2>>"), "data[0][i]", {2}), Words{2});
  EXPECT_EQ(evaluate(data("array<vec2u>"), "data[0][i]", {2}), Words{2});
  EXPECT_EQ(evaluate(data("array<u32, 2>"), "data[i]", {2}), Words{2});
}

// Vulkan leaves the result of an atomic past the end undefined.
TEST_P(NativeBuffers, StillGuardAtomics) {
  EXPECT_EQ(evaluate(data("array<atomic<u32>>"), "atomicAdd(&data[i], 1)", {4}), Words{4});
  EXPECT_EQ(evaluate("struct S { a: atomic<u32> }" + data("array<S>"), "atomicLoad(&data[i].a)", {4}), Words{5});
}

TEST_P(NativeBuffers, StillGuardViews) {
  EXPECT_EQ(evaluate(data("buffer"), "bufferArrayView<array<u32>>(&data, 0, 8)[i]", {2, 9}), (Words{2, 2}));
}

TEST_P(NativeBuffers, StillGuardMemoryThatIsNoBuffer) {
  const std::string arrays = R"(
    var<private> own = array(1u, 2u);
    var<workgroup> common_to_all: array<u32, 2>;
    fn from_workgroup(i: u32) -> u32 { common_to_all = own; return common_to_all[i]; })";
  EXPECT_EQ(evaluate(arrays, "own[i] + 10 * from_workgroup(i) + 100 * array(i, 3)[i]", {7}), Words{322});
}

class NativeImages : public Native {
 protected:
  NativeImages() {
    spirv.native_image_robustness = true;
    inputs.bindings[0] = sampled_texture(VK_FORMAT_R32_UINT, {2, 1}, Words{5, 6});
    inputs.bindings[1] = storage_texture(VK_FORMAT_R32_UINT, {2, 1}, Words{7, 8});
  }

  static constexpr const char* kTextures = R"(
    @group(0) @binding(0) var sampled: texture_2d<u32>;
    @group(0) @binding(1) var stored: texture_storage_2d<r32uint, read_write>;
    fn put(i: u32) -> u32 { textureStore(stored, vec2(i, 0), vec4(9)); return 0; })";
};

TEST_P(NativeImages, LeaveLoadsToTheDevice) {
  EXPECT_EQ(evaluate(kTextures, "textureLoad(sampled, vec2(i, 0), 0).r", {1, 2, UINT32_MAX}), (Words{6, 0, 0}));
  EXPECT_EQ(evaluate(kTextures, "textureLoad(sampled, vec2(0), i).r", {0, 1, UINT32_MAX}), (Words{5, 0, 0}));
  EXPECT_EQ(evaluate(kTextures, "textureLoad(stored, vec2(i, 0)).r", {1, 2, UINT32_MAX}), (Words{8, 0, 0}));
}

TEST_P(NativeImages, LeaveStoresToTheDevice) {
  evaluate(kTextures, "put(i)", {0, 2, UINT32_MAX});
  EXPECT_EQ(words_at(1), (Words{9, 8}));
  const Words words = words_of(std::string(kTextures) + "@fragment fn f(@location(0) x: f32) { put(u32(x)); }");
  EXPECT_EQ(occurrences(words, "OpImageQuery"), 0);
}

// Vulkan leaves the size of a level that does not exist undefined, with any feature.
TEST_P(NativeImages, StillGuardTheLevelOfASize) {
  EXPECT_EQ(evaluate(kTextures, "textureDimensions(sampled, i).x", {0, 1, 99}), (Words{2, 2, 2}));
}

TEST_P(NativeImages, StillGuardBuffers) {
  inputs.bindings[2] = storage_buffer(Words{1, 2});
  EXPECT_EQ(evaluate("@group(0) @binding(2) var<storage> data: array<u32>;", "data[i]", {2}), Words{2});
}

TEST_P(Native, ZeroingIsAnInitializerAndNoCode) {
  constexpr const char* kSource = R"(
    override count = 3;
    var<workgroup> counters: array<atomic<u32>, count>;
    @compute @workgroup_size(2) fn main() { atomicAdd(&counters[1], 1); })";
  const auto initializers = [&] { return occurrences(words_of(kSource), "OpConstantNull %_arr"); };
  const auto barriers = [&] { return occurrences(words_of(kSource), "OpControlBarrier"); };
  EXPECT_EQ(std::pair(initializers(), barriers()), std::pair(0uL, 1uL));
  spirv.native_workgroup_init = true;
  EXPECT_EQ(std::pair(initializers(), barriers()), std::pair(1uL, 0uL));
  pipeline.workgroup_init = false;
  EXPECT_EQ(std::pair(initializers(), barriers()), std::pair(0uL, 0uL));
}

INSTANTIATE_TEST_SUITE_P(Run, Native, both_versions(), name_of_version);
INSTANTIATE_TEST_SUITE_P(Run, NativeBuffers, both_versions(), name_of_version);
INSTANTIATE_TEST_SUITE_P(Run, NativeImages, both_versions(), name_of_version);

}  // namespace
}  // namespace woad::test
