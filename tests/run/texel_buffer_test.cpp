#include <fmt/core.h>

#include "run/fixture.hpp"

namespace woad::test {
namespace {

class TexelBuffer : public Fixture {
 protected:
  void run(const std::string& source) { dispatch(words_of("requires texel_buffers;" + source), inputs); }
};

struct Format {
  const char* name;
  VkFormat view;
  const char* channel;
  Bytes texel;
  std::array<float, 4> value;  // Times `scale`.
  int scale = 1;
};

// SPIR-V has no BGRA format, so the host binds those bytes as RGBA.
const std::vector<Format> kFormats = {
    {"rgba8unorm", VK_FORMAT_R8G8B8A8_UNORM, "f32", {10, 20, 30, 255}, {10, 20, 30, 255}, 255},
    {"bgra8unorm", VK_FORMAT_R8G8B8A8_UNORM, "f32", {10, 20, 30, 255}, {30, 20, 10, 255}, 255},
    {"rgba8snorm", VK_FORMAT_R8G8B8A8_SNORM, "f32", {1, 0xFF, 127, 0x81}, {1, -1, 127, -127}, 127},
    {"rgba8uint", VK_FORMAT_R8G8B8A8_UINT, "u32", {1, 2, 3, 200}, {1, 2, 3, 200}},
    {"rgba8sint", VK_FORMAT_R8G8B8A8_SINT, "i32", {1, 2, 0xFD, 0x80}, {1, 2, -3, -128}},
    {"r16sint", VK_FORMAT_R16_SINT, "i32", {0x00, 0xFF}, {-256, 0, 0, 1}},
    {"rgba16float", VK_FORMAT_R16G16B16A16_SFLOAT, "f32", {0, 0x3C, 0, 0xC0, 0, 0x42, 0, 0}, {1, -2, 3, 0}},
    {"rgb10a2uint",
     VK_FORMAT_A2B10G10R10_UINT_PACK32,
     "u32",
     to_bytes(Words{5 | 6 << 10 | 7 << 20 | 1 << 30}),
     {5, 6, 7, 1}},
    {"r32uint", VK_FORMAT_R32_UINT, "u32", to_bytes(Words{70000}), {70000, 0, 0, 1}},
    {"rg32sint", VK_FORMAT_R32G32_SINT, "i32", to_bytes<int32_t>({-7, 8}), {-7, 8, 0, 1}},
    {"rgba32float", VK_FORMAT_R32G32B32A32_SFLOAT, "f32", to_bytes<float>({1, -2, 3, 4}), {1, -2, 3, 4}},
};

// The second of three texels.
Bytes in_the_middle(const Bytes& texel) {
  Bytes all(3 * texel.size());
  std::ranges::copy(texel, &all[texel.size()]);
  return all;
}

TEST_P(TexelBuffer, FormatsConvertBothWays) {
  constexpr const char* kSource = R"(
    @group(0) @binding(0) var source: texel_buffer<{0}, read>;
    @group(0) @binding(1) var destination: texel_buffer<{0}, read_write>;
    @group(0) @binding(2) var<storage, read_write> value: vec4f;
    @group(0) @binding(3) var<storage, read_write> sizes: vec2u;

    @compute @workgroup_size(1) fn main() {{
      textureStore(destination, 1, vec4<{1}>(value / {2}));
      value = round(vec4f(textureLoad(source, 1u)) * {2});
      sizes = vec2(textureDimensions(source), textureDimensions(destination));
    }})";
  for (const Format& format : kFormats) {
    SCOPED_TRACE(format.name);
    inputs.bindings = {{0, texel_buffer(format.view, in_the_middle(format.texel))},
                       {1, texel_buffer(format.view, Bytes(3 * format.texel.size()))},
                       {2, storage_buffer<Color>({format.value})},
                       {3, storage_buffer(Words(2))}};
    run(fmt::format(kSource, format.name, format.channel, format.scale));
    EXPECT_EQ(inputs.bindings[1].data, in_the_middle(format.texel));
    EXPECT_EQ(from_bytes<Color>(inputs.bindings[2].data)[0], format.value);
    EXPECT_EQ(words_at(3), (Words{3, 3}));
  }
}

// Zero is what lavapipe gives by itself, so only a texel shows that woad clamps.
TEST_P(TexelBuffer, LoadOutOfRangeGivesTheLastTexel) {
  inputs.bindings[0] = texel_buffer(VK_FORMAT_R32_UINT, Words{5, 6, 7});
  inputs.bindings[1] = storage_buffer<int32_t>({0, 1, 3, -1, INT32_MIN, INT32_MAX});
  run(R"(
    @group(0) @binding(0) var texels: texel_buffer<r32uint, read>;
    @group(0) @binding(1) var<storage, read_write> values: array<i32>;

    @compute @workgroup_size(6) fn main(@builtin(local_invocation_index) i: u32) {
      let at = values[i];
      values[i] = i32(textureLoad(texels, at).x * 100 + textureLoad(texels, u32(at)).x * 10 + textureLoad(texels, 9).x);
    })");
  EXPECT_EQ(words_at(1), (Words{557, 667, 777, 777, 777, 777}));
}

TEST_P(TexelBuffer, StoreOutOfRangeDoesNothing) {
  inputs.bindings[0] = texel_buffer(VK_FORMAT_R32_UINT, Words{1, 2, 3});
  inputs.bindings[1] = storage_buffer<int32_t>({1, 3, 4, -1, INT32_MIN, INT32_MAX});
  run(R"(
    @group(0) @binding(0) var texels: texel_buffer<r32uint, read_write>;
    @group(0) @binding(1) var<storage> places: array<i32>;

    @compute @workgroup_size(6) fn main(@builtin(local_invocation_index) i: u32) {
      textureStore(texels, places[i], vec4(10 + i));
    })");
  EXPECT_EQ(words_at(0), (Words{1, 10, 3}));
}

TEST_P(TexelBuffer, AsParameters) {
  inputs.bindings[0] = texel_buffer(VK_FORMAT_R8G8B8A8_UNORM, Bytes{1, 2, 3, 4, 5, 6, 7, 8});
  inputs.bindings[1] = texel_buffer(VK_FORMAT_R8G8B8A8_UNORM, Bytes{9, 10, 11, 12});
  inputs.bindings[2] = texel_buffer(VK_FORMAT_R8G8B8A8_UNORM, Bytes(8));
  run(R"(
    alias Bgra = texel_buffer<bgra8unorm, read>;
    @group(0) @binding(0) var two: Bgra;
    @group(0) @binding(1) var one: Bgra;
    @group(0) @binding(2) var out: texel_buffer<rgba8unorm, read_write>;

    fn last(t: Bgra) -> vec4f { return textureLoad(t, textureDimensions(t) - 1); }
    fn copy_last(source: Bgra, destination: texel_buffer<rgba8unorm, read_write>, at: i32) {
      textureStore(destination, at, last(source));
    }

    @compute @workgroup_size(1) fn main() {
      copy_last(two, out, 0);
      copy_last(one, out, 1);
    })");
  EXPECT_EQ(inputs.bindings[2].data, (Bytes{7, 6, 5, 8, 11, 10, 9, 12}));
}

// There are more invocations than a subgroup has.
TEST_P(TexelBuffer, WritesAreSeenAtOnceAndAcrossABarrier) {
  inputs.bindings[0] = texel_buffer(VK_FORMAT_R32_UINT, Words(64));
  inputs.bindings[1] = storage_buffer(Words(64));
  run(R"(
    @group(0) @binding(0) var texels: texel_buffer<r32uint, read_write>;
    @group(0) @binding(1) var<storage, read_write> out: array<u32>;

    @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
      textureStore(texels, i, textureLoad(texels, i) + i);
      textureStore(texels, i, textureLoad(texels, i) * 2);
      textureBarrier();
      out[i] = textureLoad(texels, 63 - i).x;
    })");
  const Words out = words_at(1);
  for (uint32_t i = 0; i < out.size(); ++i) EXPECT_EQ(out[i], 2 * (63 - i));
}

TEST_P(TexelBuffer, DiscardStopsStores) {
  const std::string source = R"(
    requires texel_buffers;
    @group(0) @binding(0) var texels: texel_buffer<r32uint, read_write>;

    @fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
      if at.x < 1 { discard; }
      textureStore(texels, u32(at.x), vec4(1));
      return vec4(1);
    })";
  inputs.bindings[0] = texel_buffer(VK_FORMAT_R32_UINT, Words(2));
  draw(words_of(source + kPlainVertex + kCorner), inputs, {{2, 1}});
  EXPECT_EQ(words_at(0), (Words{0, 1}));
}

INSTANTIATE_TEST_SUITE_P(Run, TexelBuffer, both_flavours(), name_of_version);

}  // namespace
}  // namespace woad::test
