// Adds operations to `work.code` in their plainest form, and so that none becomes an error before the shader runs.
#pragma once

#include "eval/eval.hpp"
#include "wgsl/conduct.hpp"

namespace woad::wgsl {

class Folder {
 public:
  explicit Folder(ir::Module& work);

  // Empties the code.
  void begin_function(uint32_t size);
  // As it is.
  ir::ValueId add(ir::Op op, ir::TypeId type, std::span<const ir::ValueId> operands, uint32_t detail = 0) {
    ir::ValueId* next = work_.code.add_blank(op, type, operands.size(), detail, 0);
    for (const ir::ValueId operand : operands) *next++ = operand;
    return ir::make_value(ir::ValueKind::kInst, size32(work_.code.insts) - 1);
  }
  // Takes any instruction but a statement. It may change `operands`.
  ir::ValueId fold(ir::Op op, ir::TypeId type, std::span<ir::ValueId> operands, uint32_t detail = 0);
  // No const-expression can give a constant that is not.
  [[nodiscard]] bool is_finite(ir::ConstId id) const { return raw(id) >= is_finite_.size() || is_finite_[raw(id)]; }

 private:
  // These give kNone if there is no plainer form.
  ir::ValueId simplify(ir::Op op, ir::TypeId type, std::span<ir::ValueId> operands, uint32_t detail);
  ir::ValueId recast(ir::TypeId type, ir::ValueId value);
  ir::ValueId swizzle(ir::TypeId type, ir::ValueId vector, uint32_t components);
  ir::ValueId vector(ir::TypeId type, std::span<const ir::ValueId> parts);
  [[nodiscard]] ir::ValueId repeated_scalar(ir::ValueId vector) const;
  [[nodiscard]] bool is_number(ir::ValueId value, int number) const;

  ir::ValueId add_guarded(ir::Op op, ir::TypeId type, std::span<ir::ValueId> operands, uint32_t detail = 0);
  [[nodiscard]] bool is_early(ir::ValueId value) const;
  [[nodiscard]] bool may_fail(ir::Op op, ir::TypeId type, std::span<const ir::ValueId> operands) const;
  void guard_operand_rules(ir::Op op, ir::TypeId type, std::span<ir::ValueId> operands);
  void delay(std::span<ir::ValueId> operands, std::string_view name);

  ir::Module& work_;
  eval::Evaluator evaluator_;
  SmallVector<bool, 64> is_finite_;
  SmallVector<ir::ConstId, 8> constants_;
};

}  // namespace woad::wgsl
