// WGSL "Root Identifier": the variable or parameter that each pointer in a function comes from.
#pragma once

#include "ir/module.hpp"

namespace woad::analysis {

struct Root {
  ir::ValueId variable = ir::ValueId::kNone;  // A global, a kVar or a kParameter; kNone after an error.
  bool is_whole = true;                       // WGSL "full pointer".
};

class Roots {
 public:
  void find(const ir::Module& module, const ir::Function& function) {
    first_ = function.body.first;
    roots_.assign(function.body.count, {});
    for (uint32_t i = 0; i < function.body.count; ++i) {
      const ir::Inst& inst = module.code.insts[first_ + i];
      if (!ir::is_pointer(inst.type)) continue;
      if (inst.op == ir::Op::kVar || inst.op == ir::Op::kParameter) {
        roots_[i].variable = ir::make_value(ir::ValueKind::kInst, first_ + i);
      } else {
        roots_[i] = (*this)[module.code.operands(inst)[0]];
        roots_[i].is_whole &= inst.op == ir::Op::kLet;
      }
    }
  }

  // Takes any operand, and gives no variable for one that is not a pointer.
  Root operator[](ir::ValueId pointer) const {
    if (ir::kind_of(pointer) == ir::ValueKind::kInst) return roots_[ir::index_of(pointer) - first_];
    return {ir::kind_of(pointer) == ir::ValueKind::kGlobal ? pointer : ir::ValueId::kNone};
  }

 private:
  uint32_t first_ = 0;
  std::vector<Root> roots_;
};

}  // namespace woad::analysis
