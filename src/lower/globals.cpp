// Module-scope variables, which are lowered when they are first used.
#include "lower/lowerer.hpp"

namespace woad::lower {

namespace {

// `words` is kVoid for a variable that keeps its type.
ValueId add_global_as(Lowerer& l, ir::Global global, TypeId words) {
  l.global_views.add({global.type, words != TypeId::kVoid});
  if (words != TypeId::kVoid) global.type = ir::with_store_type(global.type, words);
  return ir::make_value(l.out.globals.add(global));
}

ValueId add_immediate(Lowerer& l, const ir::Global& global, ir::GlobalId id) {
  const uint32_t size = l.pipeline.layout.immediate_size(id);
  if (size == l[ir::store_type(global.type)].size) return add_global(l, global);
  return add_global_as(l, global, words_for_size(l, l.target.immediate_word, size));
}

ValueId add_source_global(Lowerer& l, ir::GlobalId id) {
  ir::Global global = l.source.globals[id];
  global.origin = id;
  if (global.space() == Space::kImmediate) return add_immediate(l, global, id);
  ir::Texture texture = l[ir::store_type(global.type)].texture;
  if (global.is_resource()) {
    const auto targets = l.pipeline.layout.targets(id, l.diagnostics);
    if (texture.kind == ir::TextureKind::kExternal) return add_external_texture(l, global, targets);
    global.binding = targets[0];
  }
  if (texture.format == ir::TexelFormat::kBgra8Unorm && !l.target.has_bgra) {
    texture.format = ir::TexelFormat::kRgba8Unorm;
    const ir::Type declared = l[ir::store_type(global.type)];
    const TypeId type = l.out.types.texture(texture);
    global.type = ir::with_store_type(
        global.type, declared.kind == TypeKind::kTexture ? type : l.out.types.binding_array(type, declared.count));
  }
  if (const auto open = l.open ? l.open->variables.find(raw(id)) : std::nullopt) {
    global.type = ir::with_store_type(global.type, open->type);
    return add_global_as(l, global, open->words);
  }
  global.type = l.pipeline.fix(l.out, global.type);
  global.initializer = l.pipeline.fix(global.initializer);
  return add_global(l, global);
}

}  // namespace

ValueId add_global(Lowerer& l, const ir::Global& global) {
  return add_global_as(l, global, word_array_for(l, global.type));
}

ValueId add_private(Lowerer& l, std::string_view name, ValueId initializer) {
  return add_global(l, {.name = l.out.names.intern(name),
                        .type = ir::pointer_type(Space::kPrivate, l.type_of(initializer), ir::Access::kReadWrite),
                        .initializer = initializer,
                        .position = l.position});
}

ValueId lower_global(Lowerer& l, ir::GlobalId id) {
  return l.lowered_globals.memoize(raw(id), [&] { return add_source_global(l, id); });
}

PlaceId depth_range_place(Lowerer& l, Layout::DepthRange range) {
  const TypeId pointer = ir::pointer_type(Space::kImmediate, TypeId::kF32, ir::Access::kRead);
  const ValueId block = l.lowered_globals.memoize(raw(range.holder), [&] {
    if (range.holder != ir::GlobalId::kNone) return add_source_global(l, range.holder);
    return add_immediate(l, {.name = l.out.names.intern("depth_range"), .type = pointer}, range.holder);
  });
  const TypeId type = ir::with_store_type(pointer, ir::basic_type(Scalar::kF32, 2));
  return l.add_place({.root = block, .type = type, .is_in_words = true, .fixed_offset = range.offset});
}

}  // namespace woad::lower
