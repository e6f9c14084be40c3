#include "glsl/host.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/core.h>

#include <cstdlib>
#include <stdexcept>

#include "support/compile.hpp"

namespace woad::test::gl {
namespace {

void expect(bool holds, std::string_view problem) {
  if (!holds) throw std::runtime_error(std::string(problem));
}

void check_errors(std::string_view step) {
  const GLenum error = glGetError();
  expect(error == GL_NO_ERROR, fmt::format("OpenGL error {:#x} in {}", error, step));
}

EGLDisplay open_display() {
  // Debian 12's llvmpipe says 4.5, but has all of 4.6 that woad uses.
  setenv("MESA_GL_VERSION_OVERRIDE", "4.6", 1);
  setenv("MESA_GLSL_VERSION_OVERRIDE", "460", 1);
  setenv("MESA_GLES_VERSION_OVERRIDE", "3.1", 1);
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  setenv("GALLIVM_PERF", "nopt", 1);  // Each shader runs once.
  setenv("LIBGL_ALWAYS_SOFTWARE", "true", 1);
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  expect(eglInitialize(display, nullptr, nullptr) == EGL_TRUE, "there is no surfaceless EGL display");
  return display;
}

EGLDisplay display() {
  static EGLDisplay kept = open_display();
  return kept;
}

GLuint generate(void (*function)(GLsizei, GLuint*)) {
  GLuint object = 0;
  function(1, &object);
  return object;
}

GLuint make_buffer(GLenum target, const Bytes& bytes) {
  const GLuint buffer = generate(glGenBuffers);
  glBindBuffer(target, buffer);
  glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_DYNAMIC_COPY);
  return buffer;
}

void attach(GLenum target, GLuint texture) {
  glBindFramebuffer(GL_FRAMEBUFFER, generate(glGenFramebuffers));
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, texture, 0);
}

void fill_level(const Texture& texture, GLint level) {
  const Bytes& bytes = texture.levels[static_cast<size_t>(level)];
  const auto [stored, channels, type] = texture.format;
  const GLsizei width = std::max(texture.size[0] >> level, 1);
  const GLsizei height = std::max(texture.size[1] >> level, 1);
  if (texture.target == GL_TEXTURE_1D) {
    glTexSubImage1D(texture.target, level, 0, width, channels, type, bytes.data());
  } else if (texture.target == GL_TEXTURE_2D) {
    glTexSubImage2D(texture.target, level, 0, 0, width, height, channels, type, bytes.data());
  } else if (texture.target == GL_TEXTURE_CUBE_MAP) {
    for (GLenum face = 0; face < 6; ++face) {
      glTexSubImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, 0, 0, width, height, channels, type,
                      &bytes[bytes.size() / 6 * face]);
    }
  } else {
    glTexSubImage3D(texture.target, level, 0, 0, 0, width, height, texture.size[2], channels, type, bytes.data());
  }
}

// It is left bound to the active unit.
GLuint make_texture(const Texture& texture) {
  const GLuint object = generate(glGenTextures);
  const auto [width, height, depth] = texture.size;
  const auto levels = static_cast<GLsizei>(texture.levels.size());
  glBindTexture(texture.target, object);
  switch (texture.target) {
    case GL_TEXTURE_BUFFER:
      glTexBuffer(texture.target, texture.format.stored, make_buffer(texture.target, texture.levels[0]));
      return object;
    case GL_TEXTURE_2D_MULTISAMPLE:
      glTexStorage2DMultisample(texture.target, texture.samples, texture.format.stored, width, height, GL_TRUE);
      attach(texture.target, object);
      glClearBufferfv(GL_COLOR, 0, from_bytes<float>(texture.levels[0]).data());
      return object;
    case GL_TEXTURE_1D: glTexStorage1D(texture.target, levels, texture.format.stored, width); break;
    case GL_TEXTURE_2D:
    case GL_TEXTURE_CUBE_MAP: glTexStorage2D(texture.target, levels, texture.format.stored, width, height); break;
    default: glTexStorage3D(texture.target, levels, texture.format.stored, width, height, depth);
  }
  for (GLint level = 0; level < levels; ++level) fill_level(texture, level);
  return object;
}

