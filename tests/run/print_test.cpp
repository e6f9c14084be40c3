// `print`, as the validation layer reports it.
#include <algorithm>
#include <regex>

#include "run/fixture.hpp"

namespace woad::test {
namespace {

using Lines = std::vector<std::string>;

class Print : public Fixture {
 protected:
  Print() {
    inputs.features = Features::kPrint;
    inputs.bindings[0] = storage_buffer(Words{1});
  }

  // The source starts on line 1.
  [[nodiscard]] Words words_with_one(const std::string& source) const {
    return words_of("enable f16; requires chromium_print; @group(0) @binding(0) var<storage> one: u32;" + source);
  }

  // Each version of the layer puts words of its own first. An error stays whole.
  static Lines printed() {
    Lines lines = take_layer_messages();
    for (std::string& line : lines) {
      std::smatch found;
      if (std::regex_search(line, found, std::regex(R"((\w+:\d+: .*)\n\s*$)"))) line = found[1];
    }
    return lines;
  }
};

TEST_P(Print, Scalars) {
  constexpr const char* kSource = R"(
    @compute @workgroup_size(1) fn main() {
      print(0xffffffff * one);
      print(i32(0x80000000 * one));
      print(0.1 * f32(one));
      print(-1e20 * f32(one));
      print(1.5h * f16(one));
      print(one == 1);
      print(one == 2);
      print(42);
    })";
  dispatch(words_with_one(kSource), inputs);
  EXPECT_EQ(printed(), (Lines{"main:3: 4294967295", "main:4: -2147483648", "main:5: 0.100000001",
                              "main:6: -1.00000002e+20", "main:7: 1.5", "main:8: 1", "main:9: 0", "main:10: 42"}));
}

TEST_P(Print, Vectors) {
  struct Case {
    std::string vector;
    std::array<std::string, 4> texts;
  };
  const std::vector<Case> cases = {{"vec4u(1, 2, 3, 0xffffffff) * one", {"1", "2", "3", "4294967295"}},
                                   {"vec4i(-1, 2, -3, 4) * i32(one)", {"-1", "2", "-3", "4"}},
                                   {"vec4f(1.5, 2, -0.25, 1e10) * f32(one)", {"1.5", "2", "-0.25", "1e+10"}},
                                   {"vec4h(-1.5, 2, 0.125, 65504) * f16(one)", {"-1.5", "2", "0.125", "65504"}},
                                   {"vec4u(1, 0, 0, 1) == vec4(one)", {"1", "0", "0", "1"}}};
  std::string source = "@compute @workgroup_size(1) fn main() {";
  Lines expected;
  for (const auto& [vector, texts] : cases) {
    source += "{ let v = " + vector + "; print(v.xy); print(v.xyz); print(v); }";
    std::string text = texts[0];
    for (size_t i = 1; i < texts.size(); ++i) expected.push_back("main:1: (" + (text += ", " + texts[i]) + ")");
  }
  dispatch(words_with_one(source + "}"), inputs);
  EXPECT_EQ(printed(), expected);
}

TEST_P(Print, NamesItsFunctionAndRunsEachTimeItIsReached) {
  constexpr const char* kSource = R"(
    fn helper(x: u32) { print(x); }
    @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
      for (var k = 0u; k < i; k++) { helper(i * one); }
      if i == 0 { print(7); print(7); }
    })";
  dispatch(words_with_one(kSource), inputs);
  Lines lines = printed();
  std::ranges::sort(lines);
  EXPECT_EQ(lines, (Lines{"helper:2: 1", "helper:2: 2", "helper:2: 2", "helper:2: 3", "helper:2: 3", "helper:2: 3",
                          "main:5: 7", "main:5: 7"}));
}

TEST_P(Print, InOtherStagesButNotAfterADiscard) {
  const std::string source = R"(
    @vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      if i == one { print(corner(i).xy); }
      return corner(i);
    }
    @fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
      print(at.x);
      if at.x < 1 { discard; }
      print(at.xy);
      return vec4(1);
    })";
  // Debian 12's layer cannot print from a module that has two stages.
  pipeline.entry_point = "vertex";
  const Target target{.size = {2, 1}, .vertex_spirv = words_with_one(source + kCorner)};
  pipeline.entry_point = "fragment";
  draw(words_with_one(source + kCorner), inputs, target);
  Lines lines = printed();
  std::ranges::sort(lines);
  EXPECT_EQ(lines, (Lines{"fragment:7: 0.5", "fragment:7: 1.5", "fragment:9: (1.5, 0.5)", "vertex:3: (3, -1)"}));
}

INSTANTIATE_TEST_SUITE_P(Run, Print, both_flavours(), name_of_version);

}  // namespace
}  // namespace woad::test
