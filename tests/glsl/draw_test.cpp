// Coordinates, built-in values, and what passes between the stages.
#include "glsl/host.hpp"

namespace woad::test::gl {
namespace {

using Draws = Host;
using Pixels = std::vector<Color>;

constexpr Color kUntouched = {-1, -1, -1, -1};

std::string covering(std::string_view fragment) { return std::string(kCover).append(fragment); }

TEST_P(Draws, HaveWebGpusCoordinates) {
  const char* source = R"(
    struct Varyings { @builtin(position) @invariant position: vec4f, @location(0) clip_y: f32 }
    @vertex fn vertex(@builtin(vertex_index) i: u32) -> Varyings {
      let xy = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i];
      return Varyings(vec4(xy, 0.25, 1) * 2, xy.y);
    }
    @fragment fn fragment(v: Varyings) -> @location(0) vec4f {
      return vec4(v.position.yz, v.clip_y, dpdy(v.clip_y) * v.position.w);
    })";
  EXPECT_EQ(draw(source, {.height = 2}), (Pixels{{0.5, 0.25, 0.5, -0.5}, {1.5, 0.25, -0.5, -0.5}}));
}

TEST_P(Draws, ClipBeforeDepthZero) {
  const char* source = R"(
    @vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      let xy = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i];
      return vec4(xy, xy.x / 4, 1);
    }
    @fragment fn fragment(@builtin(front_facing) front: bool) -> @location(0) vec4f { return vec4(f32(front)); })";
  EXPECT_EQ(draw(source, {.width = 2}), (Pixels{kUntouched, {1, 1, 1, 1}}));
}

TEST_P(Draws, CountFromTheFirstVertexAndInstance) {
  const char* source = R"(
    struct Point { @builtin(position) position: vec4f, @location(0) @interpolate(flat, either) ids: vec2u }
    @vertex fn vertex(@builtin(vertex_index) v: u32, @builtin(instance_index) i: u32) -> Point {
      return Point(vec4(f32(v - 5) - 0.5, 0.5 - f32(i - 7), 0, 1), vec2(v, i));
    }
    @fragment fn fragment(point: Point) -> @location(0) vec4f { return vec4(vec2f(point.ids), 0, 0); })";
  const Draw call = {.width = 2,
                     .height = 2,
                     .topology = GL_POINTS,
                     .first_vertex = 5,
                     .vertices = 2,
                     .first_instance = 7,
                     .instances = 2};
  EXPECT_EQ(draw(source, call), (Pixels{{5, 7, 0, 0}, {6, 7, 0, 0}, {5, 8, 0, 0}, {6, 8, 0, 0}}));
}

TEST_P(Draws, MatchStagesByLocationAndNotByName) {
  const char* vertex = R"(
    struct Out { @location(3) a: f32, @builtin(position) p: vec4f, @location(1) b: f32, @location(0) unread: vec3f }
    @vertex fn vertex(@location(2) a: vec4f, @location(0) b: vec4f) -> Out { return Out(b.x, a, b.y, b.xyz); })";
  const char* fragment = R"(
    @fragment fn fragment(@location(1) a: f32, @location(3) b: f32) -> @location(0) vec4f { return vec4(a, b, 0, 0); })";
  Draw call;
  call.attributes[2] = {-1, -1, 0, 1, 3, -1, 0, 1, -1, 3, 0, 1};
  call.attributes[0] = {5, 6, 0, 0, 5, 6, 0, 0, 5, 6, 0, 0};
  EXPECT_EQ(draw(vertex, fragment, call), (Pixels{{6, 5, 0, 0}}));
}

TEST_P(Draws, DiscardLeavesAHelperThatWritesNothing) {
  buffers["marks"] = to_bytes(Words{0, 0});
  const std::string source = covering(R"(
    @group(0) @binding(0) var<storage, read_write> marks: array<u32>;
    @fragment fn fragment(@builtin(position) p: vec4f) -> @location(0) vec4f {
      if p.x < 1 { discard; }
      marks[u32(p.x)] = 1;
      return vec4(dpdx(p.x * p.x));
    })");
  EXPECT_EQ(draw(source, {.width = 2}), (Pixels{kUntouched, {2, 2, 2, 2}}));
  EXPECT_EQ(from_bytes<uint32_t>(buffers["marks"]), (Words{0, 1}));
}

TEST_P(Draws, ClipByDistance) {
  const char* source = R"(
    enable clip_distances, primitive_index;
    struct Out { @builtin(position) position: vec4f, @builtin(clip_distances) distances: array<f32, 2> }
    @vertex fn vertex(@builtin(vertex_index) i: u32) -> Out {
      let xy = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i % 3];
      return Out(vec4(xy, 0, 1), array(1, xy.x));
    }
    @fragment fn fragment(@builtin(primitive_index) i: u32) -> @location(0) vec4f { return vec4(f32(i)); })";
  EXPECT_EQ(draw(source, {.width = 2, .vertices = 6}), (Pixels{kUntouched, {1, 1, 1, 1}}));
}

TEST_P(Draws, ShadeAndMaskEachSample) {
  const std::string source = covering(R"(
    struct Out { @location(0) color: vec4f, @builtin(sample_mask) mask: u32 }
    @fragment fn fragment(@builtin(sample_index) i: u32, @builtin(sample_mask) mask: u32) -> Out {
      return Out(vec4(f32(i * 4 + 3)), mask & 6);
    })");
  EXPECT_EQ(draw(source, {.samples = 4}), (Pixels{{4, 4, 4, 4}}));
}

TEST_P(Draws, BlendTwoSources) {
  const std::string source = "enable dual_source_blending;" + covering(R"(
    struct Out { @location(0) @blend_src(0) color: vec4f, @location(0) @blend_src(1) weight: vec4f }
    @fragment fn fragment() -> Out { return Out(vec4(8), vec4(0, 0.25, 0.5, 1)); })");
  EXPECT_EQ(draw(source, {.source_factor = GL_SRC1_COLOR}), (Pixels{{0, 2, 4, 8}}));
}

WOAD_IN_BOTH_VERSIONS(Draws);

}  // namespace
}  // namespace woad::test::gl