GLuint make_sampler(const Sampler& sampler) {
  const GLuint object = generate(glGenSamplers);
  glSamplerParameteri(object, GL_TEXTURE_MAG_FILTER, sampler.filter);
  glSamplerParameteri(object, GL_TEXTURE_MIN_FILTER,
                      sampler.filter == GL_LINEAR ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST);
  glSamplerParameteri(object, GL_TEXTURE_WRAP_S, sampler.wrap);
  glSamplerParameteri(object, GL_TEXTURE_WRAP_T, sampler.wrap);
  if (sampler.compare != GL_NONE) {
    glSamplerParameteri(object, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glSamplerParameteri(object, GL_TEXTURE_COMPARE_FUNC, sampler.compare);
  }
  return object;
}

GLuint make_shader(const Translation& translation) {
  constexpr std::array<GLenum, 3> kStages = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER, GL_COMPUTE_SHADER};
  const GLuint shader = glCreateShader(kStages.at(static_cast<size_t>(translation.entry_points.at(0).stage)));
  const char* code = translation.code.c_str();
  glShaderSource(shader, 1, &code, nullptr);
  glCompileShader(shader);
  GLint is_compiled = GL_FALSE;
  std::array<char, 4096> log{};
  glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  expect(is_compiled == GL_TRUE, fmt::format("{}\n{}", log.data(), code));
  return shader;
}

void draw_to(const Draw& call, GLsizei samples) {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, generate(glGenFramebuffers));
  const GLuint colors = generate(glGenRenderbuffers);
  glBindRenderbuffer(GL_RENDERBUFFER, colors);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_RGBA16F, call.width, call.height);
  glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colors);
  glViewport(0, 0, call.width, call.height);
  glClearBufferfv(GL_COLOR, 0, Color{-1, -1, -1, -1}.data());
}

void read_from_drawn() {
  GLint drawn = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawn);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, static_cast<GLuint>(drawn));
}

std::vector<Color> resolve_pixels(const Draw& call) {
  read_from_drawn();
  draw_to(call, 0);
  glBlitFramebuffer(0, 0, call.width, call.height, 0, 0, call.width, call.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  read_from_drawn();
  std::vector<Color> pixels(static_cast<size_t>(call.width * call.height));
  glReadPixels(0, 0, call.width, call.height, GL_RGBA, GL_FLOAT, pixels.data());
  return pixels;
}

}  // namespace

