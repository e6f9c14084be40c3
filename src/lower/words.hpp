#pragma once

#include "lower/target.hpp"

namespace woad::lower {

// The element of the array that stands in for a variable's type; kVoid if the variable can keep its own.
// `effects` are those of all the pipeline's entry points.
ir::TypeId word_for(const ir::Types& types, ir::TypeId pointer, uint32_t effects, const Target& target = {});

}  // namespace woad::lower
