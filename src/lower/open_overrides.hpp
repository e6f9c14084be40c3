// Overrides that stay open, for the host to set when it creates a pipeline from the output.
#pragma once

#include "ir/reach.hpp"
#include "lower/overrides.hpp"

namespace woad::lower {

struct OpenOverrides {
  OpenOverrides(const ir::Module& source, ir::Module& out, const Pipeline& pipeline)
      : closed(source, pipeline.directory, pipeline.options),
        defaults(source, out, closed, unreported),
        private_uses(source, ir::Space::kPrivate, ir::Space::kPrivate) {
    defaults.supply(pipeline.directory, pipeline.options.overrides);
  }

  // A workgroup variable whose size is open, in terms of the lowered module's override code.
  struct Variable {
    ir::TypeId type;
    ir::TypeId words;  // As `word_array_for` gives it.
  };

  // What the overrides come to if the host sets none.
  Pipeline closed;
  Diagnostics unreported;
  Overrides defaults;

  ir::GlobalUses private_uses;
  IdMap<uint32_t> declared;            // By the source's OverrideId: where it starts in the lowered override code.
  IdMap<ir::ValueId> workgroup_sizes;  // By the source's expression.
  IdMap<Variable> variables;           // By the source's GlobalId.
  IdMap<ir::ValueId> values;           // In the function that is being made, by the source's expression.
};

}  // namespace woad::lower
