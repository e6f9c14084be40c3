// The reader's control flow. WOAD_SEEDS asks for more generated graphs.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "generator/choices.hpp"
#include "guards/interpret.hpp"
#include "roundtrip/graph.hpp"
#include "roundtrip/shell.hpp"
#include "support/compile.hpp"

namespace woad::test {
namespace {

void expect_same_results(const std::vector<uint32_t>& given, const std::string& wgsl, uint32_t seed) {
  constexpr uint32_t kLaps = 100'000;
  const std::vector<uint32_t> again = compile(wgsl);
  const SpecConstants none;
  const guards::Binary before(given, none);
  const guards::Binary after(again, none);
  std::minstd_rand random(seed + 1);
  for (int run = 0; run < 8; ++run) {
    guards::Input input = {.id = {0, 0, 0}, .index = {0}};
    for (int i = 0; i < 4; ++i) input.buffers[0].push_back(static_cast<uint32_t>(random()));
    ASSERT_EQ(interpret(after, input, kLaps).value(), interpret(before, input, kLaps).value()) << wgsl;
  }
}

TEST(Control, GeneratedGraphsComputeTheSame) {
  const char* const asked = std::getenv("WOAD_SEEDS");
  for (uint32_t seed = 0; seed < (asked != nullptr ? std::stoul(asked) : 100) && !HasFailure(); ++seed) {
    const std::string text = generate_graph(random_bytes(seed, 20 + seed % 150));
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, text));
    const std::vector<uint32_t> given = assemble(text);
    ASSERT_NO_THROW(validate(given, SpirvVersion::k1_3));
    ASSERT_NO_THROW(expect_same_results(given, lift_to_wgsl(given), seed));
  }
}

std::string refusal_of(const std::string& body) {
  try {
    lift_to_wgsl(assemble(in_shell(body)));
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "none";
}

TEST(Control, MalformedGraphsAreRefused) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"OpBranch %a %a = OpLabel OpBranch %a", "not the header of a loop"},
      {"OpBranch %u1", "label"},
      // Into a loop, past its header.
      {R"(OpBranchConditional %true %head %next
          %head = OpLabel OpLoopMerge %end %next None OpBranchConditional %true %next %end
          %next = OpLabel OpBranch %head
          %end = OpLabel OpReturn)",
       "not structured"},
      // Back to the header, past the continue target.
      {R"(OpBranch %head
          %head = OpLabel OpLoopMerge %end %next None OpBranch %body
          %body = OpLabel OpBranchConditional %true %head %next
          %next = OpLabel OpBranchConditional %true %head %end
          %end = OpLabel OpReturn)",
       "not structured"},
  };
  for (const auto& [body, message] : cases) EXPECT_NE(refusal_of(body).find(message), std::string::npos) << body;
}

TEST(Control, AnEndlessLoopGetsAWayOut) {
  EXPECT_EQ(refusal_of("OpBranch %a %a = OpLabel OpLoopMerge %b %a None OpBranch %a %b = OpLabel OpUnreachable"),
            "none");
}

std::string chain_of_else_ifs(int count) {
  std::string body;
  for (int i = 0; i < count; ++i) {
    body += fmt::format(
        "OpSelectionMerge %m{0} None OpBranchConditional %true %t{0} %f{0}\n"
        "%t{0} = OpLabel OpReturn %f{0} = OpLabel\n",
        i);
  }
  for (int i = count; i-- > 0;) body += fmt::format("OpBranch %m{0} %m{0} = OpLabel\n", i);
  return body + "OpReturn";
}

TEST(Control, NestingIsLimited) {
  EXPECT_EQ(refusal_of(chain_of_else_ifs(900)), "none");
  EXPECT_NE(refusal_of(chain_of_else_ifs(1100)).find("nested deeper than the limit"), std::string::npos);
}

// Neither of these may recurse, or take quadratic time.
TEST(Control, LongChainsAreLoops) {
  constexpr int kCount = 4000;
  std::string blocks;
  std::string labels;
  for (int i = 0; i < kCount; ++i) {
    blocks += fmt::format("OpBranch %b{0} %b{0} = OpLabel\n", i);
    labels += fmt::format(" {0} %b{0}", i);
  }
  EXPECT_EQ(refusal_of(blocks + "OpReturn"), "none");
  EXPECT_EQ(refusal_of("OpSelectionMerge %end None OpSwitch %k %first" + labels + "\n%first = OpLabel\n" + blocks +
                       "OpBranch %end %end = OpLabel OpReturn"),
            "none");
}

}  // namespace
}  // namespace woad::test
