#include <gtest/gtest.h>

#include "run/fixture.hpp"

namespace woad::test {
namespace {

using Colors = std::vector<Color>;

constexpr Color kBackground = {-1, -1, -1, -1};

class Draw : public Fixture {
 protected:
  Colors draw_both(const std::string& source, const Target& target) {
    return draw(words_of(source + kCorner), inputs, target);
  }
  Colors draw_fragment(const std::string& source, const Target& target) {
    return draw_both(source + kPlainVertex, target);
  }
};

TEST_P(Draw, DualSourceBlending) {
  constexpr const char* kSource = R"(
    enable dual_source_blending;
    struct Out {
      @location(0) @blend_src(1) weight: vec4f,
      @location(0) @blend_src(0) color: vec4f,
    }
    @group(0) @binding(0) var<storage> in: array<vec4f, 2>;
    @fragment fn fragment() -> Out { return Out(in[0], in[1]); })";
  inputs.bindings[0] = storage_buffer<Color>({{0, 0.25, 0.75, 1}, {1, 1, 1, 0.125}});
  const Target target{.background = {0.5, 0.5, 0.5, 0.5},
                      .source_factor = VK_BLEND_FACTOR_SRC1_COLOR,
                      .destination_factor = VK_BLEND_FACTOR_ONE_MINUS_SRC1_COLOR};
  EXPECT_EQ(draw_fragment(kSource, target), (Colors{{0.5, 0.625, 0.875, 0.125}}));
}

TEST_P(Draw, DiscardStopsAllWrites) {
  constexpr const char* kSource = R"(
    @group(0) @binding(0) var<storage, read_write> before: array<u32, 2>;
    @group(0) @binding(1) var<storage, read_write> after: array<u32, 2>;
    @group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>, 2>;
    @group(0) @binding(3) var image: texture_storage_2d<r32uint, write>;

    fn discard_left(x: u32) { if x == 0 { discard; } }
    fn set_to_one(p: ptr<storage, u32, read_write>) { *p = 1; }

    @fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
      let x = u32(at.x);
      set_to_one(&before[x]);
      discard_left(x);
      set_to_one(&after[x]);
      atomicStore(&counts[x], 5);
      atomicAdd(&counts[x], 1);
      atomicCompareExchangeWeak(&counts[x], 0, 9);
      textureStore(image, vec2(x, 0), vec4(1));
      return vec4(1);
    })";
  for (const uint32_t binding : {0u, 1u, 2u}) inputs.bindings[binding] = storage_buffer(Words(2));
  inputs.bindings[3] = storage_texture(VK_FORMAT_R32_UINT, {2, 1}, Words(2));
  EXPECT_EQ(draw_fragment(kSource, {{2, 1}, kBackground}), (Colors{kBackground, {1, 1, 1, 1}}));
  EXPECT_EQ(words_at(0), (Words{1, 1}));
  EXPECT_EQ(words_at(1), (Words{0, 1}));
  EXPECT_EQ(words_at(2), (Words{0, 6}));
  EXPECT_EQ(words_at(3), (Words{0, 1}));
}

// The input is not in a buffer, because lavapipe gives helper invocations zeros from those.
TEST_P(Draw, DiscardedInvocationsFeedDerivatives) {
  constexpr const char* kSource = R"(
    var<immediate> heights: vec4f;

    @fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
      let i = u32(at.y) * 2 + u32(at.x);
      if i == 0 { discard; }
      let height = 2 * heights[i];
      return vec4(dpdxFine(height), dpdyFine(height), 0, 0);
    })";
  inputs.immediates = to_bytes<float>({1, 2, 4, 8});
  EXPECT_EQ(draw_fragment(kSource, {{2, 2}, kBackground}), (Colors{kBackground, {2, 12}, {8, 6}, {8, 12}}));
}

TEST_P(Draw, DiscardHoldsAtEveryReturn) {
  constexpr const char* kSource = R"(
    @fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
      let x = u32(at.x);
      for (var i = 0u; i < 2; i++) {
        if x % 2 == i && i == 1 { discard; }
        if x < 2 && i == 1 { return vec4(1); }
      }
      return vec4(2);
    })";
  EXPECT_EQ(draw_fragment(kSource, {{4, 1}, kBackground}),
            (Colors{{1, 1, 1, 1}, kBackground, {2, 2, 2, 2}, kBackground}));
}

// The device lacks `storageInputOutput16`, so these must travel as f32.
TEST_P(Draw, F16BetweenStages) {
  constexpr const char* kSource = R"(
    enable f16;
    struct Varyings {
      @builtin(position) position: vec4f,
      @location(0) ramp: f16,
      @location(1) @interpolate(flat) pair: vec2h,
      @location(2) @interpolate(flat) number: i32,
    }
    var<immediate> in: vec2f;

    @vertex fn vertex(@builtin(vertex_index) i: u32) -> Varyings {
      return Varyings(corner(i), f16(corner(i).x), vec2h(in), -i32(in.y));
    }
    @fragment fn fragment(v: Varyings) -> @location(0) vec4h { return vec4(v.ramp, v.pair, f16(v.number)); })";
  inputs.immediates = to_bytes<float>({1.5, 7});
  EXPECT_EQ(draw_both(kSource, {{2, 1}}), (Colors{{-0.5, 1.5, 7, -7}, {0.5, 1.5, 7, -7}}));
}

TEST_P(Draw, PointSizeCanBeLeftOut) {
  const std::string source = "@fragment fn fragment() -> @location(0) vec4f { return vec4(1); }";
  EXPECT_EQ(occurrences(words_of(source + kPlainVertex + kCorner), "BuiltIn PointSize"), 1);
  spirv.point_size = false;
  EXPECT_EQ(occurrences(words_of(source + kPlainVertex + kCorner), "BuiltIn PointSize"), 0);
  EXPECT_EQ(draw_fragment(source, {}), (Colors{{1, 1, 1, 1}}));
}

TEST_P(Draw, DiscardDemotesWhereItMay) {
  const Words words = words_of("@fragment fn fragment(@location(0) x: f32) { if x < 0 { discard; } }");
  const bool demotes = spirv.native_demotion || spirv.version == SpirvVersion::k1_6;
  EXPECT_EQ(occurrences(words, "OpDemoteToHelperInvocation"), demotes ? 1 : 0);
  EXPECT_EQ(occurrences(words, "OpKill"), demotes ? 0 : 1);
}

INSTANTIATE_TEST_SUITE_P(Run, Draw, both_versions(), name_of_version);
INSTANTIATE_TEST_SUITE_P(NativeDemotion, Draw, testing::Values(SpirvOptions{.native_demotion = true}), name_of_version);

}  // namespace
}  // namespace woad::test
