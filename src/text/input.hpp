#pragma once

#include "base/diagnostics.hpp"
#include "ir/module.hpp"
#include "woad/options.hpp"

namespace woad::text {

// What a text target is given.
struct Input {
  const Source& source;
  const ir::Module& checked;
  const ir::Module& module;  // Lowered for text.
  const PipelineOptions& pipeline;
  Diagnostics& diagnostics;
};

}  // namespace woad::text
