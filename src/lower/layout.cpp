#include "lower/layout.hpp"

#include <algorithm>

#include "ir/reach.hpp"

namespace woad::lower {
namespace {

uint64_t key_of(const auto& slot) { return pair_key(slot.group, slot.binding); }
ir::Binding as_binding(Slot slot) { return {slot.group, slot.binding}; }

template <typename Move>
void index_by_slot(const std::vector<Move>& moves, IdMap<const Move*>& index, Diagnostics& diagnostics) {
  for (const Move& move : moves) {
    const Move* const earlier = std::exchange(index[key_of(move.from)], &move);
    if (earlier == nullptr || *earlier == move) continue;
    diagnostics.error({}, Code::kBadOption, "the options give two places to `@group({}) @binding({})`", move.from.group,
                      move.from.binding);
  }
}

// kNone if there is none.
ir::GlobalId immediate_among(const ir::Module& module, std::span<const ir::GlobalId> globals) {
  const auto found =
      std::ranges::find(globals, ir::Space::kImmediate, [&](ir::GlobalId id) { return module.globals[id].space(); });
  return found == globals.end() ? ir::GlobalId::kNone : *found;
}

bool writes_depth(const ir::Module& module, const ir::EntryPoint& entry) {
  const ir::TypeId result = module.functions[entry.function].result;
  if (module.types[result].kind != ir::TypeKind::kStruct) return entry.result.builtin == ir::BuiltinValue::kFragDepth;
  return std::ranges::any_of(module.types.members(result), [](const ir::Member& member) {
    return member.io.builtin == ir::BuiltinValue::kFragDepth;
  });
}

}  // namespace

Layout::Layout(const ir::Module& module, const Directory& directory, const PipelineOptions& options)
    : module_(module), directory_(directory), options_(options) {}

SmallVector<ir::Binding, 3> Layout::targets(ir::GlobalId id, Diagnostics& diagnostics) const {
  const ir::Global& global = module_.globals[id];
  const auto remap = remaps_.find(key_of(global.binding));
  SmallVector<ir::Binding, 3> found;
  found.push_back(remap ? as_binding((*remap)->to) : global.binding);
  const bool is_external = module_.types[ir::store_type(global.type)].texture.kind == ir::TextureKind::kExternal;
  if (!is_external || !splits_external) return found;
  if (const auto given = external_textures_.find(key_of(global.binding))) {
    found.append(std::array{as_binding((*given)->plane1), as_binding((*given)->parameters)});
  } else if (const auto first = directory_.external_binding(id)) {
    found.append(std::array<ir::Binding, 2>{{{global.binding.group, *first}, {global.binding.group, *first + 1}}});
  } else {
    diagnostics.error(module_.span(global), Code::kPastLimit,
                      "group {} has no two binding numbers left for this external texture", global.binding.group);
  }
  return found;
}

void Layout::check_collisions(const ir::EntryPoint& entry, std::span<const ir::GlobalId> globals,
                              Diagnostics& diagnostics) {
  IdMap<ir::GlobalId> owners;
  for (const ir::GlobalId id : globals) {
    const ir::Global& global = module_.globals[id];
    if (!global.is_resource()) continue;
    for (const ir::Binding target : targets(id, diagnostics)) {
      const auto owner = owners.find(key_of(target));
      if (!owner) {
        owners.insert(key_of(target), id);
        continue;
      }
      const ir::Function& function = module_.functions[entry.function];
      diagnostics
          .error(module_.span(global), Code::kBindingCollision,
                 "with these options, `{}` and `{}` both go to group {}, binding {}",
                 module_.names[module_.globals[*owner].name], module_.names[global.name], target.group, target.binding)
          .note(module_.span(function), "`{}` uses both", module_.names[function.name]);
    }
  }
}

void Layout::check_overlap(ir::GlobalId id, Diagnostics& diagnostics) const {
  const ir::Global& global = module_.globals[id];
  const uint32_t size = module_.types[ir::store_type(global.type)].size;
  if (*options_.depth_range_offset >= size) return;
  diagnostics
      .error(module_.span(global), Code::kBadOption, "the depth range, at offset {}, overlaps `{}`",
             *options_.depth_range_offset, module_.names[global.name])
      .help("put it at offset {} or later", round_up(size, 4));
}

void Layout::fit(std::span<const ir::EntryPoint* const> entry_points, Diagnostics& diagnostics) {
  index_by_slot(options_.remaps, remaps_, diagnostics);
  index_by_slot(options_.external_textures, external_textures_, diagnostics);
  const std::optional<uint32_t> offset = options_.depth_range_offset;
  if (offset && (*offset % 4 != 0 || *offset > limits::kDepthRangeOffset)) {
    return void(diagnostics.error({}, Code::kBadOption,
                                  "the offset of the depth range is {}, and must be a multiple of 4, up to {}", *offset,
                                  limits::kDepthRangeOffset));
  }
  const bool moves_any = !options_.remaps.empty() || !options_.external_textures.empty();
  if (!moves_any && !offset) return;
  ir::GlobalUses uses(module_, ir::Space::kUniform, ir::Space::kHandle);
  SmallVector<ir::GlobalId, 4> immediates;
  bool clamps_any = false;
  for (const ir::EntryPoint* entry : entry_points) {
    const auto globals = uses.of(entry->function);
    if (!globals) return ir::report_too_many_uses(module_, entry->function, diagnostics);
    if (moves_any) check_collisions(*entry, *globals, diagnostics);
    if (!offset || entry->stage == ir::Stage::kCompute) continue;
    const ir::GlobalId immediate = immediate_among(module_, *globals);
    if (immediate != ir::GlobalId::kNone) immediates.push_back(immediate);
    if (!writes_depth(module_, *entry)) continue;
    clamps_any = is_holder_[raw(immediate)] = true;
    holders_.insert(raw(entry->function), immediate);
  }
  // The stages of a render pipeline share their push constants.
  if (!clamps_any) return;
  sort_distinct(immediates);
  for (const ir::GlobalId id : immediates) check_overlap(id, diagnostics);
}

std::optional<Layout::DepthRange> Layout::depth_range(const ir::EntryPoint& entry) const {
  const auto holder = holders_.find(raw(entry.function));
  return holder ? std::optional(DepthRange{*options_.depth_range_offset, *holder}) : std::nullopt;
}

uint32_t Layout::immediate_size(ir::GlobalId id) const {
  if (is_holder_.find(raw(id))) return *options_.depth_range_offset + kDepthRangeBytes;
  return module_.types[ir::store_type(module_.globals[id].type)].size;
}

}  // namespace woad::lower
