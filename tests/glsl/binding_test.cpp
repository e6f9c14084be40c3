// OpenGL's binding numbers, which both stages of a program share.
#include "glsl/host.hpp"

namespace woad::test::gl {
namespace {

class Bindings : public Host {
 protected:
  using Numbers = std::map<std::string, uint32_t>;

  // By the variable, and its sampler.
  Numbers numbers_of(const char* entry_point) const {
    Numbers numbers;
    const Translation translation = translate(kStages, entry_point);
    for (const TargetResource& resource : translation.entry_points.at(0).resources) {
      if (resource.role == "internal") continue;
      numbers[resource.sampler.empty() ? resource.name : resource.name + '+' + resource.sampler] =
          resource.slot.binding;
    }
    return numbers;
  }

  void expect_right_pixel() {
    buffers = {{"both", to_bytes(Floats{1})}, {"late", to_bytes(Floats{2})}, {"early", to_bytes(Floats{4})}};
    immediates = to_bytes(Floats{8});
    textures["t"] = {GL_TEXTURE_2D, kRed, {2, 1, 1}, {to_bytes(Floats{16, 32})}};
    samplers = {{"clamped", {}}, {"tiled", {.wrap = GL_REPEAT}}};
    EXPECT_EQ(draw(kStages), (std::vector<Color>{{1 + 2 + 8, 16, 1 + 4 + 8, 32}}));
  }

  static constexpr std::string_view kStages = R"(
    @group(2) @binding(0) var<uniform> late: f32;
    @group(0) @binding(7) var<uniform> both: f32;
    @group(0) @binding(1) var<uniform> early: f32;
    @group(0) @binding(0) var<uniform> apart: f32;
    @group(1) @binding(0) var t: texture_2d<f32>;
    @group(1) @binding(1) var clamped: sampler;
    @group(1) @binding(2) var tiled: sampler;
    @group(3) @binding(9) var<storage, read_write> out: f32;
    var<immediate> pushed: f32;

    struct Varyings { @builtin(position) position: vec4f, @location(0) found: vec2f }
    @vertex fn vertex(@builtin(vertex_index) i: u32) -> Varyings {
      let xy = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i];
      return Varyings(vec4(xy, 0, 1), vec2(both + late + pushed, textureSampleLevel(t, tiled, vec2(1.25), 0).x));
    }
    @fragment fn fragment(v: Varyings) -> @location(0) vec4f {
      return vec4(v.found, both + early + pushed, textureSample(t, clamped, vec2(1.25)).x);
    }
    @compute @workgroup_size(1) fn main() { out = late + apart; })";
};

TEST_P(Bindings, AreSharedByTheStages) {
  EXPECT_EQ(numbers_of("vertex"), (Numbers{{"both", 1}, {"late", 2}, {"pushed", 3}, {"t+tiled", 1}}));
  EXPECT_EQ(numbers_of("fragment"), (Numbers{{"early", 0}, {"both", 1}, {"pushed", 3}, {"t+clamped", 0}}));
  EXPECT_EQ(numbers_of("main"), (Numbers{{"apart", 0}, {"late", 1}, {"out", 0}}));
  expect_right_pixel();
}

TEST_P(Bindings, CanBeSet) {
  pipeline.remaps = {{{2, 0}, {0, 1}}, {{1, 0}, {0, 1}}};
  EXPECT_EQ(numbers_of("vertex"), (Numbers{{"both", 2}, {"late", 1}, {"pushed", 3}, {"t+tiled", 0}}));
  EXPECT_EQ(numbers_of("fragment"), (Numbers{{"early", 0}, {"both", 2}, {"pushed", 3}, {"t+clamped", 1}}));
  expect_right_pixel();
}

TEST_P(Bindings, MustNotCollide) {
  pipeline.remaps = {{{2, 0}, {0, 5}}, {{0, 7}, {1, 5}}};
  const std::vector<Diagnostic> errors = try_translate(kStages, "vertex").diagnostics;
  ASSERT_EQ(errors.size(), 1);
  EXPECT_EQ(errors[0].code, "binding-collision");
}

TEST_P(Bindings, MustExist) {
  pipeline.remaps = {{{2, 0}, {0, 4'000'000'000}}};
  const std::vector<Diagnostic> errors = try_translate(kStages, "vertex").diagnostics;
  ASSERT_EQ(errors.size(), 1);
  EXPECT_EQ(errors[0].code, "bad-option");
}

TEST_P(Bindings, OfAFragmentStageMayLookLikeAVertexStages) {
  buffers = {{"u", to_bytes(Floats{0.5})}, {"u_vs", to_bytes(Floats{1, 2, 3})}};
  const char* source = R"(
    @group(0) @binding(0) var<uniform> u: f32;
    @group(0) @binding(1) var<uniform> u_vs: vec3f;
    @vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], u, 1);
    }
    @fragment fn fragment(@builtin(position) p: vec4f) -> @location(0) vec4f { return vec4(u_vs, p.z); })";
  EXPECT_EQ(draw(source), (std::vector<Color>{{1, 2, 3, 0.5}}));
}

TEST_P(Bindings, OfTwoModulesMayHaveTheSameNames) {
  const char* vertex = R"(
    struct Data { depth: f32 }
    @group(0) @binding(0) var<uniform> data: Data;
    @group(0) @binding(1) var t: texture_2d<f32>;
    @vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], data.depth * textureLoad(t, vec2(0), 0).x, 1);
    })";
  const char* fragment = R"(
    struct Data { color: vec2f }
    @group(1) @binding(0) var<uniform> data: Data;
    @group(1) @binding(1) var t: texture_2d<f32>;
    @fragment fn fragment(@builtin(position) p: vec4f) -> @location(0) vec4f {
      return vec4(data.color, p.z, textureLoad(t, vec2(0), 0).x);
    })";
  pipeline.remaps = {{{0, 0}, {0, 0}}, {{0, 1}, {0, 0}}, {{1, 0}, {0, 1}}, {{1, 1}, {0, 1}}};
  buffers["data"] = to_bytes(Floats{0.25, 3});
  textures["t"] = {GL_TEXTURE_2D, kRed, {1, 1, 1}, {to_bytes(Floats{2})}};
  EXPECT_EQ(draw(vertex, fragment, {}), (std::vector<Color>{{0.25, 3, 0.5, 2}}));
}

WOAD_IN_BOTH_VERSIONS(Bindings);

}  // namespace
}  // namespace woad::test::gl
