// Which extensions a module may use.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.hpp"
#include "ir/enums.hpp"

namespace woad::check {

// What WGSL does not have yet. Its names are unknown to a module that does not ask for it with `enable` or `requires`.
enum class Extra : uint8_t { kNone, kSubgroupMatrix, kWideAtomics, kTexelBuffers, kBindingArrays, kPrint };

// The sets have a bit for each ir::Extension, and for each ir::Feature, that a module's directives name.
bool is_asked_for(Extra extra, uint32_t extensions, uint32_t features);

struct Allowed {
  uint32_t extensions = UINT32_MAX;  // A bit for each ir::Extension.
  uint32_t features = UINT32_MAX;    // A bit for each ir::Feature.

  [[nodiscard]] bool has(ir::Extension extension) const { return (extensions >> raw(extension) & 1) != 0; }
  [[nodiscard]] bool has(ir::Feature feature) const { return (features >> raw(feature) & 1) != 0; }
};

// An absent list allows all. A name that woad does not know gets a warning, since a newer device may have it.
using NameList = std::optional<std::vector<std::string>>;
Allowed allow(const NameList& extensions, const NameList& features, Diagnostics& diagnostics);

}  // namespace woad::check
