// How freely an instruction may be moved or left out.
#pragma once

#include "ir/builtins.hpp"

namespace woad::optimize {

enum class Purity : uint8_t {
  kComputed,    // The evaluator has its result, given constants.
  kRepeatable,  // The same operands give the same result.
  kDroppable,   // Its result depends on memory or on other invocations, but it changes nothing.
  kEffect,
};

// Not for control flow.
inline Purity purity_of(ir::Op op) {
  using ir::Op;
  const ir::OpInfo& info = ir::info(op);
  if (ir::is_structural(op) || info.has(ir::kConst)) return Purity::kComputed;
  if (op == Op::kAccess || op == Op::kArrayLength) return Purity::kRepeatable;
  if (op == Op::kCall || op == Op::kStore || op == Op::kDiscard || info.has(ir::kWrites | ir::kAtomic | ir::kBarrier)) {
    return Purity::kEffect;
  }
  // Only a storage texture can change, and it cannot be sampled.
  const bool is_repeatable = info.has(ir::kTexture) && !info.has(ir::kDerivative) && op != Op::kTextureLoad;
  return is_repeatable ? Purity::kRepeatable : Purity::kDroppable;
}

}  // namespace woad::optimize
