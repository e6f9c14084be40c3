#pragma once

#include "base/diagnostics.hpp"
#include "ir/module.hpp"
#include "resolve/resolve.hpp"
#include "syntax/tree.hpp"

namespace woad::check {

// Applies the rules of WGSL to a tree without errors, and adds its IR to `module`, which holds the tree's names.
// After an error the IR is not to be used.
void check(const Source& source, const syntax::Tree& tree, const resolve::Resolution& resolution, ir::Module& module,
           Diagnostics& diagnostics);

}  // namespace woad::check
