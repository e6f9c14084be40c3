#include "lift/layouts.hpp"

#include <fmt/core.h>

#include <array>
#include <random>
#include <vector>

namespace woad::test {
namespace {

class Generator {
 public:
  explicit Generator(uint32_t seed) : random_(seed) {}

  std::string run() {
    const Paths inner = declare("Inner", {});
    const Paths outer = declare("Outer", inner);
    add_block(1, "buffer", "stored");
    add_block(2, "uniform", "uniformed");
    add_block(6, "buffer", "whole");
    add_block(7, "buffer", "pieces");
    text_ += "void main() {\nint zero = int(gl_WorkGroupID.x), n = 0;\nOuter copy = uniformed.data;\n";
    text_ += "whole.data = stored.data;\n";
    for (const std::string& path : outer) {
      for (const char* root : {"stored.data", "uniformed.data", "copy"}) {
        text_ += fmt::format("result[n++] = sum({}{});\n", root, path);
      }
      text_ += fmt::format("pieces.data{0} = copy{0};\n", path);
    }
    return text_ + "}\n";
  }

 private:
  using Paths = std::vector<std::string>;  // To scalars and vectors within a type.

  uint32_t below(uint32_t bound) { return random_() % bound; }
  std::string index(uint32_t count) {
    const uint32_t chosen = below(count);
    return fmt::format("[{}{}]", below(2) == 0 ? "zero + " : "", chosen);
  }

  // A member's type, with a way into it.
  std::pair<std::string, Paths> pick_type(const Paths& inner) {
    const uint32_t rows = 2 + below(3);
    const uint32_t columns = 2 + below(3);
    switch (below(inner.empty() ? 4 : 5)) {
      case 0: return {"float", {""}};
      case 1:
      case 2: return {fmt::format("vec{}", rows), {"", index(rows)}};
      case 3: {
        const std::string column = index(columns);
        return {fmt::format("mat{}x{}", columns, rows), {index(columns), column + index(rows)}};
      }
      default: return {"Inner", inner};
    }
  }

  Paths declare(const char* name, const Paths& inner) {
    Paths paths;
    text_ += fmt::format("struct {} {{\n", name);
    for (uint32_t i = 0, count = inner.empty() ? 1 + below(3) : 4; i < count; ++i) {
      const auto [type, within] = pick_type(inner);
      const uint32_t length = below(3) == 0 ? 1 + below(2) : 0;
      text_ += fmt::format("  {} m{}{};\n", type, i, length == 0 ? "" : fmt::format("[{}]", length));
      const std::string element = length == 0 ? "" : index(length);
      for (const std::string& path : within) paths.push_back(fmt::format(".m{}{}{}", i, element, path));
    }
    text_ += "};\n";
    return paths;
  }

  void add_block(uint32_t binding, const char* kind, const char* name) {
    constexpr std::array kLayouts = {"std140", "std430", "scalar"};
    const char* const layout = kLayouts[below(kLayouts.size())];
    text_ += fmt::format("layout(binding = {}, {}, {}) {} B{} {{ float first; Outer data; }} {};\n", binding, layout,
                         below(2) == 0 ? "row_major" : "column_major", kind, binding, name);
  }

  std::mt19937 random_;
  std::string text_ = R"(#version 450
#extension GL_EXT_scalar_block_layout : require
layout(binding = 0) buffer Result { float result[]; };
float sum(float v) { return v; }
float sum(vec2 v) { return dot(v, vec2(1, 2)); }
float sum(vec3 v) { return dot(v, vec3(1, 2, 3)); }
float sum(vec4 v) { return dot(v, vec4(1, 2, 3, 4)); }
)";
};

}  // namespace

std::string generate_layouts(uint32_t seed) { return Generator(seed).run(); }

}  // namespace woad::test
