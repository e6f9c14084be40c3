// What instructions and functions do besides giving a value.
#pragma once

#include "ir/module.hpp"

namespace woad::wgsl {

// A set of regions of memory. Variables may share a region, which at worst costs a needless `let`.
using Regions = uint32_t;
inline constexpr uint32_t kRegionCount = 32;

struct Conduct {
  Regions reads = 0;  // Of memory that can change.
  Regions writes = 0;
  bool is_collective = false;  // It depends on which other invocations run it.
  bool may_loop = false;

  // It must run exactly when the IR says so, and not under another condition.
  [[nodiscard]] bool is_ordered() const { return writes != 0 || is_collective; }
  // Two runs with no write between them give the same value, whatever other invocations do.
  [[nodiscard]] bool is_repeatable() const;
  Conduct& operator|=(const Conduct& other) {
    reads |= other.reads;
    writes |= other.writes;
    is_collective |= other.is_collective;
    may_loop |= other.may_loop;
    return *this;
  }
};

// Marks, in the place of an instruction's position, which the printer has no use for.
inline constexpr uint32_t kIsOverrideExpression = 1;
inline constexpr uint32_t kIsGuarded = 2;  // It is safe only on the right of its `&&` or `||`, so it must stay inline.

constexpr bool is_variable(ir::Op op) { return op == ir::Op::kVar || op == ir::Op::kPhi; }

// It only computes a value, as most do.
constexpr bool is_inert(ir::Op op) { return op >= ir::Op::kIndex && op < ir::Op::kDpdx; }

// The variable or parameter that a pointer is in.
inline ir::ValueId root_of(const ir::Code& code, ir::ValueId pointer) {
  while (code.is(pointer, ir::Op::kIndex) || code.is(pointer, ir::Op::kMember)) pointer = code.operand(pointer, 0);
  return pointer;
}

// For the function that is in `work.code`.
class Conducts {
 public:
  Conducts(const ir::Module& work, uint32_t function_count);

  [[nodiscard]] Conduct of(const ir::Inst& inst) const;
  // Before its callers are asked about.
  void summarize(ir::FunctionId id, Conduct all);

 private:
  [[nodiscard]] Regions regions_of(ir::ValueId pointer) const;
  [[nodiscard]] Conduct of_builtin(const ir::Inst& inst) const;

  const ir::Module& work_;
  IdVector<ir::FunctionId, Conduct, 16> functions_;
};

}  // namespace woad::wgsl
