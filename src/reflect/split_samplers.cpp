#include "reflect/split_samplers.hpp"

#include "base/hash.hpp"
#include "woad/reflection.hpp"

namespace woad::reflect {

void mark_split_samplers(std::span<const SplitSampler> splits, Reflection& reflection) {
  if (splits.empty()) return;
  IdMap<uint32_t> origins;
  for (const SplitSampler& split : splits) {
    origins[pair_key(split.group, split.texture_binding)] = split.texture_binding;
    origins[pair_key(split.group, split.sampler_binding)] = split.texture_binding;
  }
  const auto mark = [&](std::vector<Binding>& bindings) {
    for (Binding& item : bindings) {
      // Another entry point may have a buffer in the same slot.
      if (item.kind < BindingKind::kSampler || item.kind > BindingKind::kTexture) continue;
      if (const auto origin = origins.find(pair_key(item.slot.group, item.slot.binding))) {
        item.split_from = Slot{item.slot.group, *origin};
      }
    }
  };
  mark(reflection.bindings);
  for (EntryPoint& entry : reflection.entry_points) mark(entry.bindings);
}

}  // namespace woad::reflect
