// The order of functions, and what each does to memory.
#pragma once

#include "ir/purity.hpp"

namespace woad::text {

// A set of ir::Space, for module-scope variables.
using Spaces = uint16_t;

// What an instruction, or a function with its callees, does besides giving a value.
struct Conduct {
  Spaces reads = 0;  // Of memory that can change.
  Spaces writes = 0;
  bool has_effects = false;    // Any write, or something else whose order matters.
  bool is_collective = false;  // It depends on which other invocations run it.
};

// The variable or parameter that a pointer is in.
inline ir::ValueId root_of(const ir::Code& code, ir::ValueId pointer) {
  return code.is(pointer, ir::Op::kAccess) ? code.operand(pointer, 0) : pointer;
}

// It neither touches memory nor has an effect, as most do not.
inline bool is_inert(ir::Op op) {
  using ir::Op;
  if (ir::is_control(op)) return op != Op::kKill;
  return op == Op::kVar || op == Op::kCopy || op == Op::kParameter || op == Op::kNothing ||
         ir::purity_of(op) <= ir::Purity::kRepeatable;
}

class Calls {
 public:
  explicit Calls(const ir::Module& module);

  // Callees first, and else as the entry points reach them. A function whose calls were all dead is left out.
  [[nodiscard]] std::span<const ir::FunctionId> order() const { return order_; }
  // It leaves out what is done to the function's own variables, and through pointer arguments.
  [[nodiscard]] Conduct conduct(const ir::Inst& inst) const;
  [[nodiscard]] bool writes_through(ir::FunctionId id, uint32_t parameter) const {
    return is_written_[facts_[id].first_parameter + parameter];
  }

 private:
  struct Facts {
    Conduct conduct;
    uint32_t first_parameter = kNoIndex;  // Until it is summarised.
  };
  void summarize(ir::FunctionId id);

  const ir::Module& module_;
  IdVector<ir::FunctionId, Facts, 16> facts_;
  SmallVector<bool, 64> is_written_;
  SmallVector<ir::FunctionId, 16> order_;
};

}  // namespace woad::text
