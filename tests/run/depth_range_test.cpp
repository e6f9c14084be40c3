#include "run/fixture.hpp"

namespace woad::test {
namespace {

using Floats = std::vector<float>;

// The tests write depths of 1/8, 3/8, 5/8 and 7/8, and clamp them to this range.
constexpr float kLow = 0.25;
constexpr float kHigh = 0.75;
const Floats kClamped = {kLow, 0.375, 0.625, kHigh};

std::string fragment_with_depth(const std::string& depth) {
  return "@fragment fn fragment(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 { return " + depth + "; }";
}

class DepthRange : public Fixture {
 protected:
  // The range goes right after `immediates`.
  Floats depths(const std::string& source, Bytes immediates = {}) {
    pipeline.depth_range_offset = immediates.size();
    for (const uint8_t byte : to_bytes(Floats{kLow, kHigh})) immediates.push_back(byte);
    inputs.immediates = std::move(immediates);
    return draw_depths(words_of(source + kCorner), inputs, {4, 1});
  }
};

TEST_P(DepthRange, IsOffByDefault) {
  const Words words = words_of(fragment_with_depth("at.x / 4") + kPlainVertex + kCorner);
  EXPECT_EQ(draw_depths(words, inputs, {4, 1}), (Floats{0.125, 0.375, 0.625, 0.875}));
}

TEST_P(DepthRange, WithoutAnImmediate) {
  const std::string source = fragment_with_depth("at.x / 4") + kPlainVertex;
  EXPECT_EQ(depths(source), kClamped);
  EXPECT_EQ(depths(source, Bytes(20)), kClamped);
  EXPECT_EQ(reflection_of(source + kCorner).entry_points.at(0).immediate_size, 28);
}

TEST_P(DepthRange, AfterAnImmediate) {
  const std::string source = "var<immediate> scale: f32;" + fragment_with_depth("at.x * scale") + kPlainVertex;
  EXPECT_EQ(depths(source, to_bytes<float>({0.25})), kClamped);
  EXPECT_EQ(depths(source, to_bytes<float>({0.25, 9, 9, 9, 9})), kClamped);
}

TEST_P(DepthRange, AfterAStructThatIsLoadedWhole) {
  const std::string source = R"(
    struct Line { slope: vec3f, turn: mat2x2f }
    var<immediate> line: Line;
    fn follow(l: Line, x: f32) -> f32 { return x * l.slope.z + l.turn[1].x; })";
  const Bytes line = to_bytes<float>({9, 9, 0.25, 9, 9, 9, -1, 9});
  EXPECT_EQ(depths(source + fragment_with_depth("follow(line, at.x) + 1") + kPlainVertex, line), kClamped);
}

TEST_P(DepthRange, AfterF16) {
  const std::string source = "enable f16; var<immediate> h: vec3h;" + fragment_with_depth("at.x * f32(h.z)");
  EXPECT_EQ(depths(source + kPlainVertex, to_bytes<uint16_t>({0, 0, 0x3400, 0})), kClamped);
}

TEST_P(DepthRange, AfterAnImmediateWithARuntimeIndex) {
  const std::string source = "var<immediate> m: mat2x2f;" + fragment_with_depth("m[u32(at.x) / 2][u32(at.x) % 2]");
  EXPECT_EQ(depths(source + kPlainVertex, to_bytes<float>({0.125, 0.375, 0.625, 0.875})), kClamped);
}

TEST_P(DepthRange, IsOutOfReachOfAnIndex) {
  const std::string source = "var<immediate> v: vec2f;" + fragment_with_depth("v[u32(at.x)]");
  EXPECT_EQ(depths(source + kPlainVertex, to_bytes<float>({0.375, 0.5})), (Floats{0.375, 0.5, 0.5, 0.5}));
}

TEST_P(DepthRange, HoldsInAStructAtEveryReturn) {
  const std::string source = R"(
    struct Out { @builtin(sample_mask) mask: u32, @builtin(frag_depth) depth: f32 }
    @fragment fn fragment(@builtin(position) at: vec4f) -> Out {
      if at.x < 1 { return Out(1, 0.125); }
      if at.x < 2 { discard; }
      return Out(1, at.x / 4);
    })";
  EXPECT_EQ(depths(source + kPlainVertex), (Floats{kLow, 0, 0.625, kHigh}));
}

constexpr const char* kScalingVertex = R"(
  var<immediate> scales: vec2f;
  struct Varyings { @builtin(position) at: vec4f, @location(0) @interpolate(flat) scale: f32 }
  @vertex fn vertex(@builtin(vertex_index) i: u32) -> Varyings { return Varyings(corner(i), scales[i]); })";

TEST_P(DepthRange, SharesAnImmediateWithTheVertexStage) {
  const std::string source = std::string(kScalingVertex) + R"(
    @fragment fn fragment(v: Varyings) -> @builtin(frag_depth) f32 { return v.at.x * v.scale * scales.y; })";
  EXPECT_EQ(depths(source, to_bytes<float>({0.125, 2})), kClamped);
  // The stages share one block, so the range of each must cover it.
  for (const EntryPoint& entry : reflection_of(source + kCorner).entry_points) {
    EXPECT_EQ(entry.immediate_size, 16) << entry.name;
  }
}

TEST_P(DepthRange, FollowsAnImmediateOfTheVertexStageAlone) {
  const std::string source = std::string(kScalingVertex) + R"(
    @fragment fn fragment(v: Varyings) -> @builtin(frag_depth) f32 { return v.at.x * v.scale; })";
  EXPECT_EQ(depths(source, to_bytes<float>({0.25, 9})), kClamped);
}

TEST_P(DepthRange, ServesEntryPointsWithDifferentImmediates) {
  const std::string others = R"(
    var<immediate> small: f32;
    var<immediate> large: vec2f;
    @fragment fn first() -> @builtin(frag_depth) f32 { return small; }
    @fragment fn second() -> @builtin(frag_depth) f32 { return 0.5; })";
  EXPECT_EQ(depths(others + fragment_with_depth("at.x * large.y") + kPlainVertex, to_bytes<float>({9, 0.25})),
            kClamped);
}

TEST_P(DepthRange, LeavesAStageWithoutDepthAlone) {
  constexpr const char* kSource = "var<immediate> v: vec4f; @fragment fn f() -> @location(0) vec4f { return v; }";
  const Words plain = words_of(kSource);
  pipeline.depth_range_offset = 0;
  EXPECT_EQ(words_of(kSource), plain);
}

TEST_P(DepthRange, RefusesBadOffsets) {
  const std::string source = "var<immediate> v: vec2f;" + fragment_with_depth("v.x");
  for (const uint32_t offset : {10u, 65540u, UINT32_MAX - 3}) {
    pipeline.depth_range_offset = offset;
    expect_error(source, "bad-option", "must be a multiple of 4, up to 65536");
  }
  for (const uint32_t offset : {0u, 4u}) {
    pipeline.depth_range_offset = offset;
    expect_error(source, "bad-option", "overlaps `v`");
  }
}

TEST_P(DepthRange, TakesTheLargestOffset) {
  pipeline.depth_range_offset = 65536;
  const Words words = words_of("var<immediate> v: vec2f;" + fragment_with_depth("v[u32(at.x)]"));
  EXPECT_EQ(occurrences(words, "%uint 16385\n"), 1);
}

INSTANTIATE_TEST_SUITE_P(Run, DepthRange, both_versions(), name_of_version);

}  // namespace
}  // namespace woad::test
