// Another compiler's SPIR-V runs on lavapipe as it is, and again after woad has made WGSL of it and compiled that.
// Both must leave the same bytes. A shader that says "inexact" may differ in the last bits of floats.
//
// Bindings: 0, 6 and 7 are storage buffers to write; 1 is one of floats, and 8 of integers; 2 is a uniform of floats;
// 3 is a texture, 4 its sampler, and 5 an `r32f` image. The push constants are floats.
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <fstream>
#include <random>
#include <spirv-tools/libspirv.hpp>

#include "lift/layouts.hpp"
#include "run/gpu.hpp"
#include "support/compile.hpp"
#include "woad/lift.hpp"

namespace woad::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<uint32_t>;

constexpr size_t kBufferWords = 2048;

// Quarters from -4 to 4, but not 0, so that their sums and products are exact.
std::vector<float> quarters(size_t count, uint32_t seed) {
  std::mt19937 random(seed);
  std::vector<float> values(count);
  for (float& value : values) value = static_cast<float>(1 + random() % 16) / 4;
  for (float& value : values) value *= random() % 2 == 0 ? 1 : -1;
  return values;
}

Inputs make_inputs() {
  Words integers = {0, 1, 2, 3, 7, 0xFFFFFFFF, 0xFFFFFFF9, 0x80000000, 0x7FFFFFFF, 0x7FC00000, 0xFF800000, 0x12345678};
  for (std::mt19937 random(0); integers.size() < kBufferWords;) integers.push_back(random());
  const Resource blank = storage_buffer(Words(kBufferWords));
  return {{{0, blank},
           {1, storage_buffer(quarters(kBufferWords, 1))},
           {2, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, to_bytes(quarters(kBufferWords, 2))}},
           {3, sampled_texture(VK_FORMAT_R32G32B32A32_SFLOAT, {4, 8}, quarters(128, 3))},
           {4, {VK_DESCRIPTOR_TYPE_SAMPLER}},
           {5, storage_texture(VK_FORMAT_R32_SFLOAT, {4, 4}, quarters(16, 5))},
           {6, blank},
           {7, blank},
           {8, storage_buffer(integers)}},
          to_bytes(quarters(32, 9))};
}

// What a command writes to `{output}`, given a file `{input}` with these bytes.
Words run_tool(const std::string& command, std::string_view bytes) {
  const std::string stem = testing::TempDir() + "woad-lift-" + std::to_string(getpid());
  std::ofstream(stem + ".in", std::ios::binary) << bytes;
  const std::string line =
      fmt::format(fmt::runtime(command), fmt::arg("input", stem + ".in"), fmt::arg("output", stem + ".out"));
  const int status = std::system(line.c_str());  // NOLINT(concurrency-mt-unsafe)
  const std::string made = status == 0 ? read_file(stem + ".out") : "";
  fs::remove(stem + ".in");
  fs::remove(stem + ".out");
  if (status != 0) throw std::runtime_error(line + " failed");
  return from_bytes<uint32_t>({made.begin(), made.end()});
}

std::string_view as_bytes(const Words& words) {
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t)};
}

Words from_glsl(const std::string& source, std::string_view stage = "comp", std::string_view entry = "main") {
  return run_tool(fmt::format("'{}' --quiet --target-env vulkan1.1 -S {} -e {} --source-entrypoint main {}",
                              WOAD_GLSLANG_VALIDATOR, stage, entry, "'{input}' -o '{output}'"),
                  source);
}

Words optimized(const Words& words) {
  return run_tool("'" WOAD_SPIRV_OPT "' -O --scalar-block-layout '{input}' -o '{output}'", as_bytes(words));
}

Words assemble(const std::string& text) {
  Words words;
  if (!spvtools::SpirvTools(SPV_ENV_VULKAN_1_2).Assemble(text, &words)) throw std::runtime_error("bad assembly");
  validate(words, SpirvVersion::k1_5);
  return words;
}

Words through_wgsl(const Words& words) {
  const Result<Module> lifted = lift_spirv(as_bytes(words), "in.spv");
  if (!lifted.value) throw std::runtime_error(describe(lifted.diagnostics));
  Words result = lifted.value->to_spirv().value.value();
  validate(result, SpirvVersion::k1_3);
  return result;
}

