#pragma once

#include "base/diagnostics.hpp"
#include "ir/module.hpp"
#include "lower/pipeline.hpp"

namespace woad::lower {

// What the target can do, and which guards are left to lowering.
struct Target {
  bool robustness = true;
  bool guards_buffers = true;  // With robustness: the end of a runtime-sized array or a texel buffer.
  bool guards_texels = true;   // Likewise.
  bool workgroup_init = true;
  bool point_size = true;
  bool can_demote = false;        // It has an instruction for `discard` that keeps the invocation as a helper.
  bool names = true;              // Of values. Variables and functions keep theirs in any case.
  bool describes_locals = false;  // For a debugger.
};

// Copies what the pipeline reaches from `source` to `out`, in a form whose every instruction the target has.
// The only errors are limits.
void lower(const ir::Module& source, const Pipeline& pipeline, const Target& target, ir::Module& out,
           Diagnostics& diagnostics);

}  // namespace woad::lower
