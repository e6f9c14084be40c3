// Properties of the whole compiler. RC_PARAMS, which CTest sets, gives the seed and the number of cases.
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <bit>
#include <cmath>
#include <future>
#include <random>
#include <regex>

#include "support/compile.hpp"

namespace woad::test {
namespace {

using Tokens = std::vector<std::string>;

// The project's test shaders, without their comments.
const std::vector<Tokens>& corpus() {
  static const std::vector<Tokens> kShaders = [] {
    const std::regex token(R"(//.*|[\w.]+|[-+*/%&|^<>=!]+|[!-~])");
    std::vector<Tokens> shaders;
    for (const auto& path : find_shaders(WOAD_TESTS_DIR)) {
      const std::string text = read_file(path);
      Tokens& tokens = shaders.emplace_back();
      for (auto at = std::sregex_iterator(text.begin(), text.end(), token); at != std::sregex_iterator(); ++at) {
        if (!at->str().starts_with("//")) tokens.push_back(at->str());
      }
    }
    return shaders;
  }();
  return kShaders;
}

size_t any_below(size_t count) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<size_t>(0, count)); }

// Replacing a word by a word leaves many shaders valid, so that the later stages are tried too.
std::string mutated_shader() {
  Tokens tokens = corpus()[any_below(corpus().size())];
  for (size_t edits = 1 + any_below(2); edits != 0; --edits) {
    std::string& victim = tokens[any_below(tokens.size())];
    const std::string other = tokens[any_below(tokens.size())];
    if (any_below(8) == 0 || (std::isalnum(other[0]) != 0) == (std::isalnum(victim[0]) != 0)) victim = other;
  }
  std::string source;
  for (const std::string& token : tokens) source += token + ' ';
  return source;
}

bool holds(const std::string& assertion) {
  return Module::check("enable f16; const_assert " + assertion + ';', "").value.has_value();
}

TEST(Property, AnyShaderIsRefusedWithAPositionOrGivesValidSpirv) {
  int compiled = 0;
  EXPECT_TRUE(rc::check([&] {
    const std::string source = mutated_shader();
    RC_LOG() << source;
    const Result<Module> module = Module::check(source, "");
    if (!module.value) RC_ASSERT(module.diagnostics.at(0).location.has_value());
    if (!module.value || !module.value->check_pipeline({}).empty()) return;
    const SpirvOptions options = {static_cast<SpirvVersion>(3 + any_below(4)), any_below(2) == 0};
    const auto words = module.value->to_spirv({}, options);
    RC_ASSERT(describe(words.diagnostics).find("internal error") == std::string::npos);
    if (!words.value) return;
    compile(source, {.robustness = any_below(2) == 0}, options);
    ++compiled;
  }));
  EXPECT_GT(compiled, 20);
}

TEST(Property, AnyBytesGetAnAnswer) {
  EXPECT_TRUE(rc::check([](const std::string& bytes) {
    const Result<Module> module = Module::check(bytes, "");
    RC_ASSERT(module.value.has_value() == module.diagnostics.empty());
  }));
}

TEST(Library, AByteOrderMarkAtTheStartCountsOnlyInOffsets) {
  const Result<Module> module = Module::check(
      "\xEF\xBB\xBF"
      "const a = 1;\xEF\xBB\xBF",
      "");
  ASSERT_EQ(module.diagnostics.size(), 1U);
  EXPECT_EQ(module.diagnostics[0].code, "bad-character");
  EXPECT_EQ(module.diagnostics[0].location->begin.offset, 15U);
  EXPECT_EQ(module.diagnostics[0].location->begin.column, 13U);
}

TEST(Property, FloatLiteralsRoundTrip) {
  EXPECT_TRUE(rc::check([] {
    const auto bits = static_cast<uint32_t>(any_below(0x7F800000));
    const auto value = std::bit_cast<float>(bits);
    RC_ASSERT(holds(fmt::format("bitcast<u32>({:.8e}f) == {}", value, bits)));
    RC_ASSERT(holds(fmt::format("bitcast<u32>({:a}f) == {}", value, bits)));
    RC_ASSERT(!holds(fmt::format("bitcast<u32>({:a}f) == {}", value, bits ^ 1)));
  }));
}

TEST(Property, HalvesRoundToNearestEven) {
  EXPECT_TRUE(rc::check([] {
    const size_t low = any_below(0x7BFF);
    const std::string middle = fmt::format("f16(dot(unpack2x16float({}), vec2(0.5)))", low | (low + 1) << 16);
    RC_ASSERT(holds(fmt::format("bitcast<u32>(vec2({}, 0)) == {}", middle, low + low % 2)));
  }));
}

// From SPIR-V 1.4 the validator checks that an entry point lists each variable that it reaches.
TEST(Property, EntryPointsListWhatTheyReachInAnyCallGraph) {
  std::mt19937 random(1);
  const auto below = [&](size_t count) { return random() % count; };
  for (int round = 0; round < 20; ++round) {
    constexpr size_t kVariables = 150;
    std::string source = "fn f0() {}";
    for (size_t i = 0; i < kVariables; ++i) source += fmt::format("var<private> v{}: u32;", i);
    for (size_t n = 1; n < 6; ++n) {
      source += fmt::format("@fragment fn e{0}() {{ f{0}(); }} fn f{0}() {{", n);
      for (size_t i = below(kVariables), end = below(kVariables); i < end; ++i) source += fmt::format("v{}++;", i);
      source += fmt::format("f{}(); f{}(); }}", n - 1, below(n));
    }
    EXPECT_NO_THROW(compile(source, {}, {SpirvVersion::k1_4})) << source;
  }
}

TEST(Property, PipelinesAreTheSameOnAnyThread) {
  int compared = 0;
  for (const auto& path : find_shaders(WOAD_TESTS_DIR)) {
    const std::optional<Module> module = Module::check(read_file(path), "").value;
    if (!module) continue;
    const auto words = [&] { return module->to_spirv({}, {}).value; };
    auto other = std::async(std::launch::async, words);
    const auto own = words();
    EXPECT_EQ(own, other.get()) << path;
    compared += own ? 1 : 0;
  }
  EXPECT_GT(compared, 10);
}

}  // namespace
}  // namespace woad::test
