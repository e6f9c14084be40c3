// WGSL "Declaration and Scope": which declaration each name means, and an order in which to check them.
#pragma once

#include <vector>

#include "base/diagnostics.hpp"
#include "syntax/tree.hpp"

namespace woad::resolve {

struct Resolution {
  // For each kName expression its declaration; kNone where the name is predeclared or unknown.
  IdVector<syntax::ExprId, syntax::DeclId> targets;
  // The module-scope declarations, each after all that it names, and otherwise in source order.
  std::vector<syntax::DeclId> order;
};

// Reports redeclarations, cycles, and a `continue` that skips a declaration which `continuing` uses.
// `tree` has no syntax errors. After an error `order` is not to be used.
Resolution resolve(const syntax::Tree& tree, const Names& names, Diagnostics& diagnostics);

}  // namespace woad::resolve
