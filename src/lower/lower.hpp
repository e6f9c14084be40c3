#pragma once

#include "base/diagnostics.hpp"
#include "ir/module.hpp"
#include "lower/pipeline.hpp"
#include "lower/target.hpp"

namespace woad::lower {

// Copies what the pipeline reaches from `source` to `out`, in a form whose every instruction the target has.
// The only errors are limits.
void lower(const ir::Module& source, const Pipeline& pipeline, const Target& target, ir::Module& out,
           Diagnostics& diagnostics);

}  // namespace woad::lower
