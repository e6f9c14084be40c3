#include "glsl/bindings.hpp"

#include <algorithm>
#include <tuple>

namespace woad::glsl {
namespace {

using ir::GlobalId;

constexpr uint8_t kPlane1 = 1;
constexpr uint8_t kParameters = 2;
constexpr uint32_t kLastNumber = 65534;  // That glslang takes. Devices have far fewer.

uint64_t slot_key(const auto& slot) { return pair_key(slot.group, slot.binding); }

}  // namespace

Table table_of(const ir::Types& types, ir::TypeId pointer) {
  if (ir::space_of(pointer) == ir::Space::kStorage) return Table::kStorageBuffer;
  if (ir::space_of(pointer) != ir::Space::kHandle) return Table::kUniformBuffer;
  const ir::Type& whole = types[ir::store_type(pointer)];
  const ir::Type& handle = whole.kind == ir::TypeKind::kBindingArray ? types[whole.element] : whole;
  if (handle.kind == ir::TypeKind::kSampler) return Table::kSampler;
  return handle.texture.kind == ir::TextureKind::kStorage ? Table::kImage : Table::kTexture;
}

Bindings::Key Bindings::key_of(GlobalId variable, uint8_t part, GlobalId sampler) const {
  if (variable == GlobalId::kNone || !module_.globals[variable].is_resource()) return {Table::kUniformBuffer, true};
  const ir::Global& global = module_.globals[variable];
  return {.table = part == kParameters ? Table::kUniformBuffer : table_of(module_.types, global.type),
          .slot = slot_key(global.binding),
          .part = part,
          .lacks_sampler = sampler == GlobalId::kNone,
          .sampler_slot = sampler == GlobalId::kNone ? 0 : slot_key(module_.globals[sampler].binding)};
}

void Bindings::claim(GlobalId variable, uint8_t part, GlobalId sampler, bool is_compiled) {
  const ir::Type& type = module_.types[ir::store_type(module_.globals[variable].type)];
  const uint32_t count = type.kind == ir::TypeKind::kBindingArray ? type.count : 1;
  claims_.push_back({key_of(variable, part, sampler), variable, count, is_compiled});
}

void Bindings::add_stage(std::span<const GlobalId> globals, std::span<TextureUse> uses, bool is_compiled) {
  for (const GlobalId id : globals) {
    const ir::Global& global = module_.globals[id];
    const Table table = table_of(module_.types, global.type);
    if (global.is_resource() && table != Table::kTexture && table != Table::kSampler) {
      claim(id, 0, GlobalId::kNone, is_compiled);
    }
  }
  // Each texture's loads come last.
  std::ranges::sort(uses, {}, [](const TextureUse& use) { return pair_key(use.texture, use.sampler); });
  TextureUse plain = {GlobalId::kNone, GlobalId::kNone};
  for (const TextureUse& use : uses) {
    const ir::TypeId pointer = module_.globals[use.texture].type;
    const bool is_load = use.sampler == GlobalId::kNone;
    if (table_of(module_.types, pointer) != Table::kTexture || (is_load && plain.texture == use.texture)) continue;
    if (!is_load && plain.texture != use.texture &&
        ir::store_type(module_.globals[use.sampler].type) == ir::TypeId::kSampler) {
      plain = use;
      if (is_compiled) samplers_for_loads_.insert(raw(use.texture), use.sampler);
    }
    claim(use.texture, 0, use.sampler, is_compiled);
    if (module_.types[ir::store_type(pointer)].texture.kind != ir::TextureKind::kExternal) continue;
    claim(use.texture, kPlane1, use.sampler, is_compiled);
    claim(use.texture, kParameters, GlobalId::kNone, is_compiled);
  }
}

void Bindings::merge_claims() {
  std::ranges::sort(claims_, {}, &Claim::key);
  size_t kept = 0;
  for (const Claim& claim : claims_) {
    if (kept == 0 || claims_[kept - 1].key != claim.key) claims_[kept++] = claim;
    Claim& merged = claims_[kept - 1];
    merged.count = std::max(merged.count, claim.count);
    merged.is_compiled |= claim.is_compiled;
    if (claim.is_compiled) merged.variable = claim.variable;
  }
  claims_.truncate(kept);
}

// Gives the numbers that the options name, in order. Those for other modules count too, which keeps them free.
Vector<Range<Bindings::Claim>> Bindings::apply_options(Diagnostics& diagnostics) {
  Vector<Range<Claim>> named;
  std::array<IdMap<uint32_t>, 3> numbers;  // By part, then by slot.
  const auto name = [&](Slot from, uint8_t part, Slot to) {
    if (to.binding > kLastNumber) {
      diagnostics.error({}, Code::kBadOption, "OpenGL has no binding {}: the last is {}", to.binding, kLastNumber);
    }
    named.push_back({to.binding, 1});
    if (numbers[part].memoize(slot_key(from), [&] { return to.binding; }) == to.binding) return;
    diagnostics.error({}, Code::kBadOption, "the options give two places to `@group({}) @binding({})`", from.group,
                      from.binding);
  };
  for (const Remap& remap : options_.remaps) name(remap.from, 0, remap.to);
  for (const ExternalTexture& texture : options_.external_textures) {
    name(texture.from, kPlane1, texture.plane1);
    name(texture.from, kParameters, texture.parameters);
  }
  const Key* last = nullptr;
  for (Claim& claim : claims_) {
    // Of the pairs that one texture is in, only the first has its number.
    const Key* const before = std::exchange(last, &claim.key);
    const bool is_first = before == nullptr || before->table != claim.key.table || before->slot != claim.key.slot ||
                          before->part != claim.key.part;
    const auto number = numbers[claim.key.part].find(claim.key.slot);
    if (!number || !is_first || claim.key.is_immediate) continue;
    claim.is_set = true;
    claim.number = *number;
    named.push_back({*number, claim.count});
  }
  std::ranges::sort(named, {}, &Range<Claim>::first);
  return named;
}

void Bindings::check_collisions(Diagnostics& diagnostics) const {
  Vector<Claim> set;
  for (const Claim& claim : claims_) {
    if (claim.is_set && claim.is_compiled) set.push_back(claim);
  }
  std::ranges::sort(set, {}, [](const Claim& claim) { return std::tuple(claim.key.table, claim.number, claim.key); });
  for (size_t i = 1; i < set.size(); ++i) {
    if (set[i].key.table != set[i - 1].key.table || set[i].number - set[i - 1].number >= set[i - 1].count) continue;
    const ir::Global& global = module_.globals[set[i].variable];
    diagnostics.error(module_.span(global), Code::kBindingCollision,
                      "with these options, `{}` and `{}` both go to OpenGL's binding {}",
                      module_.names[module_.globals[set[i - 1].variable].name], module_.names[global.name],
                      set[i].number);
  }
}

void Bindings::assign_numbers(Diagnostics& diagnostics) {
  claims_.push_back({key_of(GlobalId::kNone, 0, GlobalId::kNone), GlobalId::kNone, 1, false});
  merge_claims();
  const Vector<Range<Claim>> named = apply_options(diagnostics);
  check_collisions(diagnostics);
  struct Cursor {
    uint32_t number = 0;
    uint32_t in_named = 0;
  };
  std::array<Cursor, kTableNames.size()> cursors;
  for (Claim& claim : claims_) {
    if (claim.is_set) continue;
    auto& [number, at] = cursors[raw(claim.key.table)];
    for (; at < named.size() && named[at].first < number + claim.count; ++at) {
      number = std::max(number, named[at].end());
    }
    claim.number = std::exchange(number, number + claim.count);
  }
}

uint32_t Bindings::number(GlobalId variable, uint8_t part, GlobalId sampler) const {
  const Key key = key_of(variable, part, sampler);
  const Claim* const found = std::ranges::lower_bound(claims_, key, {}, &Claim::key);
  assert(found != claims_.end() && found->key == key);
  return found->number;
}

}  // namespace woad::glsl
