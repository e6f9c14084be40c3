// Runs woad's GLSL on Mesa's OpenGL. It binds everything from the TargetEntryPoint alone, as a real host would.
// Every failure throws std::runtime_error.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <gtest/gtest.h>

#include <map>

#include "run/gpu.hpp"
#include "woad/woad.hpp"

namespace woad::test::gl {

using Words = std::vector<uint32_t>;
using Floats = std::vector<float>;

// Each is given and read back with 32 bits for a channel.
struct Format {
  GLenum stored;
  GLenum channels;
  GLenum type;
};
inline constexpr Format kRed = {GL_R32F, GL_RED, GL_FLOAT};
inline constexpr Format kRedWords = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT};
inline constexpr Format kColor = {GL_RGBA32F, GL_RGBA, GL_FLOAT};
inline constexpr Format kDepth = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};

struct Texture {
  GLenum target = GL_TEXTURE_2D;
  Format format = kRed;
  std::array<GLsizei, 3> size = {1, 1, 1};
  std::vector<Bytes> levels;  // A run replaces that of a 2D storage texture. A multisampled one has one colour.
  GLsizei samples = 1;
};

struct Sampler {
  GLint filter = GL_NEAREST;
  GLint wrap = GL_CLAMP_TO_EDGE;
  GLint compare = GL_NONE;
};

struct Draw {
  GLsizei width = 1;
  GLsizei height = 1;
  GLsizei samples = 0;
  GLenum topology = GL_TRIANGLES;
  GLint first_vertex = 0;
  GLsizei vertices = 3;
  GLuint first_instance = 0;
  GLsizei instances = 1;
  GLenum source_factor = GL_ONE;
  GLenum destination_factor = GL_ZERO;
  std::map<GLuint, Floats> attributes;  // By location, with four numbers for each vertex.
};

class Host : public testing::TestWithParam<GlslVersion> {
 protected:
  void SetUp() override;
  void TearDown() override;

  [[nodiscard]] bool is_es() const { return GetParam() == GlslVersion::k310Es; }
  [[nodiscard]] Result<Translation> try_translate(std::string_view source, const char* entry_point) const;
  [[nodiscard]] Translation translate(std::string_view source, const char* entry_point) const;

  // Runs the entry point `main`.
  void dispatch(std::string_view source, std::array<uint32_t, 3> workgroups = {1, 1, 1});
  // Runs `vertex` and `fragment`. The pixels start as -1, and come row by row, from WebGPU's top.
  std::vector<Color> draw(std::string_view source, const Draw& call = {}) { return draw(source, source, call); }
  std::vector<Color> draw(std::string_view vertex, std::string_view fragment, const Draw& call);

  PipelineOptions pipeline;
  // By the name of the WGSL variable, with ".plane1" or ".parameters" for those roles. An element of a binding array
  // has its index too, as in "t[1]".
  std::map<std::string, Bytes> buffers;  // A run replaces them.
  std::map<std::string, Texture> textures;
  std::map<std::string, Sampler> samplers;
  Bytes immediates;

 private:
  void use_program(const std::vector<Translation>& stages, const Draw& call);
  void bind(const TargetResource& resource);
  void set_internal_values(const TargetEntryPoint& entry, GLint location, const Draw& call) const;
  void read_back();

  std::map<std::string, GLuint> buffer_objects_;
  std::map<std::string, GLuint> image_objects_;
};

inline std::string name_of(const testing::TestParamInfo<GlslVersion>& version) {
  return version.param == GlslVersion::k310Es ? "Es" : "Desktop";
}

#define WOAD_IN_BOTH_VERSIONS(suite) \
  INSTANTIATE_TEST_SUITE_P(Glsl, suite, testing::Values(GlslVersion::k310Es, GlslVersion::k460), name_of)

// A vertex stage whose one triangle covers the target.
inline constexpr std::string_view kCover = R"(
  fn corner(i: u32) -> vec4f { return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1); }
  @vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return corner(i); })";

}  // namespace woad::test::gl
