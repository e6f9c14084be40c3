// Types, and the twins that give a struct WGSL's layout in a buffer.
#include "msl/printer.hpp"
#include "msl/reserved.hpp"

namespace woad::msl {
namespace {

std::string_view scalar_name(Scalar scalar) {
  constexpr std::array<std::string_view, 7> kNames = {"", "int", "uint", "", "float", "half", "bool"};
  return kNames[raw(scalar)];
}

}  // namespace

std::string Printer::spell_type(TypeId id) {
  const ir::Type& info = (*this)[id];
  return capture([&] {
    switch (info.kind) {
      case TypeKind::kScalar: out << scalar_name(info.scalar); break;
      case TypeKind::kVector: out << scalar_name(info.scalar) << info.count; break;
      case TypeKind::kMatrix:
        out << "metal::" << scalar_name(info.scalar) << info.count << 'x' << ir::rows_of(id);
        break;
      case TypeKind::kAtomic:
        out << "metal::atomic_" << (info.has(ir::kHasWideAtomic) ? "ulong" : scalar_name(info.scalar));
        break;
      case TypeKind::kArray:
      case TypeKind::kBindingArray: out << "metal::array<" << type(info.element) << ", " << info.count << '>'; break;
      case TypeKind::kStruct: out << declare_struct_for(id, false); break;
      case TypeKind::kSampler: out << "metal::sampler"; break;
      case TypeKind::kTexture: spell_texture(info.texture); break;
      case TypeKind::kSubgroupMatrix: out << spell_subgroup_matrix(id); break;
      default: out << "void";
    }
  });
}

void Printer::spell_texture(const ir::Texture& texture) {
  out << (texture.kind == ir::TextureKind::kDepth ? "metal::depth" : "metal::texture")
      << (texture.dimension == ir::Dimension::kBuffer ? "_" : "") << ir::kDimensionNames[raw(texture.dimension)]
      << (texture.multisampled ? "_ms" : "") << (texture.arrayed ? "_array" : "") << '<'
      << scalar_name(texture.channel);
  if (texture.kind == ir::TextureKind::kStorage) out << ", metal::access::" << ir::kAccessNames[raw(texture.access)];
  out << '>';
}

std::string_view Printer::buffer_type(TypeId id) {
  const ir::Type& info = (*this)[id];
  if (info.kind == TypeKind::kArray && info.has(ir::kRuntimeSized)) return buffer_type(info.element);
  if (!layouts_[id].differs) return type(id);
  return buffer_types_.memoize(raw(id), [&] {
    if (info.kind == TypeKind::kStruct) return declare_struct_for(id, true);
    return names.keep(
        capture([&] { out << "metal::array<" << buffer_type(info.element) << ", " << info.count << '>'; }));
  });
}

std::string_view Printer::struct_name(TypeId id) {
  return struct_names_.memoize(raw(id), [&] { return name_struct(id); });
}

std::string_view Printer::declare_struct_for(TypeId id, bool is_in_buffer) {
  const auto members = module.types.members(id);
  const auto spell = [&](TypeId part) {
    return is_in_buffer || (*this)[part].has(ir::kRuntimeSized) ? buffer_type(part) : type(part);
  };
  for (const ir::Member& part : members) spell(part.type);
  // No value has a runtime size, so such a struct has no twin to be told from.
  const bool is_twin = is_in_buffer && !(*this)[id].has(ir::kRuntimeSized);
  const std::string_view name =
      is_twin ? names.keep(std::string(kPackedPrefix).append(struct_name(id))) : struct_name(id);
  declare([&] {
    out << "struct " << name << " {\n";
    if (is_in_buffer) padded_members(id);
    for (uint32_t i = 0; !is_in_buffer && i < members.size(); ++i) member(id, i, spell(members[i].type));
    out << "};\n";
  });
  return name;
}

void Printer::padded_members(TypeId id) {
  uint32_t end = 0;
  uint32_t struct_align = 1;
  // Metal's own alignment may do the same.
  const auto pad_to = [&](uint32_t offset, uint32_t align) {
    if (round_up(end, align) != offset) out << "    char woad_padding_at_" << end << '[' << offset - end << "];\n";
  };
  for (uint32_t i = 0; const ir::Member& part : module.types.members(id)) {
    const bool is_crowded = layouts_.is_crowded(id, i);
    const Layout layout = layouts_[part.type];
    // A twin's alignment may be lower than its original's.
    const uint32_t align = is_crowded || layout.differs ? 1 : layout.align;
    pad_to(part.offset, align);
    member(id, i++, is_crowded ? packed_type(part.type) : buffer_type(part.type));
    end = part.offset + (is_crowded || layout.differs ? (*this)[part.type].size : static_cast<uint32_t>(layout.size));
    struct_align = std::max(struct_align, align);
  }
  if (!(*this)[id].has(ir::kRuntimeSized)) pad_to((*this)[id].size, struct_align);
}

void Printer::member(TypeId whole, uint32_t index, std::string_view spelled) {
  const bool is_endless = (*this)[module.types.part(whole, index)].has(ir::kRuntimeSized);
  out << "    " << spelled << ' ' << member_name(whole, index) << (is_endless ? "[1];\n" : ";\n");
}

}  // namespace woad::msl
