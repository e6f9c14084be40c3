// The same programs each time, unless WOAD_FIRST_SEED and WOAD_SEEDS ask for others. `scripts/fuzz guards` searches
// too.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "generator/choices.hpp"
#include "guards/check.hpp"

namespace woad::test::guards {
namespace {

uint32_t setting(const char* name, uint32_t fallback) {
  const char* text = std::getenv(name);
  return text == nullptr ? fallback : std::stoul(text);
}

std::string describe(const Tally::Guards& guards) {
  return fmt::format("{} of {}", guards.reached - guards.fired, guards.reached);
}

TEST(Guards, NoneThatCanFireIsLeftOut) {
  const uint32_t first = setting("WOAD_FIRST_SEED", 0);
  const uint32_t count = setting("WOAD_SEEDS", 250);
  Tally tally;
  for (uint32_t seed = first; seed - first < count; ++seed) {
    const std::vector<uint8_t> bytes = random_bytes(seed, kProgramBytes);
    if (find_fault(generate_program(bytes), tally)) FAIL() << "seed " << seed << "\n" << shrink_and_describe(bytes);
  }
  fmt::print("{} of {} runs unfinished. Guards that never fired: {} indices, {} divisors and shifts, {} loops.\n",
             tally.unfinished, tally.runs, describe(tally.indices), describe(tally.operators), describe(tally.loops));
  if (count >= 100) {
    EXPECT_LT(tally.unfinished, tally.runs / 4);
  }
}

// Of so many programs, compiled without robustness.
uint32_t count_faults(std::string_view fault, uint32_t programs, size_t bytes) {
  uint32_t count = 0;
  for (uint32_t seed = 0; seed < programs; ++seed) {
    Program program = generate_program(random_bytes(seed, bytes));
    program.pipeline.robustness = false;
    Tally tally;
    if (find_fault(program, tally).value_or("").find(fault) != std::string::npos) ++count;
  }
  return count;
}

TEST(Guards, MissingClampsAreNoticed) { EXPECT_GE(count_faults("out of the bounds", 50, kProgramBytes), 40U); }

// The programs are short, since an index would otherwise trap first.
TEST(Guards, MissingLoopCountersAreNoticed) { EXPECT_GE(count_faults("never ends", 300, 110), 4U); }

}  // namespace
}  // namespace woad::test::guards
