// Combined samplers, and the texture functions that OpenGL has in another form or not at all.
#include "glsl/host.hpp"

namespace woad::test::gl {
namespace {

class Textures : public Host {
 protected:
  // The values of `expressions` in a fragment shader. Each declaration in `variables` gets a binding.
  Floats evaluate(std::initializer_list<const char*> variables, std::initializer_list<const char*> expressions) {
    std::string source = directives + std::string(kCover);
    for (int binding = 0; const char* variable : variables) {
      source += "@group(1) @binding(" + std::to_string(binding++) + ") var " + variable + ";\n";
    }
    source += "@group(0) @binding(0) var<storage, read_write> out: array<f32>;\n";
    source += "@fragment fn fragment() -> @location(0) vec4f {\n";
    for (int i = 0; const char* expression : expressions) {
      source += "out[" + std::to_string(i++) + "] = f32(" + expression + ");\n";
    }
    buffers["out"] = to_bytes(Floats(expressions.size(), -1));
    draw(source + "return vec4f(); }");
    return from_bytes<float>(buffers["out"]);
  }

  static Texture texture(GLenum target, Format format, std::array<GLsizei, 3> size, const std::vector<Floats>& levels) {
    Texture made = {target, format, size, {}};
    for (const Floats& level : levels) made.levels.push_back(to_bytes(level));
    return made;
  }

