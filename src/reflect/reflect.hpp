#pragma once

#include "base/diagnostics.hpp"
#include "lower/directory.hpp"
#include "woad/reflection.hpp"

namespace woad::reflect {

// The errors are those in the options, and limits. What a missing or wrong override would decide is left absent.
Reflection reflect(const Source& source, const ir::Module& module, const lower::Directory& directory,
                   const PipelineOptions& options, const SpirvOptions& spirv, Diagnostics& diagnostics);

}  // namespace woad::reflect
