#pragma once

#include "base/diagnostics.hpp"
#include "check/features.hpp"
#include "check/records.hpp"
#include "ir/module.hpp"
#include "resolve/resolve.hpp"
#include "syntax/tree.hpp"

namespace woad::check {

// Applies the rules of WGSL to a tree, and adds its IR to `module`, which holds the tree's names.
// After an error the IR is not to be used. Asking for `records` changes neither it nor the diagnostics.
void check(const Source& source, const syntax::Tree& tree, const resolve::Resolution& resolution, Allowed allowed,
           ir::Module& module, Diagnostics& diagnostics, Records* records = nullptr);

}  // namespace woad::check
