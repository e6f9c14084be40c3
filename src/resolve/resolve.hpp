// WGSL "Declaration and Scope": which declaration each name means, and an order in which to check them.
#pragma once

#include "base/diagnostics.hpp"
#include "syntax/tree.hpp"

namespace woad::resolve {

struct Visibility {
  syntax::ExprId end = syntax::ExprId::kNone;  // In a function, the id after the last expression that can name it.
  bool is_ambiguous = false;                   // Another at module scope has its name, so its uses are not checked.
};

struct Resolution {
  IdVector<syntax::DeclId, Visibility, 64> visibility;
  // For each kName expression its declaration; kNone where the name is predeclared or unknown.
  IdVector<syntax::ExprId, syntax::DeclId, 256> targets;
  // The module-scope declarations, each after all that it names, and otherwise in source order.
  SmallVector<syntax::DeclId, 64> order;
};

// Reports redeclarations, cycles, and a `continue` that skips a declaration which `continuing` uses.
// In a cycle, one declaration comes before another that it names.
Resolution resolve(const syntax::Tree& tree, const Names& names, Diagnostics& diagnostics);

}  // namespace woad::resolve
