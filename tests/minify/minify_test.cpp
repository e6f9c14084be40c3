// Minifying keeps the meaning. The same programs each time, unless WOAD_SEEDS asks for more.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>

#include "generator/choices.hpp"
#include "generator/program.hpp"
#include "guards/check.hpp"
#include "minify/fingerprint.hpp"
#include "minify/hazards.hpp"
#include "support/compile.hpp"

namespace woad::test {
namespace {

uint32_t seeds(uint32_t usual) {
  const char* text = std::getenv("WOAD_SEEDS");
  return text == nullptr ? usual : std::stoul(text);
}

std::string minified(std::string_view source, const PipelineOptions& pipeline = {}) {
  const Result<Module> module = Module::check(source, "");
  if (!module.value) throw std::runtime_error(describe(module.diagnostics));
  const Result<Wgsl> result = module.value->to_wgsl(pipeline, {.minify = true});
  if (!result.value) throw std::runtime_error(describe(result.diagnostics) + std::string(source));
  return result.value->code;
}

testing::AssertionResult keeps_meaning(std::string_view source) {
  const std::string result = minified(source);
  if (fingerprints(source) == fingerprints(result)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << source << "\nbecomes\n" << result;
}

std::string in_shader(std::string_view body) {
  return fmt::format(R"(enable f16;
    @group(0) @binding(0) var<storage, read_write> s: array<f32>;
    @group(0) @binding(1) var<storage, read_write> h: array<f16>;
    var<private> g: f32;
    fn bump() -> f32 {{ g += 1; return g; }}
    @fragment fn main() {{ var a = s[0]; {} }})",
                     body);
}

TEST(Fingerprint, TellsApartWhatAMinifierMayGetWrong) {
  const std::vector<std::pair<std::string_view, std::string_view>> mistakes = {
      {"let x = a; a = 2; s[1] = x;", "a = 2; s[1] = a;"},
      {"let x = g; s[1] = bump() + x;", "s[1] = bump() + g;"},
      {"let x = bump(); s[1] = g + x;", "s[1] = g + bump();"},
      {"let x = bump(); if a > 0 { s[1] = x; }", "if a > 0 { s[1] = bump(); }"},
      {"let x = bump(); s[1] = f32(a > 0 && x > 0);", "s[1] = f32(a > 0 && bump() > 0);"},
      {"let x = a; while s[2] > 0 { s[1] = x; a += 1; }", "while s[2] > 0 { s[1] = a; a += 1; }"},
      {"let p = &a; let x = a; *p = 2; s[1] = x;", "let p = &a; *p = 2; s[1] = a;"},
      {"s[1] = a - (g - a);", "s[1] = a - g - a;"},
      {"s[1] = -0.0;", "s[1] = -0;"},
      {"s[1] = f32(select(1u, 2, a > 0));", "s[1] = f32(select(1, 2, a > 0));"},
      {"if a > 0 {} else { s[1] = 1; }", "if a > 0 { s[1] = 1; }"},
      {"if false { _ = h[0]; }", ""},
      {"_ = bump();", ""},
  };
  for (const auto& [right, wrong] : mistakes) {
    ASSERT_FALSE(fingerprints(in_shader(wrong)).empty()) << wrong;
    EXPECT_NE(fingerprints(in_shader(right)), fingerprints(in_shader(wrong))) << right;
    EXPECT_TRUE(keeps_meaning(in_shader(right)));
  }
}

TEST(Minify, KeepsTheMeaningOfTheTestsShaders) {
  for (const char* folder : {"/run/shaders", "/files/minify", "/files/spirv"}) {
    for (const auto& path : find_shaders(WOAD_TESTS_DIR + std::string(folder))) {
      const std::string source = read_file(path);
      if (!Module::check(source, "").value) continue;
      EXPECT_TRUE(keeps_meaning(source)) << path;
    }
  }
}

TEST(Minify, MovesNothingPastWhatChangesIt) {
  uint32_t valid = 0;
  for (uint32_t seed = 0; seed < seeds(200); ++seed) {
    const std::string source = generate_hazards(seed);
    if (!Module::check(source, "").value) continue;
    ++valid;
    ASSERT_TRUE(keeps_meaning(source)) << "seed " << seed;
  }
  EXPECT_GT(valid, seeds(200) / 2);
}

TEST(Minify, KeepsTheTypesOfGeneratedPrograms) {
  for (uint32_t seed = 0; seed < seeds(30); ++seed) {
    ASSERT_TRUE(keeps_meaning(generate_program(random_bytes(seed, kProgramBytes)).source)) << "seed " << seed;
  }
}

// Every other one has its overrides fixed.
TEST(Minify, GeneratedProgramsLeaveTheSameBuffers) {
  for (uint32_t seed = 0; seed < seeds(30); ++seed) {
    guards::Program program = guards::generate_program(random_bytes(seed, guards::kProgramBytes));
    program.spirv.spec_constants = false;
    PipelineOptions fixed;
    if (seed % 2 != 0) fixed.overrides = std::exchange(program.pipeline.overrides, {});
    program.source = minified(program.source, fixed);
    guards::Tally tally;
    ASSERT_EQ(guards::find_fault(program, tally), std::nullopt) << "seed " << seed << "\n" << program.source;
  }
}

TEST(Minify, LiteralsKeepTheirValues) {
  std::mt19937 random(1);
  // The last of these reads as its neighbour if its shortest digits are rounded twice.
  std::vector<float> values = {0.0F, -0.0F, 0x1.fffffep127F, 0x1p-149F, 0x1p24F, 0x1p63F, 1e10F, 100, 7.038531e-26F};
  for (uint32_t i = 0; i < seeds(400); ++i) {
    values.push_back(std::bit_cast<float>(static_cast<uint32_t>(random())));
    values.push_back(static_cast<float>(random() % 1000) * std::pow(10.0F, static_cast<float>(random() % 14) - 7));
  }
  std::string body;
  for (const float value : values) {
    if (!std::isfinite(value)) continue;
    body += fmt::format("{{ var x = {0:e}; x *= a; s[1] = x + {0:a}f; }}", value);
    if (std::fabs(value) < 60000) body += fmt::format("h[1] = {0:e}; h[2] *= {0:e}h;", value);
  }
  EXPECT_TRUE(keeps_meaning(in_shader(body)));
}

TEST(Wgsl, RefusesOptionsThatItCannotHonour) {
  const Module module = Module::check(in_shader(""), "").value.value();
  for (const Result<Wgsl>& result :
       {module.to_wgsl({.external_textures = {{}}}), module.to_wgsl({.depth_range_offset = 0}),
        module.to_wgsl({.robustness = false}), module.to_wgsl({.workgroup_init = false}),
        module.to_wgsl({}, {.rename_public = true})}) {
    EXPECT_FALSE(result.value);
    ASSERT_EQ(result.diagnostics.size(), 1);
    EXPECT_EQ(result.diagnostics[0].code, "bad-option");
  }
}

TEST(Minify, LongChainsNeedNoDeepRecursion) {
  std::string body = "let x0 = a;";
  std::string sum = "a";
  for (uint32_t i = 1; i <= 1500; ++i) {
    body += fmt::format("let x{} = sin(x{}) + 1; let y{} = x{};", i, i - 1, i, i - 1);
    sum += fmt::format(" + y{}", i);
  }
  EXPECT_TRUE(keeps_meaning(in_shader(body + "s[1] = x1500;")));
  EXPECT_TRUE(keeps_meaning(in_shader(body + "s[1] = " + sum + ";")));
}

}  // namespace
}  // namespace woad::test
