#include "msl/layout.hpp"

#include <algorithm>

namespace woad::msl {

uint64_t Layout::append(const Layout& member) {
  const uint64_t offset = round_up(size, member.align);
  size = offset + member.size;
  align = std::max(align, member.align);
  differs |= member.differs;
  has_matrix |= member.has_matrix;
  return offset;
}

Layout Layouts::operator[](ir::TypeId id) {
  const ir::Type& type = types_[id];
  if (type.kind == ir::TypeKind::kStruct) return structs_.memoize(raw(id), [&] { return of_struct(id); });
  if (type.kind == ir::TypeKind::kArray) {
    Layout layout = (*this)[type.element];
    layout.size *= std::max(type.count, 1U);
    return layout;
  }
  // A `bool` has four bytes in WGSL, and one here.
  const uint32_t shrinkage = type.has(ir::kHasBool) ? 4 : 1;
  return {.size = type.stride() / shrinkage,
          .align = type.align / shrinkage,
          .has_matrix = type.kind == ir::TypeKind::kMatrix};
}

Layout Layouts::of_struct(ir::TypeId id) {
  Layout layout;
  for (const ir::Member& member : types_.members(id)) {
    if (layout.append((*this)[member.type]) != member.offset) layout.differs = true;
  }
  layout.size = round_up(layout.size, layout.align);
  layout.differs |= layout.size != types_[id].size && !types_[id].has(ir::kRuntimeSized);
  return layout;
}

bool Layouts::is_crowded(ir::TypeId whole, uint32_t index) const {
  const auto members = types_.members(whole);
  return is_triple(members[index].type) && index + 1 < members.size() &&
         members[index + 1].offset - members[index].offset < types_[members[index].type].stride();
}

}  // namespace woad::msl
