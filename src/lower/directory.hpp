// What pipelines look up in a module. It is made once, so that no pipeline has to read all of the module.
#pragma once

#include <optional>
#include <string_view>

#include "ir/module.hpp"

namespace woad::lower {

class Directory {
 public:
  void fill(const ir::Module& module);

  // Null if there is none.
  [[nodiscard]] const ir::EntryPoint* entry_point(std::string_view name) const;
  // By its name, or by its `@id` in decimal.
  [[nodiscard]] std::optional<ir::OverrideId> find_override(std::string_view key) const;
  // Its `@id`; or else, in the order of the source, the next number that no `@id` has.
  [[nodiscard]] uint32_t spec_id(ir::OverrideId id) const;
  // The first of the two binding numbers that an external texture adds. Absent if its group has none left.
  [[nodiscard]] std::optional<uint32_t> external_binding(ir::GlobalId id) const;

 private:
  enum class Kind : uint8_t { kEntryPoint, kOverrideName, kOverrideId, kSpecId, kExternalTexture };
  void assign_spec_ids();
  void assign_external_bindings();

  const ir::Module* module_ = nullptr;
  IdMap<uint32_t> entries_;  // By a kind, and a name or number.
};

}  // namespace woad::lower
