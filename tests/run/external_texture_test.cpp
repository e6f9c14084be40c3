// These tests play the host's part, so they also pin the bindings and the layout that hosts rely on.
#include <gtest/gtest.h>

#include <cmath>

#include "run/gpu.hpp"
#include "support/compile.hpp"

namespace woad::test {
namespace {

using Pair = std::array<float, 2>;
using Colors = std::vector<Color>;

// sign(v) * (|v| < d ? c * |v| + f : pow(a * |v| + b, g) + e)
struct Transfer {
  float g = 1, a = 1, b = 0, c = 0, d = 0, e = 0, f = 0, padding = 0;
};

// Matrices are arrays of columns. The defaults show the whole of a single plane of 4 by 2 texels.
struct Parameters {
  uint32_t plane_count = 1;
  uint32_t skips_color_conversion = 1;
  alignas(16) std::array<Color, 3> yuv_to_rgb = {};
  Transfer decode;
  Transfer encode;
  std::array<Color, 3> gamut = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  std::array<Pair, 3> sample_transform = {{{1, 0}, {0, 1}, {0, 0}}};
  std::array<Pair, 3> load_transform = {{{1, 0}, {0, 1}, {0, 0}}};
  Pair plane0_min = {0.125, 0.25};
  Pair plane0_max = {0.875, 0.75};
  Pair plane1_min = {0.25, 0.5};
  Pair plane1_max = {0.75, 0.5};
  std::array<uint32_t, 2> last_texel = {3, 1};
  Pair plane1_scale = {0.5, 0.5};
};
static_assert(sizeof(Parameters) == 272);

// Red is the texel's number, green its column and blue its row.
Colors numbered_texels() {
  Colors texels;
  for (const float y : {0.0f, 1.0f}) {
    for (const float x : {0.0f, 1.0f, 2.0f, 3.0f}) texels.push_back({4 * y + x, x, y, 0.5});
  }
  return texels;
}

void expect_near(const Colors& actual, const Colors& expected) {
  ASSERT_EQ(actual.size(), expected.size());
  for (size_t i = 0; i < actual.size(); ++i) {
    for (size_t c = 0; c < 4; ++c) {
      EXPECT_NEAR(actual[i][c], expected[i][c], 1e-3) << "color " << i << ", channel " << c;
    }
  }
}

class ExternalTexture : public testing::Test {
 protected:
  // The value of `expression` for each value of `at`.
  Colors evaluate(const std::string& expression, const std::vector<Pair>& places) {
    const std::string source = R"(
      requires sized_binding_array;
      @group(0) @binding(0) var<storage> places: array<vec2f>;
      @group(0) @binding(1) var video: texture_external;
      @group(0) @binding(2) var linear: sampler;
      @group(0) @binding(3) var several: binding_array<sampler, 2>;
      @group(0) @binding(4) var<storage, read_write> out: array<vec4f>;

      fn sample(t: texture_external, s: sampler, at: vec2f) -> vec4f { return textureSampleBaseClampToEdge(t, s, at); }
      fn load(t: texture_external, at: vec2f) -> vec4f { return textureLoad(t, vec2u(at)); }
      fn load_last(t: texture_external) -> vec4f { return load(t, vec2f(textureDimensions(t) - 1)); }

      @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
        let at = places[id.x];
        out[id.x] = )" + expression +
                               "; }";
    Inputs inputs{{{0, storage_buffer(places)},
                   {plane0_at, sampled_texture(VK_FORMAT_R32G32B32A32_SFLOAT, {4, 2}, plane0)},
                   {2, {VK_DESCRIPTOR_TYPE_SAMPLER}},
                   {4, storage_buffer(Colors(places.size()))},
                   {plane1_at, sampled_texture<Pair>(VK_FORMAT_R32G32_SFLOAT, {2, 1}, {{10, 20}, {30, 60}})},
                   {parameters_at, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, to_bytes<Parameters>({parameters})}}}};
    if (expression.find("several") != std::string::npos) {
      inputs.binding_arrays[3] = {{.type = VK_DESCRIPTOR_TYPE_SAMPLER, .filter = VK_FILTER_NEAREST},
                                  {.type = VK_DESCRIPTOR_TYPE_SAMPLER, .filter = VK_FILTER_LINEAR}};
    }
    dispatch(compile(source, pipeline, spirv), inputs, {static_cast<uint32_t>(places.size()), 1, 1});
    return from_bytes<Color>(inputs.bindings[4].data);
  }

  Colors load(const std::vector<Pair>& places) { return evaluate("textureLoad(video, vec2i(at))", places); }
  Colors sample(const std::vector<Pair>& places) {
    return evaluate("textureSampleBaseClampToEdge(video, linear, at)", places);
  }
  Colors dimensions() { return evaluate("vec4(vec2f(textureDimensions(video)), 0, 0)", {{}}); }

  // R = Y + 100, G = Y + U, B = 2V - U
  void use_two_planes() {
    parameters.plane_count = 2;
    parameters.yuv_to_rgb = {{{1, 0, 0, 100}, {1, 1, 0, 0}, {0, -1, 2, 0}}};
  }

