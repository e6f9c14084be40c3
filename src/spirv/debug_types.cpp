// Types as a debugger sees them. Sizes and offsets are in bits.
#include "spirv/debug_info.hpp"

namespace woad::spirv {
namespace {

uint32_t encoding_of(Scalar scalar) {
  if (scalar == Scalar::kBool) return NonSemanticShaderDebugInfo100Boolean;
  if (ir::is_float(scalar)) return NonSemanticShaderDebugInfo100Float;
  return scalar == Scalar::kI32 ? NonSemanticShaderDebugInfo100Signed : NonSemanticShaderDebugInfo100Unsigned;
}

uint32_t in_bits(uint32_t bytes) { return static_cast<uint32_t>(std::min<uint64_t>(uint64_t{bytes} * 8, UINT32_MAX)); }

}  // namespace

Id DebugInfo::type(TypeId id) {
  return types_.memoize(raw(id), [&] { return declare_type(id); });
}

// Members keep no position, so they have that of their struct.
Id DebugInfo::declare_struct(NameId struct_name, uint32_t position, uint32_t bytes,
                             std::span<const ir::Member> members) {
  const Id flags = w_.u32(NonSemanticShaderDebugInfo100FlagIsPublic);
  SmallVector<Id, 16> parts;
  for (const ir::Member& member : members) {
    parts.push_back(declare(NonSemanticShaderDebugInfo100DebugTypeMember,
                            {name(member.name), type(member.type), source(position), line(position), w_.u32(0),
                             w_.u32(in_bits(member.offset)), w_.u32(in_bits(member.size)), flags}));
  }
  const Id id = declare(NonSemanticShaderDebugInfo100DebugTypeComposite,
                        {name(struct_name), w_.u32(NonSemanticShaderDebugInfo100Structure), source(position),
                         line(position), w_.u32(0), unit_, name(struct_name), w_.u32(in_bits(bytes)), flags});
  w_.declarations.push(parts);
  return id;
}

Id DebugInfo::declare_type(TypeId id) {
  const ir::Type& info = w_.module.types[id];
  if (info.kind == TypeKind::kScalar || info.kind == TypeKind::kAtomic) {
    return declare(
        NonSemanticShaderDebugInfo100DebugTypeBasic,
        {w_.string(w_.module.spell(id)), w_.u32(in_bits(info.size)), w_.u32(encoding_of(info.scalar)), w_.u32(0)});
  }
  switch (info.kind) {
    case TypeKind::kVector:
      return declare(NonSemanticShaderDebugInfo100DebugTypeVector, {type(info.element), w_.u32(info.count)});
    case TypeKind::kMatrix:
      return declare(NonSemanticShaderDebugInfo100DebugTypeMatrix,
                     {type(info.element), w_.u32(info.count), w_.boolean(true)});
    case TypeKind::kArray:
    case TypeKind::kBindingArray:
      return declare(NonSemanticShaderDebugInfo100DebugTypeArray,
                     {type(info.element), w_.u32(info.has_creation_fixed_size() ? info.count : 0)});
    case TypeKind::kStruct:
      return declare_struct(info.name, struct_positions_.find(raw(id)).value_or(0), info.size,
                            w_.module.types.members(id));
    default: break;
  }
  // An opaque type has no size, and an `@` before its linkage name.
  const std::string spelled = w_.module.spell(id);
  return declare(NonSemanticShaderDebugInfo100DebugTypeComposite,
                 {w_.string(spelled), w_.u32(NonSemanticShaderDebugInfo100Class), source(0), w_.u32(0), w_.u32(0),
                  unit_, w_.string('@' + spelled), declare(NonSemanticShaderDebugInfo100DebugInfoNone, {}),
                  w_.u32(NonSemanticShaderDebugInfo100FlagIsPublic)});
}

}  // namespace woad::spirv
