// Pipeline creation: which entry points are wanted, and the values of the override-expressions that they reach.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/diagnostics.hpp"
#include "lower/directory.hpp"

namespace woad::lower {

struct OverrideValue {
  std::string_view key;  // A name, or an `@id` in decimal.
  double value;
};

struct PipelineRequest {
  std::optional<std::string_view> entry_point;  // Absent: all of them.
  std::vector<OverrideValue> overrides;
};

struct Pipeline {
  explicit Pipeline(const Directory& of_module) : directory(of_module) {}

  const Directory& directory;
  SmallVector<const ir::EntryPoint*, 4> entry_points;
  IdMap<ir::ConstId> override_values;  // By instruction of `Module::override_code`; kNone after an error.

  // A constant for an override-expression; any other value as it is.
  [[nodiscard]] ir::ValueId fix(ir::ValueId value) const {
    if (ir::kind_of(value) != ir::ValueKind::kOverride) return value;
    return ir::make_value(override_values.find(ir::index_of(value)).value_or(ir::ConstId::kNone));
  }
  // The type, or the pointer to it, with a number in place of an override-expression for its size.
  ir::TypeId fix(ir::Module& out, ir::TypeId type) const;
};

// Reports WGSL's pipeline-creation errors. New constants go into `out`, which is layered on `source`.
void create_pipeline(const ir::Module& source, const PipelineRequest& request, ir::Module& out, Pipeline& pipeline,
                     Diagnostics& diagnostics);

}  // namespace woad::lower
