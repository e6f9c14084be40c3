// Module-scope variables, which are lowered when they are first used.
#include "lower/lowerer.hpp"

namespace woad::lower {

ValueId add_global(Lowerer& l, ir::Global global) {
  const TypeId words = word_array_for(l, global.type);
  l.global_views.add({global.type, words != TypeId::kVoid});
  if (words != TypeId::kVoid) global.type = ir::with_store_type(global.type, words);
  return ir::make_value(l.out.globals.add(global));
}

ValueId add_private(Lowerer& l, std::string_view name, ValueId initializer) {
  return add_global(l, {.name = l.out.names.intern(name),
                        .type = ir::pointer_type(Space::kPrivate, l.type_of(initializer), ir::Access::kReadWrite),
                        .initializer = initializer,
                        .position = l.position});
}

ValueId lower_global(Lowerer& l, ir::GlobalId id) {
  if (const auto lowered = l.lowered_globals.find(raw(id))) return *lowered;
  ir::Global global = l.source.globals[id];
  ir::Texture texture = l[ir::store_type(global.type)].texture;
  if (texture.kind == ir::TextureKind::kExternal) return l.lowered_globals.insert(raw(id), add_external_texture(l, id));
  if (texture.format == ir::TexelFormat::kBgra8Unorm) {
    texture.format = ir::TexelFormat::kRgba8Unorm;
    global.type = ir::with_store_type(global.type, l.out.types.texture(texture));
  }
  global.type = l.pipeline.fix(l.out, global.type);
  global.initializer = l.pipeline.fix(global.initializer);
  return l.lowered_globals.insert(raw(id), add_global(l, global));
}

}  // namespace woad::lower
