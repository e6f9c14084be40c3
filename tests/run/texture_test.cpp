#include <gtest/gtest.h>

#include "run/gpu.hpp"
#include "support/compile.hpp"

namespace woad::test {
namespace {

using Words = std::vector<uint32_t>;

// SPIR-V has no such format, so the host binds the same bytes as RGBA.
TEST(Texture, Bgra8StorageSwapsRedAndBlue) {
  constexpr std::string_view kSource = R"(
    @group(0) @binding(0) var source: texture_storage_2d<bgra8unorm, read>;
    @group(0) @binding(1) var destination: texture_storage_2d<bgra8unorm, write>;
    @group(0) @binding(2) var<storage, read_write> color: vec4f;

    fn store(t: texture_storage_2d<bgra8unorm, write>) { textureStore(t, vec2(0), color / 255); }

    @compute @workgroup_size(1) fn main() {
      store(destination);
      color = round(textureLoad(source, vec2(0)) * 255);
    })";
  Inputs inputs{{{0, storage_texture(VK_FORMAT_R8G8B8A8_UNORM, {1, 1}, Bytes{10, 20, 30, 40})},
                 {1, storage_texture(VK_FORMAT_R8G8B8A8_UNORM, {1, 1}, Bytes(4))},
                 {2, storage_buffer<float>({1, 2, 3, 4})}}};
  dispatch(compile(kSource), inputs);
  EXPECT_EQ(inputs.bindings[1].data, (Bytes{3, 2, 1, 4}));
  EXPECT_EQ(from_bytes<float>(inputs.bindings[2].data), (std::vector<float>{30, 20, 10, 40}));
}

// WGSL allows any texel, or zero. Zero is what lavapipe gives by itself, so only a texel shows that woad clamps.
TEST(Texture, LoadOutOfRangeGivesATexel) {
  constexpr std::string_view kSource = R"(
    @group(0) @binding(0) var sampled: texture_2d<u32>;
    @group(0) @binding(1) var stored: texture_storage_2d<r32uint, read>;
    @group(0) @binding(2) var<storage> places: array<vec4i>;
    @group(0) @binding(3) var<storage, read_write> out: array<vec2u>;

    @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
      let at = places[id.x];
      out[id.x] = vec2(textureLoad(sampled, at.xy, at.z).x, textureLoad(stored, at.xy).x);
    })";
  const Words texels = {1, 2, 3, 4, 5, 6};
  // x, y and level. Only the first place exists.
  const std::vector<std::array<int32_t, 4>> places = {
      {1, 1, 0}, {3, 0, 0}, {0, 2, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {INT32_MAX, INT32_MIN, 99}};
  Inputs inputs{{{0, sampled_texture(VK_FORMAT_R32_UINT, {3, 2}, texels)},
                 {1, storage_texture(VK_FORMAT_R32_UINT, {3, 2}, texels)},
                 {2, storage_buffer(places)},
                 {3, storage_buffer(Words(2 * places.size()))}}};
  dispatch(compile(kSource), inputs, {static_cast<uint32_t>(places.size()), 1, 1});
  const Words out = from_bytes<uint32_t>(inputs.bindings[3].data);
  EXPECT_EQ(out[0], 5u);
  EXPECT_EQ(out[1], 5u);
  for (size_t i = 2; i < out.size(); ++i) {
    EXPECT_TRUE(out[i] >= 1 && out[i] <= 6) << "place " << i / 2 << " gives " << out[i];
  }
}

TEST(Texture, StoreOutOfRangeDoesNothing) {
  constexpr std::string_view kSource = R"(
    @group(0) @binding(0) var image: texture_storage_2d<r32uint, write>;
    @group(0) @binding(1) var<storage> places: array<vec2i, 5>;

    @compute @workgroup_size(5) fn main(@builtin(local_invocation_index) i: u32) {
      textureStore(image, places[i], vec4(10 + i));
    })";
  Inputs inputs{
      {{0, storage_texture(VK_FORMAT_R32_UINT, {2, 2}, Words{1, 2, 3, 4})},
       {1, storage_buffer<std::array<int32_t, 2>>({{1, 0}, {2, 0}, {0, 2}, {-1, 1}, {INT32_MAX, INT32_MAX}})}}};
  dispatch(compile(kSource), inputs);
  EXPECT_EQ(from_bytes<uint32_t>(inputs.bindings[0].data), (Words{1, 10, 3, 4}));
}

// The sampler repeats, so without the clamp each edge would blend with the opposite one.
TEST(Texture, SampleBaseClampsHalfATexelInward) {
  constexpr std::string_view kSource = R"(
    @group(0) @binding(0) var image: texture_2d<f32>;
    @group(0) @binding(1) var linear: sampler;
    @group(0) @binding(2) var<storage, read_write> values: array<f32, 5>;

    @compute @workgroup_size(5) fn main(@builtin(local_invocation_index) i: u32) {
      values[i] = textureSampleBaseClampToEdge(image, linear, vec2(values[i])).r;
    })";
  Inputs inputs{{{0, sampled_texture<float>(VK_FORMAT_R32_SFLOAT, {2, 2}, {1, 2, 3, 4})},
                 {1, {VK_DESCRIPTOR_TYPE_SAMPLER}},
                 {2, storage_buffer<float>({-3.25, 0, 0.5, 1, 7.25})}}};
  dispatch(compile(kSource), inputs);
  EXPECT_EQ(from_bytes<float>(inputs.bindings[2].data), (std::vector<float>{1, 1, 2.5, 4, 4}));
}

}  // namespace
}  // namespace woad::test
