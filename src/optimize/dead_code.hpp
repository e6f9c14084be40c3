// Turns each instruction that nothing needs into kNothing, when its function is complete.
#pragma once

#include "optimize/builder.hpp"

namespace woad::optimize {

class DeadCode {
 public:
  explicit DeadCode(Builder& builder) : b_(builder), code_(builder.out.code) {}
  void remove();

 private:
  [[nodiscard]] bool is_needed_anyway(const ir::Inst& inst) const;
  [[gnu::always_inline]] inline void keep(uint32_t index);
  void keep_inputs(uint32_t index);
  void mark();
  void sweep();

  Builder& b_;
  ir::Code& code_;
  uint32_t cursor_ = 0;
  SmallVector<uint32_t, 32> passed_;  // Found to be live after the cursor had gone by, through a loop's phi.
};

}  // namespace woad::optimize