  std::string directives;
};

TEST_P(Textures, AreCombinedWithEachSampler) {
  textures["a"] = texture(GL_TEXTURE_2D, kRed, {2, 1, 1}, {{2, 4}});
  textures["b"] = texture(GL_TEXTURE_2D, kRed, {2, 1, 1}, {{10, 20}});
  samplers = {{"clamped", {}}, {"tiled", {.filter = GL_LINEAR, .wrap = GL_REPEAT}}};
  directives = "fn look(t: texture_2d<f32>, s: sampler) -> f32 { return textureSample(t, s, vec2(1, 0.5)).x; }";
  EXPECT_EQ(evaluate({"a: texture_2d<f32>", "tiled: sampler", "b: texture_2d<f32>", "clamped: sampler"},
                     {"look(a, clamped)", "look(a, tiled)", "look(b, tiled)", "look(b, clamped)",
                      "textureLoad(b, vec2(0, 0), 0).x"}),
            (Floats{4, 3, 15, 20, 10}));
}

TEST_P(Textures, SampleLevelsLayersAndOffsets) {
  textures["t"] = texture(GL_TEXTURE_2D_ARRAY, kRed, {2, 2, 2}, {{1, 2, 3, 4, 5, 6, 7, 8}, {9, 10}});
  samplers["s"] = {};
  EXPECT_EQ(
      evaluate({"t: texture_2d_array<f32>", "s: sampler"},
               {"textureSample(t, s, vec2(0.25), 1, vec2(1, 0)).x", "textureSampleLevel(t, s, vec2(0.25), 1, 1).x",
                "textureSampleLevel(t, s, vec2(0.25), 0, 0, vec2(0, 1)).x",
                "textureSampleBias(t, s, vec2(0.25), 0, -1, vec2(1, 1)).x",
                "textureSampleGrad(t, s, vec2(0.25), 0, vec2(1), vec2(1)).x",
                "dot(textureGather(0, t, s, vec2(0.5), 0), vec4(1000, 100, 10, 1))",
                "textureGather(3, t, s, vec2(0.5), 1, vec2(1, 0)).x"}),
      (Floats{6, 10, 3, 4, 9, 3421, 1}));
}

TEST_P(Textures, KnowTheirSizesAndKeepLoadsWithinThem) {
  textures["t"] = texture(GL_TEXTURE_2D_ARRAY, kRed, {2, 1, 3}, {{1, 2, 3, 4, 5, 6}, {7, 8, 9}});
  textures["m"] = texture(GL_TEXTURE_2D_MULTISAMPLE, kRed, {3, 1, 1}, {{11, 0, 0, 0}});
  textures["m"].samples = 4;
  EXPECT_EQ(
      evaluate({"t: texture_2d_array<f32>", "m: texture_multisampled_2d<f32>"},
               {"textureNumLevels(t)", "textureNumLayers(t)", "textureDimensions(t).x", "textureDimensions(t, 9).x",
                "textureLoad(t, vec2(7u), 1, 0).x", "textureLoad(t, vec2(1, 0), 5, 9).x", "textureNumSamples(m)",
                "textureDimensions(m).x", "textureLoad(m, vec2(9), 9).x"}),
      (Floats{2, 3, 2, 1, 4, 9, 4, 3, 11}));
}

TEST_P(Textures, OfOneDimension) {
  const GLenum target = is_es() ? GL_TEXTURE_2D : GL_TEXTURE_1D;
  textures["t"] = textures["i"] = texture(target, kRed, {4, 1, 1}, {{1, 2, 3, 4}});
  samplers["s"] = {};
  EXPECT_EQ(evaluate({"t: texture_1d<f32>", "s: sampler", "i: texture_storage_1d<r32float, read>"},
                     {"textureSample(t, s, 0.6).x", "textureLoad(t, 1, 0).x", "textureDimensions(t)",
                      "textureLoad(i, 9u).x", "textureDimensions(i)"}),
            (Floats{3, 2, 4, 4, 4}));
}

TEST_P(Textures, OfDepthAreComparedSampledAndLoaded) {
  textures["t"] = texture(GL_TEXTURE_2D, kDepth, {2, 1, 1}, {{0.25, 0.75}});
  samplers = {{"s", {}}, {"less", {.compare = GL_LESS}}};
  EXPECT_EQ(
      evaluate({"t: texture_depth_2d", "less: sampler_comparison", "s: sampler"},
               {"textureSampleCompare(t, less, vec2(0.25), 0.5)",
                "textureSampleCompareLevel(t, less, vec2(0.25), 0.5, vec2(1, 0))",
                "dot(textureGatherCompare(t, less, vec2(0.5), 0.5), vec4(1000, 100, 10, 1))",
                "textureSample(t, s, vec2(0.75))", "textureGather(t, s, vec2(0.5)).x", "textureLoad(t, vec2(0), 0)"}),
      (Floats{0, 1, 110, 0.75, 0.25, 0.25}));
}

TEST_P(Textures, OfDepthInArraysAndCubes) {
  textures["a"] = texture(GL_TEXTURE_2D_ARRAY, kDepth, {2, 1, 2}, {{0, 0, 0, 1}, {0, 0}});
  textures["c"] = texture(GL_TEXTURE_CUBE_MAP, kDepth, {1, 1, 1}, {{0, 1, 0, 0, 0, 0}});
  textures["ca"] = texture(GL_TEXTURE_CUBE_MAP_ARRAY, kDepth, {1, 1, 12}, {{0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0}});
  samplers["less"] = {.compare = GL_LESS};
  EXPECT_EQ(evaluate({"a: texture_depth_2d_array", "c: texture_depth_cube", "ca: texture_depth_cube_array",
                      "less: sampler_comparison"},
                     {"textureSampleCompare(a, less, vec2(0.25), 1, 0.5)",
                      "textureSampleCompare(a, less, vec2(0.25), 1, 0.5, vec2(1, 0))",
                      "textureSampleCompareLevel(a, less, vec2(0.75), 1, 0.5)",
                      "textureSampleCompareLevel(a, less, vec2(0.75), 1, 0.5, vec2(-1, 0))",
                      "textureSampleCompareLevel(c, less, vec3(-1, 0, 0), 0.5)",
                      "textureSampleCompare(c, less, vec3(1, 0, 0), 0.5)",
                      "textureSampleCompare(ca, less, vec3(1, 0, 0), 1, 0.5)", "textureNumLayers(ca)"}),
            (Floats{0, 1, 1, 0, 1, 0, 1, 2}));
}

TEST_P(Textures, InABindingArrayOrABuffer) {
  directives = "requires sized_binding_array, texel_buffers;";
  textures["t[0]"] = texture(GL_TEXTURE_2D, kRed, {1, 1, 1}, {{1}});
  textures["t[1]"] = texture(GL_TEXTURE_2D, kRed, {2, 1, 1}, {{2, 0}, {6}});
  textures["after"] = texture(GL_TEXTURE_2D, kRed, {1, 1, 1}, {{3}});
  textures["b"] = texture(GL_TEXTURE_BUFFER, kRed, {}, {{4, 5}});
  samplers["s"] = {};
  EXPECT_EQ(evaluate({"t: binding_array<texture_2d<f32>, 2>", "after: texture_2d<f32>", "s: sampler",
                      "b: texel_buffer<r32float, read>"},
                     {"textureSample(t[0], s, vec2(0)).x", "textureSample(t[1], s, vec2(0)).x",
                      "textureSample(after, s, vec2(0)).x", "textureLoad(b, 7).x", "textureLoad(t[1], vec2(0), 3).x"}),
            (Floats{1, 2, 3, 5, 6}));
}

TEST_P(Textures, AreWrittenOnlyWithinBounds) {
  textures["t"] = texture(GL_TEXTURE_2D, kColor, {2, 1, 1}, {Floats(8, 0)});
  dispatch(R"(
    @group(0) @binding(0) var t: texture_storage_2d<rgba32float, write>;
    @compute @workgroup_size(3) fn main(@builtin(local_invocation_id) id: vec3u) {
      textureStore(t, id.xy + vec2(1, 0), vec4(1, 2, 3, f32(id.x)));
    })");
  EXPECT_EQ(from_bytes<float>(textures["t"].levels[0]), (Floats{0, 0, 0, 0, 1, 2, 3, 0}));
}

TEST_P(Textures, ExternalOnesHaveTwoPlanes) {
  textures["video"] = texture(GL_TEXTURE_2D, kRed, {1, 1, 1}, {{1}});
  textures["video.plane1"] = texture(GL_TEXTURE_2D, kColor, {1, 1, 1}, {{2, 3, 0, 0}});
  samplers["s"] = {};
  // Two planes, no colour conversion, and the identity from YUV.
  Bytes& parameters = buffers["video.parameters"] = to_bytes(Words{2, 1, 0, 0});
  for (const uint8_t byte : to_bytes(Floats{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0})) parameters.push_back(byte);
  parameters.resize(272);
  EXPECT_EQ(evaluate({"video: texture_external", "s: sampler"},
                     {"dot(textureSampleBaseClampToEdge(video, s, vec2(0.5)).xyz, vec3(100, 10, 1))",
                      "textureLoad(video, vec2(0)).z"}),
            (Floats{123, 3}));
}

WOAD_IN_BOTH_VERSIONS(Textures);

}  // namespace
}  // namespace woad::test::gl
