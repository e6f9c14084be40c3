#include "lower/directory.hpp"

#include <algorithm>
#include <charconv>

namespace woad::lower {

void Directory::fill(const ir::Module& module) {
  module_ = &module;
  for (uint32_t i = 0; i < module.entry_points.size(); ++i) {
    entries_.insert(pair_key(Kind::kEntryPoint, module.functions[module.entry_points[i].function].name), i);
  }
  for (uint32_t i = 0; const ir::Override& item : module.overrides) {
    entries_.insert(pair_key(Kind::kOverrideName, item.name), i);
    if (item.id != kNoIndex) entries_.insert(pair_key(Kind::kOverrideId, item.id), i);
    ++i;
  }
  assign_spec_ids();
  assign_external_bindings();
}

void Directory::assign_spec_ids() {
  SmallVector<uint64_t, 16> unnumbered;
  for (uint32_t i = 0; const ir::Override& item : module_->overrides) {
    if (item.id == kNoIndex) unnumbered.push_back(pair_key(item.position, i));
    ++i;
  }
  sort_distinct(unnumbered);
  for (uint32_t next = 0; const uint64_t key : unnumbered) {
    while (entries_.find(pair_key(Kind::kOverrideId, next))) ++next;
    entries_.insert(pair_key(Kind::kSpecId, static_cast<uint32_t>(key)), next++);
  }
}

uint32_t Directory::spec_id(ir::OverrideId id) const {
  return entries_.find(pair_key(Kind::kSpecId, id)).value_or(module_->overrides[id].id);
}

// Each external texture, in the order of the source, takes the next two numbers after all others in its group.
// That holds for the whole module, so that its entry points agree.
void Directory::assign_external_bindings() {
  const auto& globals = module_->globals;
  Vector<ir::GlobalId> textures;
  for (uint32_t i = 0; const ir::Global& global : globals) {
    const ir::TextureKind kind = module_->types[ir::store_type(global.type)].texture.kind;
    if (kind == ir::TextureKind::kExternal) textures.push_back(ir::GlobalId{i});
    ++i;
  }
  if (textures.empty()) return;
  std::ranges::sort(textures, {}, [&](ir::GlobalId id) { return globals[id].position; });
  IdMap<uint64_t> free_numbers;  // By group.
  for (const ir::Global& global : globals) {
    if (!global.is_resource()) continue;
    uint64_t& next = free_numbers[global.binding.group];
    next = std::max(next, uint64_t{global.binding.binding} + 1);
  }
  for (const ir::GlobalId id : textures) {
    uint64_t& next = free_numbers[globals[id].binding.group];
    if (next < UINT32_MAX) entries_.insert(pair_key(Kind::kExternalTexture, id), static_cast<uint32_t>(next));
    next += 2;
  }
}

const ir::EntryPoint* Directory::entry_point(std::string_view name) const {
  const auto index = entries_.find(pair_key(Kind::kEntryPoint, module_->names.find(name)));
  return index ? &module_->entry_points[*index] : nullptr;
}

std::optional<ir::OverrideId> Directory::find_override(std::string_view key) const {
  const std::string_view digits = key.substr(key.starts_with('@') ? 1 : 0);
  uint32_t id = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), id);
  const bool is_id = error == std::errc() && end == digits.data() + digits.size();
  const auto index =
      entries_.find(is_id ? pair_key(Kind::kOverrideId, id) : pair_key(Kind::kOverrideName, module_->names.find(key)));
  return index ? std::optional(ir::OverrideId{*index}) : std::nullopt;
}

std::optional<uint32_t> Directory::external_binding(ir::GlobalId id) const {
  return entries_.find(pair_key(Kind::kExternalTexture, id));
}

}  // namespace woad::lower
