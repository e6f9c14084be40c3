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

// These rely on the order in ops.def and builtins.def.
constexpr bool is_control(Op op) { return op <= Op::kKill; }
constexpr bool is_selection_marker(Op op) { return op <= Op::kEndSwitch; }
constexpr bool is_jump(Op op) { return op >= Op::kBreak && op <= Op::kKill; }
constexpr bool is_ordering(Op op) { return op >= Op::kLess && op <= Op::kGreaterEqual; }
constexpr bool is_comparison(Op op) { return op >= Op::kEqual && op <= Op::kGreaterEqual; }
constexpr bool has_condition(Op op) {
  return op == Op::kIf || op == Op::kSwitch || op == Op::kWhile || op == Op::kBreakIf;
}
// It only takes apart, puts together or converts values.
constexpr bool is_structural(Op op) { return op >= Op::kIndex && op <= Op::kConvert; }
constexpr bool is_operator(Op op) { return op >= Op::kNegate && op <= Op::kLogicalOr; }
constexpr bool is_builtin_function(Op op) { return op > Op::kLogicalOr; }
constexpr bool is_wide_atomic(Op op) { return op == Op::kAtomicStoreMax || op == Op::kAtomicStoreMin; }
constexpr bool transfers_matrix(Op op) { return op == Op::kSubgroupMatrixLoad || op == Op::kSubgroupMatrixStore; }

constexpr bool opens_construct(Op op) { return op == Op::kIf || op == Op::kSwitch || op == Op::kLoop; }
constexpr bool divides_construct(Op op) { return op == Op::kElse || op == Op::kCase || op == Op::kContinuing; }
constexpr bool closes_construct(Op op) { return op == Op::kEndIf || op == Op::kEndSwitch || op == Op::kEndLoop; }

// The detail of a signed `+`, `-` or `*`, after lowering for text, whose result is known to fit.
inline constexpr uint32_t kCannotWrap = 1;

// The component of its operand that a kSwizzle with this detail puts at `index`.
constexpr uint32_t swizzle_component(uint32_t detail, uint32_t index) { return detail >> (2 * index) & 3; }

}  // namespace woad::ir