  // Shows texels 1 and 2 of each row.
  void crop() {
    parameters.last_texel = {1, 1};
    parameters.load_transform[2] = {1, 0};
    parameters.sample_transform = {{{0.5, 0}, {0, 1}, {0.25, 0}}};
    parameters.plane0_min[0] = 0.375;
    parameters.plane0_max[0] = 0.625;
  }

  Parameters parameters;
  Colors plane0 = numbered_texels();
  uint32_t plane0_at = 1;
  uint32_t plane1_at = 5;
  uint32_t parameters_at = 6;
  PipelineOptions pipeline;
  SpirvOptions spirv;
};

TEST_F(ExternalTexture, LoadsOnePlane) {
  expect_near(dimensions(), {{4, 2}});
  expect_near(load({{0, 0}, {2, 1}, {9, 0}}), {plane0[0], plane0[6], plane0[3]});
}

TEST_F(ExternalTexture, SamplesOnePlane) {
  expect_near(sample({{0.375, 0.25}, {0.5, 0.5}, {0, 0}, {1, 1}, {-2, 3}}),
              {plane0[1], {3.5, 1.5, 0.5, 0.5}, plane0[0], plane0[7], plane0[4]});
}

TEST_F(ExternalTexture, LoadsTwoPlanes) {
  use_two_planes();
  expect_near(load({{1, 0}, {2, 0}, {3, 1}}), {{101, 11, 30, 1}, {102, 32, 90, 1}, {107, 37, 90, 1}});
}

TEST_F(ExternalTexture, SamplesTwoPlanes) {
  use_two_planes();
  expect_near(sample({{0, 0}, {0.5, 0.5}, {1, 1}}), {{100, 10, 30, 1}, {103.5, 23.5, 60, 1}, {107, 37, 90, 1}});
}

TEST_F(ExternalTexture, NeverShowsWhatIsCropped) {
  crop();
  expect_near(dimensions(), {{2, 2}});
  expect_near(load({{0, 0}, {1, 1}, {2, 0}}), {plane0[1], plane0[6], plane0[2]});
  expect_near(sample({{0, 0}, {0.5, 0}, {1, 1}}), {plane0[1], {1.5, 1.5, 0, 0.5}, plane0[6]});
}

// A quarter turn: the visible (x, y) is the plane's (y, 1 - x).
TEST_F(ExternalTexture, Rotates) {
  parameters.last_texel = {1, 3};
  parameters.load_transform = parameters.sample_transform = {{{0, -1}, {1, 0}, {0, 1}}};
  expect_near(dimensions(), {{2, 4}});
  expect_near(load({{0, 0}, {1, 0}, {0, 3}}), {plane0[4], plane0[0], plane0[7]});
  expect_near(sample({{0.25, 0.125}, {0.75, 0.625}}), {plane0[4], plane0[2]});
}

TEST_F(ExternalTexture, DecodesThenChangesGamutThenEncodes) {
  parameters.skips_color_conversion = 0;
  parameters.decode = {.g = 2, .a = 2, .b = 1, .c = 4, .d = 0.5, .e = 3, .f = 0.25};
  parameters.gamut = {{{1, 0, 0}, {2, 4, 0}, {0, 0, 3}}};
  parameters.encode = {.g = 0.5};
  // Decoded, this is (7, 1.25, -12): the curve, the line, and the curve mirrored.
  plane0[0] = {0.5, 0.25, -1, 0.75};
  const Color expected = {std::sqrt(9.5f), std::sqrt(5.0f), -6, 0.75};
  expect_near(load({{0, 0}}), {expected});
  expect_near(sample({{0, 0}}), {expected});

  parameters.skips_color_conversion = 1;
  expect_near(load({{0, 0}}), {plane0[0]});
}

TEST_F(ExternalTexture, TakesTheBindingsThatItIsGiven) {
  use_two_planes();
  // The remap of binding 1 moves plane 0 alone, and plane 1 takes its place.
  pipeline = {.remaps = {{{0, 1}, {0, plane0_at = 9}}},
              .external_textures = {{{0, 1}, {0, plane1_at = 1}, {0, parameters_at = 3}}}};
  for (const SpirvVersion version : {SpirvVersion::k1_3, SpirvVersion::k1_6}) {
    spirv.version = version;
    expect_near(load({{3, 1}}), {{107, 37, 90, 1}});
    expect_near(sample({{0.5, 0.5}}), {{103.5, 23.5, 60, 1}});
  }
}

TEST_F(ExternalTexture, TakesItsSamplerFromABindingArray) {
  use_two_planes();
  expect_near(evaluate("sample(video, several[1], at)", {{0.5, 0.5}}), {{103.5, 23.5, 60, 1}});
}

TEST_F(ExternalTexture, PassesThroughParameters) {
  use_two_planes();
  expect_near(evaluate("load_last(video)", {{}}), {{107, 37, 90, 1}});
  expect_near(evaluate("sample(video, linear, at)", {{0.5, 0.5}}), {{103.5, 23.5, 60, 1}});
}

}  // namespace
}  // namespace woad::test