// A context for each test frees all its objects.
void Host::SetUp() {
  const std::array<EGLint, 5> version = {EGL_CONTEXT_MAJOR_VERSION, is_es() ? 3 : 4, EGL_CONTEXT_MINOR_VERSION,
                                         is_es() ? 1 : 6, EGL_NONE};
  eglBindAPI(is_es() ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  EGLContext context = eglCreateContext(display(), nullptr, nullptr, version.data());
  expect(context != nullptr && eglMakeCurrent(display(), nullptr, nullptr, context) == EGL_TRUE,
         "EGL has no context of this version");
}

void Host::TearDown() {
  eglDestroyContext(display(), eglGetCurrentContext());
  eglMakeCurrent(display(), nullptr, nullptr, nullptr);
}

Result<Translation> Host::try_translate(std::string_view source, const char* entry_point) const {
  const Result<Module> module = Module::check(source, "");
  if (!module.value) throw std::runtime_error(describe(module.diagnostics));
  PipelineOptions options = pipeline;
  options.entry_point = entry_point;
  return module.value->to_glsl(options, {.version = GetParam()});
}

Translation Host::translate(std::string_view source, const char* entry_point) const {
  const Result<Translation> result = try_translate(source, entry_point);
  if (!result.value) throw std::runtime_error(describe(result.diagnostics));
  return *result.value;
}

void Host::bind(const TargetResource& resource) {
  const std::string name = resource.role == "binding" ? resource.name : resource.name + '.' + resource.role;
  const GLuint index = resource.slot.binding;
  if (resource.kind == "uniform_buffer") {
    Bytes bytes = resource.role == "immediate" ? immediates : buffers.at(name);
    bytes.resize((bytes.size() + 15) / 16 * 16);
    return glBindBufferBase(GL_UNIFORM_BUFFER, index, make_buffer(GL_UNIFORM_BUFFER, bytes));
  }
  if (resource.kind == "storage_buffer") {
    GLuint& buffer = buffer_objects_[name];
    if (buffer == 0) buffer = make_buffer(GL_SHADER_STORAGE_BUFFER, buffers.at(name));
    return glBindBufferBase(GL_SHADER_STORAGE_BUFFER, index, buffer);
  }
  for (GLuint i = 0; i < resource.array_size; ++i) {
    const std::string element = resource.array_size == 1 ? name : fmt::format("{}[{}]", name, i);
    const Texture& texture = textures.at(element);
    if (resource.kind == "image") {
      constexpr GLenum kSpareUnit = GL_TEXTURE31;
      glActiveTexture(kSpareUnit);
      const GLuint image = image_objects_[element] = make_texture(texture);
      glBindImageTexture(index + i, image, 0, GL_TRUE, 0, GL_READ_WRITE, texture.format.stored);
    } else {
      expect(resource.kind == "texture", "unknown kind of resource: " + resource.kind);
      glActiveTexture(GL_TEXTURE0 + index + i);
      make_texture(texture);
      glBindSampler(index + i, make_sampler(resource.sampler.empty() ? Sampler{} : samplers.at(resource.sampler)));
    }
  }
}

void Host::set_internal_values(const TargetEntryPoint& entry, GLint location, const Draw& call) const {
  for (const InternalValue& value : entry.internal_values) {
    const auto set = [&](auto number) {
      glUniform1ui(location + static_cast<GLint>(value.offset / 4), static_cast<GLuint>(number));
    };
    if (value.kind == "first_instance") {
      set(call.first_instance);
    } else if (value.kind == "base_vertex") {
      set(call.first_vertex);
    } else if (value.kind == "texture_levels") {
      set(textures.at(value.resource).levels.size());
    } else {
      expect(value.kind == "texture_samples", "unknown internal value: " + value.kind);
      set(textures.at(value.resource).samples);
    }
  }
}

void Host::use_program(const std::vector<Translation>& stages, const Draw& call) {
  const GLuint program = glCreateProgram();
  for (const Translation& stage : stages) glAttachShader(program, make_shader(stage));
  glLinkProgram(program);
  GLint is_linked = GL_FALSE;
  std::array<char, 4096> log{};
  glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
  glGetProgramInfoLog(program, log.size(), nullptr, log.data());
  expect(is_linked == GL_TRUE, log.data());
  glUseProgram(program);
  buffer_objects_.clear();
  image_objects_.clear();
  for (const Translation& stage : stages) {
    for (const TargetResource& resource : stage.entry_points[0].resources) {
      if (resource.role == "internal") {
        set_internal_values(stage.entry_points[0], static_cast<GLint>(resource.slot.binding), call);
      } else {
        bind(resource);
      }
      check_errors("binding " + resource.target_name);
    }
  }
}

void Host::read_back() {
  glMemoryBarrier(GL_ALL_BARRIER_BITS);
  for (const auto& [name, buffer] : buffer_objects_) {
    Bytes& bytes = buffers.at(name);
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    const void* mapped =
        glMapBufferRange(GL_COPY_READ_BUFFER, 0, static_cast<GLsizeiptr>(bytes.size()), GL_MAP_READ_BIT);
    std::memcpy(bytes.data(), mapped, bytes.size());
    glUnmapBuffer(GL_COPY_READ_BUFFER);
  }
  for (const auto& [name, image] : image_objects_) {
    Texture& texture = textures.at(name);
    if (texture.target != GL_TEXTURE_2D) continue;
    attach(texture.target, image);
    glReadPixels(0, 0, texture.size[0], texture.size[1], texture.format.channels, texture.format.type,
                 texture.levels[0].data());
  }
  check_errors("the run");
}

void Host::dispatch(std::string_view source, std::array<uint32_t, 3> workgroups) {
  use_program({translate(source, "main")}, {});
  glDispatchCompute(workgroups[0], workgroups[1], workgroups[2]);
  read_back();
}

std::vector<Color> Host::draw(std::string_view vertex, std::string_view fragment, const Draw& call) {
  use_program({translate(vertex, "vertex"), translate(fragment, "fragment")}, call);
  draw_to(call, call.samples);
  glBindVertexArray(generate(glGenVertexArrays));
  for (const auto& [location, values] : call.attributes) {
    make_buffer(GL_ARRAY_BUFFER, to_bytes(values));
    glVertexAttribPointer(location, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(location);
  }
  // For WebGPU's "ccw": the shader has turned the picture over.
  glFrontFace(GL_CW);
  glEnable(GL_BLEND);
  glBlendFunc(call.source_factor, call.destination_factor);
  if (is_es()) {
    // Both bases are internal values.
    glDrawArraysInstanced(call.topology, 0, call.vertices, call.instances);
  } else {
    glEnable(GL_PROGRAM_POINT_SIZE);
    glDrawArraysInstancedBaseInstance(call.topology, call.first_vertex, call.vertices, call.instances,
                                      call.first_instance);
  }
  std::vector<Color> pixels = resolve_pixels(call);
  read_back();
  return pixels;
}

}  // namespace woad::test::gl
