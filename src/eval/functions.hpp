// The operators and builtin functions on numbers, by the shape of their work.
#pragma once

#include <optional>
#include <span>

#include "eval/arithmetic.hpp"

namespace woad::eval {

// One component of an op that treats each component alike. `type` is the result's.
Number evaluate_component(Arithmetic& math, ir::Op op, ir::Scalar type, std::span<const Number> operands);

// Absent unless the op combines the components of vectors or matrices.
std::optional<Numbers> evaluate_linear(Arithmetic& math, ir::Op op, ir::TypeId type, std::span<const Numbers> operands);

// Absent unless the op packs, unpacks or reinterprets bits.
std::optional<Numbers> evaluate_packing(Arithmetic& math, ir::Op op, ir::TypeId type,
                                        std::span<const Numbers> operands);

}  // namespace woad::eval
