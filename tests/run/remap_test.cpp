#include <fmt/core.h>

#include "run/fixture.hpp"

namespace woad::test {
namespace {

constexpr const char* kDifference = R"(
  @group(0) @binding(0) var<storage> a: u32;
  @group(0) @binding(1) var<storage> b: u32;
  @group(0) @binding(2) var<storage, read_write> out: u32;
  @group(0) @binding(3) var<storage> unused: u32;
  @compute @workgroup_size(1) fn main() { out = a - b; })";

constexpr const char* kVideo = R"(
  @group(0) @binding(0) var video: texture_external;
  @group(0) @binding(1) var<storage, read_write> out: vec4f;
  @compute @workgroup_size(1) fn main() { out = textureLoad(video, vec2(0)); })";

class Remaps : public Fixture {
 protected:
  // Runs `kDifference` with its three buffers at these bindings.
  void expect_difference(uint32_t a, uint32_t b, uint32_t out) {
    inputs.bindings = {{a, storage_buffer(Words{10})}, {b, storage_buffer(Words{3})}, {out, storage_buffer(Words{0})}};
    dispatch(words_of(kDifference), inputs);
    EXPECT_EQ(words_at(out), Words{7});
  }

  void expect_declared(const Words& words, std::string_view name, Slot slot) {
    EXPECT_EQ(occurrences(words, fmt::format("%{} DescriptorSet {}\n", name, slot.group)), 1) << name;
    EXPECT_EQ(occurrences(words, fmt::format("%{} Binding {}\n", name, slot.binding)), 1) << name;
  }
};

TEST_P(Remaps, MoveOnlyWhatTheyName) {
  pipeline.remaps = {{{0, 1}, {0, 7}}};
  expect_difference(0, 7, 2);
}

TEST_P(Remaps, Swap) {
  pipeline.remaps = {{{0, 0}, {0, 1}}, {{0, 1}, {0, 0}}};
  expect_difference(1, 0, 2);
}

TEST_P(Remaps, DoNotChain) {
  pipeline.remaps = {{{0, 0}, {0, 1}}, {{0, 1}, {0, 2}}, {{0, 2}, {0, 3}}};
  expect_difference(1, 2, 3);
}

TEST_P(Remaps, ChangeTheGroup) {
  pipeline.remaps = {{{0, 0}, {2, 5}}, {{0, 1}, {2, 1}}, {{0, 2}, {2, 0}}};
  inputs.group = 2;
  expect_difference(5, 1, 0);
}

// A pipeline's layout may have entries that the shader lacks, or does not use.
TEST_P(Remaps, IgnoreSlotsThatAreNotReached) {
  pipeline.remaps = {{{4, 4}, {0, 0}}, {{0, 3}, {0, 1}}};
  pipeline.external_textures = {{{5, 5}, {0, 0}, {0, 0}}};
  expect_difference(0, 1, 2);
}

TEST_P(Remaps, MoveTexturesSamplersAndUniforms) {
  constexpr const char* kSource = R"(
    @group(1) @binding(0) var image: texture_2d<f32>;
    @group(2) @binding(0) var linear: sampler;
    @group(3) @binding(0) var<uniform> scale: mat2x2f;
    @group(0) @binding(0) var out: texture_storage_2d<r32uint, write>;
    fn fetch(t: texture_2d<f32>, s: sampler) -> f32 { return textureSampleLevel(t, s, vec2(0.5), 0).r; }
    @compute @workgroup_size(1) fn main() { textureStore(out, vec2(0), vec4(u32(fetch(image, linear) * scale[1].x))); })";
  pipeline.remaps = {{{1, 0}, {0, 0}}, {{2, 0}, {0, 1}}, {{3, 0}, {0, 2}}, {{0, 0}, {0, 3}}};
  inputs.bindings = {{0, sampled_texture<float>(VK_FORMAT_R32_SFLOAT, {1, 1}, {6})},
                     {1, {VK_DESCRIPTOR_TYPE_SAMPLER}},
                     {2, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, to_bytes<float>({0, 0, 7, 0})}},
                     {3, storage_texture(VK_FORMAT_R32_UINT, {1, 1}, Words{0})}};
  dispatch(words_of(kSource), inputs);
  EXPECT_EQ(words_at(3), Words{42});
}

TEST_P(Remaps, CollideWithWhatStays) {
  pipeline.remaps = {{{0, 0}, {0, 1}}};
  expect_error(kDifference, "binding-collision", "both go to group 0, binding 1");
}

TEST_P(Remaps, CollideWithEachOther) {
  pipeline.remaps = {{{0, 0}, {3, 8}}, {{0, 2}, {3, 8}}};
  expect_error(kDifference, "binding-collision", "both go to group 3, binding 8");
}

TEST_P(Remaps, MayRepeatButNotDisagree) {
  pipeline.remaps = {{{0, 0}, {0, 5}}, {{0, 0}, {0, 5}}};
  expect_difference(5, 1, 2);
  pipeline.remaps[1].to.binding = 6;
  expect_error(kDifference, "bad-option", "two places to `@group(0) @binding(0)`");
}

TEST_P(Remaps, DoNotCollideAcrossEntryPoints) {
  constexpr const char* kSource = R"(
    @group(0) @binding(0) var<storage, read_write> first: u32;
    @group(0) @binding(1) var<storage, read_write> second: u32;
    @compute @workgroup_size(1) fn other() { first = 1; }
    @compute @workgroup_size(1) fn main() { second = 2; })";
  pipeline.remaps = {{{0, 1}, {0, 0}}};
  inputs.bindings[0] = storage_buffer(Words{0});
  dispatch(words_of(kSource), inputs);
  EXPECT_EQ(words_at(0), Words{2});
}

TEST_P(Remaps, CollideWithTheFreeBindingsOfAnExternalTexture) {
  pipeline.remaps = {{{0, 1}, {0, 3}}};
  expect_error(kVideo, "binding-collision", "both go to group 0, binding 3");
}

TEST_P(Remaps, ExternalTexturesCollide) {
  pipeline.external_textures = {{{0, 0}, {0, 1}, {0, 5}}};
  expect_error(kVideo, "binding-collision", "group 0, binding 1");
  pipeline.external_textures = {{{0, 0}, {0, 5}, {0, 5}}};
  expect_error(kVideo, "binding-collision", "group 0, binding 5");
}

TEST_P(Remaps, AnExternalTextureMaySpanGroups) {
  pipeline.remaps = {{{0, 0}, {1, 4}}, {{2, 5}, {0, 9}}};
  pipeline.external_textures = {{{0, 0}, {2, 5}, {3, 6}}};
  const Words words = words_of(kVideo);
  expect_declared(words, "video", {1, 4});
  expect_declared(words, "external_plane1", {2, 5});
  expect_declared(words, "external_parameters", {3, 6});
  EXPECT_EQ(reflection_of(kVideo).bindings.at(0).targets, (std::vector<Slot>{{1, 4}, {2, 5}, {3, 6}}));
}

INSTANTIATE_TEST_SUITE_P(Run, Remaps, both_versions(), name_of_version);

}  // namespace
}  // namespace woad::test
