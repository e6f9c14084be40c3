// A few generated programs, the same each time. `scripts/fuzz program` searches further.
#include <gtest/gtest.h>

#include "generator/choices.hpp"
#include "generator/oracle.hpp"

namespace woad::test {
namespace {

TEST(Program, RunTimeAgreesWithConstantEvaluation) {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    ASSERT_NO_THROW(check_against_twin(generate_program(random_bytes(seed, kProgramBytes)))) << "seed " << seed;
  }
}

}  // namespace
}  // namespace woad::test
