// Pipeline creation: which entry points are wanted, and the values of the override-expressions that they reach.
#pragma once

#include "base/diagnostics.hpp"
#include "lower/layout.hpp"

namespace woad::lower {

class Overrides;

struct Pipeline {
  Pipeline(const ir::Module& module, const Directory& of_module, const PipelineOptions& wanted)
      : directory(of_module), options(wanted), layout(module, of_module, wanted) {}

  const Directory& directory;
  const PipelineOptions& options;
  Layout layout;
  SmallVector<const ir::EntryPoint*, 4> entry_points;
  uint32_t effects = 0;                // Of all of them.
  bool leaves_open = false;            // The overrides that are given no value.
  IdMap<ir::ConstId> override_values;  // By instruction of `Module::override_code`; kNone if open, or after an error.

  [[nodiscard]] bool is_open(ir::ValueId value) const {
    return ir::kind_of(value) == ir::ValueKind::kOverride && fix(value) == ir::ValueId::kNone;
  }
  // A constant for an override-expression, or kNone if it is open; any other value as it is.
  [[nodiscard]] ir::ValueId fix(ir::ValueId value) const {
    if (ir::kind_of(value) != ir::ValueKind::kOverride) return value;
    return ir::make_value(override_values.find(ir::index_of(value)).value_or(ir::ConstId::kNone));
  }
  // The type, or the pointer to it, with a number in place of an override-expression for its size, unless that is open.
  ir::TypeId fix(ir::Module& out, ir::TypeId type) const;
};

// Picks the entry points, and takes the overrides' values and the layout. Its errors are in the options themselves.
void apply_options(const ir::Module& source, Pipeline& pipeline, Overrides& overrides, Diagnostics& diagnostics);

// Does that, and reports WGSL's pipeline-creation errors. New constants go into `out`, which is layered on `source`.
void create_pipeline(const ir::Module& source, ir::Module& out, Pipeline& pipeline, Diagnostics& diagnostics);
// The same, for a caller that goes on to ask for the values of overrides.
void create_pipeline(const ir::Module& source, ir::Module& out, Pipeline& pipeline, Overrides& overrides,
                     Diagnostics& diagnostics);

}  // namespace woad::lower
