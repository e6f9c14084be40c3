// How freely an instruction may be moved or left out.
#pragma once

#include "ir/builtins.hpp"
#include "ir/module.hpp"

namespace woad::ir {

enum class Purity : uint8_t {
  kComputed,    // The evaluator has its result, given constants.
  kRepeatable,  // The same operands give the same result.
  kDroppable,   // Its result depends on memory or on other invocations, but it changes nothing.
  kEffect,
};

// For lowered IR, and not for its control flow.
inline Purity purity_of(Op op) {
  const OpInfo& row = info(op);
  if (is_structural(op) || row.has(kConst)) return Purity::kComputed;
  if (op == Op::kAccess || op == Op::kArrayLength || op == Op::kOpen) return Purity::kRepeatable;
  if (row.has(kWrites)) return Purity::kEffect;
  // Only a storage texture can change, and it cannot be sampled.
  if (row.has(kTexture) && !row.has(kDerivative) && op != Op::kTextureLoad) return Purity::kRepeatable;
  const bool only_gives =
      op == Op::kLoad || op == Op::kPhi || op == Op::kVar || op == Op::kLet || op == Op::kCopy || op == Op::kNothing;
  return only_gives || row.has(kTexture | kDerivative | kSubgroup | kSubgroupMatrix) ? Purity::kDroppable
                                                                                     : Purity::kEffect;
}

inline bool depends_only_on_operands(const Module& module, const Inst& inst) {
  if (inst.op != Op::kLoad) return purity_of(inst.op) <= Purity::kRepeatable;
  return access_of(module.type_of(module.code.operands(inst)[0])) == Access::kRead;
}

}  // namespace woad::ir
