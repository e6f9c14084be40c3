// Resources, as WebGPU's "default pipeline layout" describes them.
#include <algorithm>

#include "ir/builtins.hpp"
#include "lower/words.hpp"
#include "reflect/reflector.hpp"

namespace woad::reflect {
namespace {

constexpr std::string_view kUnfilterable = "unfilterable-float";

void describe_texture(const ir::Texture& texture, Binding& item) {
  constexpr std::array<std::string_view, 3> kAccesses = {"read-only", "write-only", "read-write"};
  if (texture.kind == ir::TextureKind::kExternal) return void(item.kind = BindingKind::kExternalTexture);
  const bool is_buffer = texture.dimension == ir::Dimension::kBuffer;
  if (!is_buffer) {
    item.view_dimension = std::string(ir::kDimensionNames[raw(texture.dimension)]) + (texture.arrayed ? "-array" : "");
  }
  if (texture.kind == ir::TextureKind::kStorage) {
    item.kind = is_buffer ? BindingKind::kTexelBuffer : BindingKind::kStorageTexture;
    item.access = kAccesses[raw(texture.access)];
    item.format = ir::kTexelFormatNames[raw(texture.format)];
    return;
  }
  item.kind = BindingKind::kTexture;
  item.is_multisampled = texture.multisampled;
  item.sample_type = texture.kind == ir::TextureKind::kDepth ? "depth"
                     : texture.channel == ir::Scalar::kI32   ? "sint"
                     : texture.channel == ir::Scalar::kU32   ? "uint"
                                                             : kUnfilterable;
}

// Where lowering declares words in place of the type, it reads an f16 as half of one.
uint32_t in_whole_words(const Reflector& r, TypeId pointer, uint32_t bytes) {
  const TypeId word = lower::word_for(r.module.types, pointer, r.pipeline.effects);
  if (word == TypeId::kVoid || word == TypeId::kF16) return bytes;
  return static_cast<uint32_t>(std::min<uint64_t>(round_up(bytes, 4), UINT32_MAX));
}

Binding declare_binding(Reflector& r, ir::GlobalId id, Diagnostics& diagnostics) {
  const ir::Global& global = r.module.globals[id];
  TypeId store = ir::store_type(global.type);
  auto item = r.declare<Binding>(global.name, global.position);
  item.type = reflect_type(r, store);
  if (r.module.types[store].kind == ir::TypeKind::kBindingArray) {
    item.array_size = r.module.types[store].count;
    store = r.module.types[store].element;
  }
  const ir::Type& type = r.module.types[store];
  item.slot = {global.binding.group, global.binding.binding};
  for (const ir::Binding target : r.pipeline.layout.targets(id, diagnostics)) {
    item.targets.push_back({target.group, target.binding});
  }
  if (type.kind == ir::TypeKind::kTexture) {
    describe_texture(type.texture, item);
  } else if (type.kind == ir::TypeKind::kSampler) {
    item.kind = store == TypeId::kSampler ? BindingKind::kSampler : BindingKind::kComparisonSampler;
  } else {
    item.kind = global.space() == ir::Space::kUniform             ? BindingKind::kUniformBuffer
                : ir::access_of(global.type) == ir::Access::kRead ? BindingKind::kReadOnlyStorageBuffer
                                                                  : BindingKind::kStorageBuffer;
    // The bounds checks of a `buffer` without a size rely on one word.
    const bool is_unsized = type.kind == ir::TypeKind::kBuffer && type.has(ir::kRuntimeSized);
    item.min_size = in_whole_words(r, global.type, is_unsized ? 4 : type.size);
  }
  return item;
}

template <typename T>
void insert_sorted(std::vector<T>& items, T item) {
  const auto at = std::lower_bound(items.begin(), items.end(), item);
  if (at == items.end() || *at != item) items.insert(at, std::move(item));
}

}  // namespace

Bindings declare_bindings(Reflector& r, std::span<const ir::GlobalId> globals, Diagnostics& diagnostics) {
  std::vector<ir::GlobalId> resources;
  for (const ir::GlobalId id : globals) {
    if (r.module.globals[id].is_resource()) resources.push_back(id);
  }
  std::ranges::sort(resources, {}, [&](ir::GlobalId id) {
    const ir::Global& global = r.module.globals[id];
    return std::array{global.binding.group, global.binding.binding, global.position};
  });
  Bindings bindings;
  bindings.list.reserve(resources.size());
  for (const ir::GlobalId id : resources) {
    bindings.indices.insert(raw(id), size32(bindings.list));
    bindings.list.push_back(declare_binding(r, id, diagnostics));
  }
  return bindings;
}

void add_uses(Reflector& r, const Reached& reached, Stage stage, Bindings& bindings) {
  for (const ir::GlobalId id : reached.globals) {
    if (const auto index = bindings.indices.find(raw(id))) insert_sorted(bindings.list[*index].visibility, stage);
  }
  for (const ResourceUse& use : reached.resource_uses) {
    // A buffer in workgroup memory has none.
    const auto index = bindings.indices.find(ir::index_of(use.resource));
    if (!index) continue;
    Binding& item = bindings.list[*index];
    r.spend(sizeof(std::string));
    if (!ir::info(use.op).has(ir::kTexture)) {
      const TypeId pointer = r.module.type_of(use.resource);
      if (!r.module.types[ir::store_type(pointer)].has(ir::kRuntimeSized)) continue;
      item.min_size = std::max(item.min_size, in_whole_words(r, pointer, use.bytes));
      continue;
    }
    insert_sorted(item.texture_functions, std::string(ir::info(use.op).name));
    if (use.sampler != ValueId::kNone && item.sample_type == kUnfilterable) item.sample_type = "float";
  }
}

}  // namespace woad::reflect
