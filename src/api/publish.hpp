#pragma once

#include "base/diagnostics.hpp"
#include "woad/diagnostic.hpp"

namespace woad {

// The findings in their public form, which needs the source no more, and in the order of the source.
std::vector<Diagnostic> publish(const Source& source, const Diagnostics& diagnostics);

}  // namespace woad
