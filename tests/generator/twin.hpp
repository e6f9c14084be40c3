// A program's twin computes the same values with nothing but `const` declarations, and so in the constant evaluator.
#pragma once

#include "generator/core.hpp"

namespace woad::test {

// Declarations that carry out the actions, and then declare `out` as the value of `result`.
std::string write_twin(const Actions& actions, const Expression& result);

}  // namespace woad::test
