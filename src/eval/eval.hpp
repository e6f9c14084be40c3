// What each operator and builtin does to values. It serves const-expressions and override-expressions alike.
#pragma once

#include <span>
#include <string>

#include "base/limits.hpp"
#include "ir/constants.hpp"
#include "ir/module.hpp"
#include "ir/op.hpp"

namespace woad::eval {

// An instruction whose operands have the types of one of its overloads.
struct Operation {
  ir::Op op;
  ir::TypeId result;
  uint32_t detail = 0;
  std::span<const ir::ConstId> operands;
};

// Adds its results to the module's constants. After a failure, `error()` says why in the author's terms.
class Evaluator {
 public:
  explicit Evaluator(ir::Module& module) : module_(module) {}

  // Takes each op with the trait kConst, and kIndex, kMember, kSwizzle, kConstruct and kConvert.
  // Gives kNone where WGSL makes the expression an error; that includes all that `check_operands` refuses.
  ir::ConstId evaluate(const Operation& operation);

  // As kConvert. An abstract array or builtin result struct converts to one of the same shape.
  ir::ConstId convert(ir::ConstId value, ir::TypeId type);

  // The errors that need only some operands, such as a zero divisor or an index out of bounds. Takes kIndex and each
  // op with the trait kChecksOperands. An operand that is not known is kNone; `first_type` is the first one's type.
  bool check_operands(const Operation& operation, ir::TypeId first_type);

  [[nodiscard]] const std::string& error() const { return error_; }
  // Past `limits::kEvaluatedComponents`, all arithmetic on vectors and matrices fails.
  [[nodiscard]] bool is_exhausted() const { return components_ > limits::kEvaluatedComponents; }

 private:
  struct Conversion {
    ir::ConstId result;
    uint32_t error;  // In `conversion_errors_`, if there is no result.
  };

  ir::Module& module_;
  std::string error_;
  uint64_t components_ = 0;
  IdMap<Conversion> conversions_;  // Of arrays, which may be large, and share their elements to any depth.
  std::vector<std::string> conversion_errors_;
};

}  // namespace woad::eval
