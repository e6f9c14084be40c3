// WGSL "override Declarations" and "override Expressions".
#pragma once

#include <span>

#include "eval/eval.hpp"
#include "lower/pipeline.hpp"

namespace woad::lower {

// WGSL "statically accessed": calls `visit` for each new instruction of an override-expression, through initializers.
// `root` may be any kind of value.
template <typename Visit>
void visit_expressions(const ir::Module& module, ir::ValueId root, IdMap<bool>& is_visited, Visit visit) {
  SmallVector<ir::ValueId, 16> stack;
  for (stack.push_back(root); !stack.empty();) {
    const ir::ValueId value = stack.back();
    stack.pop_back();
    if (ir::kind_of(value) != ir::ValueKind::kOverride || std::exchange(is_visited[raw(value)], true)) continue;
    const ir::Inst& inst = module.override_code[value];
    stack.append(module.override_code.operands(inst));
    if (inst.op == ir::Op::kOverride) stack.push_back(module.overrides[ir::OverrideId{inst.detail}].initializer);
    visit(inst);
  }
}

// Evaluates override-expressions on demand, each once, and reports their errors.
class Overrides {
 public:
  Overrides(const ir::Module& source, ir::Module& out, Pipeline& pipeline, Diagnostics& diagnostics);

  // Takes the values that the host gives.
  void supply(const Directory& directory, std::span<const Override> given);
  // The value of a constant or an override-expression; kNone for any other, for an open one, and after an error.
  ir::ConstId evaluate(ir::ValueId value);

 private:
  ir::ConstId convert(const ir::Override& target, double value);
  [[nodiscard]] ir::ConstId known(ir::ValueId value) const;
  [[nodiscard]] bool is_pending(ir::ValueId value) const;
  std::span<const ir::ValueId> needed_operands(const ir::Inst& inst);
  void require_values(ir::ValueId root);
  ir::ConstId compute(const ir::Inst& inst);

  const ir::Module& source_;
  ir::Module& out_;
  IdMap<ir::ConstId>& values_;
  bool leaves_open_;
  Diagnostics& diagnostics_;
  eval::Evaluator evaluator_;
  IdMap<bool> is_accessed_;
  IdMap<ir::ValueId> given_;  // By OverrideId.
  SmallVector<ir::ValueId, 16> stack_;
  SmallVector<ir::ConstId, 8> operands_;
};

}  // namespace woad::lower