bool is_near(uint32_t a, uint32_t b) {
  const auto x = std::bit_cast<float>(a);
  return std::abs(x - std::bit_cast<float>(b)) <= 1e-3F * std::max(1.0F, std::abs(x));
}

void expect_same_results(const Words& original, const std::vector<Words>& twins, bool is_exact) {
  Inputs expected = make_inputs();
  dispatch(original, expected);
  ASSERT_NE(expected.bindings[0].data, Bytes(kBufferWords * sizeof(uint32_t))) << "the shader wrote nothing";
  for (size_t twin = 0; twin < twins.size(); ++twin) {
    Inputs actual = make_inputs();
    dispatch(through_wgsl(twins[twin]), actual);
    for (const auto& [binding, resource] : expected.bindings) {
      if (resource.data.empty()) continue;
      const Words wanted = from_bytes<uint32_t>(resource.data);
      const Words found = from_bytes<uint32_t>(actual.bindings[binding].data);
      for (size_t i = 0; i < wanted.size(); ++i) {
        if (!is_exact && is_near(wanted[i], found[i])) continue;
        ASSERT_EQ(wanted[i], found[i]) << "twin " << twin << ", binding " << binding << ", word " << i;
      }
    }
  }
}

class Twin : public testing::TestWithParam<fs::path> {};

TEST_P(Twin, LeavesTheSameBytes) {
  const std::string source = read_file(GetParam());
  const bool is_exact = source.find("inexact") == std::string::npos;
  if (GetParam().extension() == ".spvasm") return expect_same_results(assemble(source), {assemble(source)}, is_exact);
  const Words words = from_glsl(source);
  expect_same_results(words, {words, optimized(words)}, is_exact);
}

std::vector<fs::path> find_compute_shaders() {
  std::vector<fs::path> paths;
  for (const auto& entry : fs::directory_iterator(WOAD_LIFT_SHADERS)) {
    if (entry.path().extension() == ".comp" || entry.path().extension() == ".spvasm") paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

INSTANTIATE_TEST_SUITE_P(Lift, Twin, testing::ValuesIn(find_compute_shaders()),
                         [](const auto& file) { return file.param.stem().string(); });

// WOAD_SEEDS asks for more.
TEST(Lift, RandomLayouts) {
  const char* const asked = std::getenv("WOAD_SEEDS");
  for (uint32_t seed = 0; seed < (asked != nullptr ? std::stoul(asked) : 3) && !HasFailure(); ++seed) {
    const std::string source = generate_layouts(seed);
    SCOPED_TRACE(source);
    const Words words = from_glsl(source);
    expect_same_results(words, {words}, true);
  }
}

// Older drivers give the dividend's sign, so they are no measure.
TEST(Lift, ModulusHasTheSignOfItsDivisor) {
  const Words words = from_glsl(R"(#version 450
    layout(binding = 0) buffer Numbers { int n[6]; };
    void main() { n = int[](n[0] % 8, n[0] % 5, n[0] % 2000000000, n[0] % n[1], n[1] % n[2], n[3] % n[2]); })");
  Inputs inputs{{{0, storage_buffer<int32_t>({-7, 4, -3, 9, 0, 0})}}};
  dispatch(through_wgsl(words), inputs);
  EXPECT_EQ(from_bytes<int32_t>(inputs.bindings[0].data), (std::vector<int32_t>{1, 3, 1999999993, 1, -2, 0}));
}

// Each stage is lifted beside the other's original, so that their locations must agree.
TEST(Lift, StagesStillMatch) {
  const Words vertex = from_glsl(read_file(WOAD_LIFT_SHADERS "/stages.vert"), "vert", "vertex");
  const Words fragment = from_glsl(read_file(WOAD_LIFT_SHADERS "/stages.frag"), "frag", "fragment");
  const auto pixels = [](const Words& first, const Words& second) {
    Inputs inputs = make_inputs();
    return draw(second, inputs, {.size = {4, 2}, .vertex_spirv = first});
  };
  const std::vector<Color> expected = pixels(vertex, fragment);
  ASSERT_NE(expected[0], expected[1]);
  EXPECT_EQ(pixels(through_wgsl(vertex), fragment), expected);
  EXPECT_EQ(pixels(vertex, through_wgsl(fragment)), expected);
  EXPECT_EQ(pixels(through_wgsl(optimized(vertex)), through_wgsl(optimized(fragment))), expected);
}

}  // namespace
}  // namespace woad::test
