// The rules of WGSL that follow values and pointers through the whole program. They read checked IR, which may come
// from a module with errors: an operand that was wrong is kNone, and counts as a constant.
#pragma once

#include <functional>

#include "base/diagnostics.hpp"
#include "ir/module.hpp"

namespace woad::analysis {

struct Context {
  const ir::Module& module;
  Diagnostics& diagnostics;
  // The expression or statement that an instruction was made from, or one of its arguments if that is not kNoIndex.
  std::function<Span(const ir::Inst&, uint32_t argument)> locate;

  [[nodiscard]] Span span(const ir::Inst& inst, uint32_t argument = kNoIndex) const { return locate(inst, argument); }
  [[nodiscard]] std::string_view name(ir::FunctionId id) const { return module.names[module.functions[id].name]; }
  // Of a variable or parameter.
  [[nodiscard]] std::string_view name(ir::ValueId root) const {
    const bool is_global = ir::kind_of(root) == ir::ValueKind::kGlobal;
    return module.names[is_global ? module.globals[ir::as_global(root)].name : NameId{module.code[root].detail}];
  }
};

// WGSL "Alias Analysis".
void check_aliasing(const Context& context);

// What a diagnostic filter makes of a failure; absent for `off`.
using Filtered = std::optional<Level>;

struct UniformityOptions {
  bool has_subgroup_scope;         // `subgroup_uniformity`.
  const IdMap<Filtered>& filters;  // By the position of a call. Failures of the other calls are errors.
};

// WGSL "Uniformity".
void check_uniformity(const Context& context, const UniformityOptions& options);

}  // namespace woad::analysis
