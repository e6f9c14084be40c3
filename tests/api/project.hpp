// A small project in WESL, and a host for it in each language. That in C does not allocate.
#pragma once

#include <array>

#include "api/handles.hpp"
#include "woad/project.hpp"

namespace woad::test {

struct ProjectFile {
  const char* package;
  const char* path;
  std::string_view text;
};

// `app` knows the package `lights` as `lamps`. Each file's name is its path.
inline constexpr std::array<ProjectFile, 5> kProjectFiles = {{
    {"app", "main", R"(
      import package::fx::fog::thicken;
      @fragment fn shade(@location(0) depth: f32) -> @location(0) vec4f {
        var light = lamps::ambient * constants::GAIN;
        @if(FOG) { light = thicken(light, depth); }
        return vec4(light);
      })"},
    {"app", "fx/fog", R"(
      alias Light = f32;
      const nearest = 0.5;
      override falloff = 1.0;
      struct Fog { density: f32 }
      @group(0) @binding(0) var<uniform> fog: Fog;
      fn thicken(light: Light, depth: f32) -> f32 { return light * exp((nearest - depth) * fog.density * falloff); })"},
    {"app", "wrong", "import package::fx::fog::thicken; fn f() { _ = thicken(true, 1); }"},
    {"app", "lost", "fn f() { _ = package::fx::rain::drops + nowhere::a; }"},
    {"lights", "package", "@if(BRIGHT) const ambient = 0.75; @else const ambient = 0.25;"},
}};

inline const ProjectFile* find_file(std::string_view package, std::string_view path) {
  for (const ProjectFile& file : kProjectFiles) {
    if (file.package == package && file.path == path) return &file;
  }
  return nullptr;
}

inline constexpr const char* kWhyNot = "the host has no such file";

// `reads` counts the calls of `read`. It is not atomic, since a project makes one call at a time.
inline woad_files files_in_c(int* reads) {
  const auto read = [](void* context, const char* package, const char* path, woad_reply* reply) {
    ++*static_cast<int*>(context);
    const ProjectFile* const file = find_file(package, path);
    if (file != nullptr) woad_reply_file(reply, path, file->text.data(), file->text.size());
    if (file == nullptr) woad_reply_why_not(reply, kWhyNot);
  };
  const auto find_package = [](void* /*context*/, const char* from, const char* name, woad_reply* reply) {
    if (std::string_view(from) == "app" && std::string_view(name) == "lamps") woad_reply_package(reply, "lights");
  };
  return {sizeof(woad_files), reads, read, find_package};
}

// Null if memory ran out.
inline CProject project_in_c(int* reads) {
  const woad_files files = files_in_c(reads);
  woad_project* project = nullptr;
  woad_result_free(woad_project_create(&files, &project));
  return CProject(project);
}

class FilesInCpp : public Files {
 public:
  Found read(const ModulePath& module) override {
    std::string path;
    for (const std::string& segment : module.segments) path += (path.empty() ? "" : "/") + segment;
    const ProjectFile* const file = find_file(module.package, path.empty() ? "package" : path);
    if (file == nullptr) return {.why_not = kWhyNot};
    return {File{file->path, std::string(file->text)}};
  }
  std::optional<std::string> find_package(const std::string& from, const std::string& name) override {
    return from == "app" && name == "lamps" ? std::optional<std::string>("lights") : std::nullopt;
  }
};

}  // namespace woad::test
