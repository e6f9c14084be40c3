// A translation as C's structs. Their strings are those of the C++ one.
#include "c/translation.hpp"

#include "c/mirror.hpp"
#include "woad/translation.h"

namespace woad::c {
namespace {

woad_target_resource convert_resource(const TargetResource& item, Arena& arena) {
  return {item.role.c_str(),
          item.name.c_str(),
          keep_slot(item.source, arena),
          item.sampler.c_str(),
          keep_slot(item.sampler_source, arena),
          item.target_name.c_str(),
          item.kind.c_str(),
          convert_slot(item.slot),
          item.array_size,
          item.size};
}

woad_internal_value convert_value(const InternalValue& item) {
  return {item.kind.c_str(), item.resource.c_str(), item.offset};
}

woad_target_entry_point convert_entry_point(const TargetEntryPoint& item, Arena& arena) {
  const auto [x, y, z] = item.workgroup_size;
  return {item.name.c_str(),
          item.target_name.c_str(),
          convert_stage(item.stage),
          {x, y, z},
          arena.pointers(item.resources, [&](const TargetResource& each) { return convert_resource(each, arena); }),
          item.resources.size(),
          arena.pointers(item.internal_values, convert_value),
          item.internal_values.size(),
          convert_strings(item.requirements, arena)};
}

}  // namespace

void take_translation(Result<Translation> from, woad_result& result) {
  std::optional<Translation> translation = take(std::move(from), result);
  if (!translation) return;
  result.text = std::move(translation->code);
  const auto& kept = result.target_entry_points = std::move(translation->entry_points);
  const auto convert = [&](const TargetEntryPoint& item) { return convert_entry_point(item, result.arena); };
  result.c_translation = result.arena.keep(woad_translation{result.arena.pointers(kept, convert), kept.size()});
}

}  // namespace woad::c
