// Copies a function into `work.code`, without the variables and branches that only stand for an expression.
#pragma once

#include "wgsl/conduct.hpp"
#include "wgsl/folder.hpp"

namespace woad::wgsl {

class Tidy {
 public:
  Tidy(const ir::Module& module, ir::Module& work, Folder& folder, const Conducts& conducts)
      : module_(module), work_(work), folder_(folder), conducts_(conducts) {}

  void copy(const ir::Function& function);

 private:
  // Of an instruction of the source. All but `copy` are about a variable, or about a `let`, which is needless if it is
  // only stored to a phi of the same name.
  struct Usage {
    ir::ValueId copy = ir::ValueId::kNone;
    uint32_t stores = 0;  // Of the whole.
    uint32_t reads = 0;
    uint32_t block = 0;         // Of its first store.
    bool needs_memory = false;  // Its one store, if it has only one, cannot be a `let`.
  };
  struct Branch {
    uint32_t start;
    uint32_t middle = 0;
  };

  Usage& usage(ir::ValueId value) { return usages_[ir::index_of(value) - first_]; }
  [[nodiscard]] bool is_temporary(ir::ValueId variable) const;
  void survey();
  void survey_operands(const ir::Inst& inst, uint32_t block);
  void store(ir::ValueId variable, ir::ValueId value);
  ir::ValueId copy_instruction(uint32_t at);
  [[nodiscard]] bool needs_its_branch(const ir::Inst& inst) const;
  std::optional<uint32_t> cost_as_operand(uint32_t first, uint32_t store, Vector<uint32_t>& guarded) const;
  ir::ValueId choice(ir::ValueId condition, ir::ValueId if_true, ir::ValueId if_false, bool can_run_both);
  bool dissolve(Branch branch, uint32_t end);

  const ir::Module& module_;
  ir::Module& work_;
  Folder& folder_;
  const Conducts& conducts_;
  std::span<const ir::Inst> body_;
  uint32_t first_ = 0;
  SmallVector<Usage, 128> usages_;
  SmallVector<bool, 32> is_open_;  // By block.
  SmallVector<Branch, 16> branches_;
  SmallVector<ir::ValueId, 16> operands_;
};

}  // namespace woad::wgsl
