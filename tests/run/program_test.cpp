// A few generated programs, the same each time. WOAD_SEEDS says how many; `scripts/fuzz program` searches further.
#include <gtest/gtest.h>

#include "generator/choices.hpp"
#include "generator/oracle.hpp"

namespace woad::test {
namespace {

TEST(Program, RunTimeAgreesWithConstantEvaluation) {
  const char* const asked = std::getenv("WOAD_SEEDS");
  for (uint32_t seed = 0; seed < (asked != nullptr ? std::stoul(asked) : 40); ++seed) {
    ASSERT_NO_THROW(check_against_twin(generate_program(random_bytes(seed, kProgramBytes)))) << "seed " << seed;
  }
}

}  // namespace
}  // namespace woad::test
