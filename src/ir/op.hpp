// What an instruction does.
#pragma once

#include <cstdint>

namespace woad::ir {

enum class Op : uint16_t {
#define WOAD_OP(op, name) k##op,
#include "ir/ops.def"
#undef WOAD_OP
#define WOAD_BUILTIN(op, ...) k##op,
#include "ir/builtins.def"
#undef WOAD_BUILTIN
  kCount
};

constexpr bool is_control(Op op) { return op <= Op::kKill; }
constexpr bool is_operator(Op op) { return op >= Op::kNegate && op <= Op::kLogicalOr; }
constexpr bool is_builtin_function(Op op) { return op > Op::kLogicalOr; }

// The component of its operand that a kSwizzle with this detail puts at `index`.
constexpr uint32_t swizzle_component(uint32_t detail, uint32_t index) { return detail >> (2 * index) & 3; }

}  // namespace woad::ir
