// Buffers, as blocks. std430 is WGSL's layout but for `@size` and `@align`, and so is std140 for the types that
// lowering leaves in a uniform. A struct with those attributes has a twin with padding members, since ES has no
// `offset` in one.
#include "glsl/printer.hpp"

namespace woad::glsl {
namespace {

constexpr std::array<std::string_view, 2> kPackingNames = {"std140", "std430"};
constexpr uint32_t kStd140Align = 16;  // Of arrays and structs.

}  // namespace

// `count` numbers the padding members of one struct. In std140 only an array of `uvec4` is dense.
void Printer::padding(uint32_t from, uint32_t to, TypeId unit, Packing packing, uint32_t& count) {
  while (from < to) {
    const bool is_wide = packing == Packing::kStd140 && from % kStd140Align == 0 && to - from >= kStd140Align;
    const TypeId element = is_wide ? ir::basic_type(Scalar::kU32, 4) : unit;
    const uint32_t elements = is_wide || packing == Packing::kStd430 ? (to - from) / (*this)[element].size : 1;
    out << "    " << type(element) << " woad_padding" << count++;
    if (elements != 1) out << '[' << elements << ']';
    out << ";\n";
    from += elements * (*this)[element].size;
  }
}

void Printer::block_member(TypeId id, std::string_view name, Packing packing) {
  const TypeId leaf = innermost(id);
  const std::string_view spelled = (*this)[leaf].has(ir::kCustomLayout) ? padded_struct(leaf, packing) : type(leaf);
  out << "    " << spelled << ' ' << name;
  for (; id != leaf; id = (*this)[id].element) {
    (*this)[id].has(ir::kRuntimeSized) ? out << "[]" : out << '[' << (*this)[id].count << ']';
  }
  out << ";\n";
}

void Printer::block_members(TypeId id, Packing packing) {
  const ir::Type& whole = (*this)[id];
  const TypeId unit = whole.has(ir::kHasF16) ? TypeId::kF16 : TypeId::kU32;
  uint32_t end = 0;
  uint32_t paddings = 0;
  for (uint32_t index = 0; const ir::Member& member : module.types.members(id)) {
    const ir::Type& part = (*this)[member.type];
    // A twin is not as aligned as `@align` makes its struct.
    if (round_up(end, part.has(ir::kCustomLayout) ? 1 : part.align) != member.offset) {
      padding(end, member.offset, unit, packing, paddings);
    }
    block_member(member.type, member_name(id, index++), packing);
    const bool is_rounded = packing == Packing::kStd140 && part.kind == TypeKind::kStruct;
    end = member.offset + static_cast<uint32_t>(round_up(part.size, is_rounded ? kStd140Align : 1));
  }
  if (!whole.has(ir::kRuntimeSized)) padding(end, whole.size, unit, packing, paddings);
}

std::string_view Printer::padded_struct(TypeId id, Packing packing) {
  return padded_structs_.memoize(pair_key(id, packing), [&] {
    const std::string_view name =
        names.type(std::string(module.names[(*this)[id].name]).append("_").append(kPackingNames[raw(packing)]));
    declare([&] {
      out << "struct " << name << " {\n";
      block_members(id, packing);
      out << "};\n";
    });
    return name;
  });
}

// The variable is the block's one member. But a runtime-sized array must be directly in the block, which then takes the
// place of its struct.
std::string Printer::declare_block(GlobalId id) {
  const ir::Global& global = module.globals[id];
  const TypeId store = ir::store_type(global.type);
  const bool is_storage = global.space() == Space::kStorage;
  const bool is_pushed = global.space() == Space::kImmediate && is_vulkan();
  const Packing packing = is_storage || is_pushed ? Packing::kStd430 : Packing::kStd140;
  const std::string_view name = resource_name(id);
  const std::string_view block = resource_name(std::string(module.names[global.name]).append("_block"));
  declare([&] {
    out << "layout(" << kPackingNames[raw(packing)] << ", ";
    bind(id, GlobalId::kNone, block);
    out << ") ";
    if (is_storage) {
      out << (ir::access_of(global.type) == ir::Access::kRead ? "readonly " : has_storage_barrier_ ? "coherent " : "");
    }
    out << (is_storage ? "buffer " : "uniform ") << block << " {\n";
    if ((*this)[store].kind == TypeKind::kStruct && (*this)[store].has(ir::kRuntimeSized)) {
      block_members(store, packing);
      out << "} " << name << ";\n";
    } else {
      block_member(store, name, packing);
      out << "};\n";
    }
  });
  return std::string(name);
}

}  // namespace woad::glsl
