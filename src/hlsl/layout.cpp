// The padding that gives a struct WGSL's layout in a constant buffer.
//
// A constant buffer is rows of 16 bytes. An array element, a struct and each vector of a matrix start a row; anything
// else follows what came before, unless it would cross into the next row. Lowering has turned each type that needs a
// tighter layout into words, so padding can always make up the difference.
#include "hlsl/printer.hpp"

namespace woad::hlsl {
namespace {

constexpr uint32_t kRow = 16;

uint32_t aligned(uint32_t offset, uint32_t alignment) { return static_cast<uint32_t>(round_up(offset, alignment)); }

// Where HLSL puts a member after `end`.
uint32_t natural_offset(const ir::Type& member, uint32_t end) {
  if (member.kind != TypeKind::kScalar && member.kind != TypeKind::kVector) return aligned(end, kRow);
  const uint32_t offset = aligned(end, member.scalar == Scalar::kF16 ? 2 : 4);
  return offset % kRow + member.size > kRow ? aligned(offset, kRow) : offset;
}

}  // namespace

void Printer::find_constant_structs() {
  for (const ir::Global& global : module.globals) {
    if (global.space() == Space::kUniform || global.space() == Space::kImmediate) {
      find_constant_structs(ir::store_type(global.type), false);
    }
  }
}

void Printer::find_constant_structs(TypeId id, bool is_nested) {
  const ir::Type& info = (*this)[id];
  if (info.kind == TypeKind::kArray) return find_constant_structs(info.element, true);
  if (info.kind != TypeKind::kStruct) return;
  const bool is_new = !constant_structs_.find(raw(id));
  constant_structs_[raw(id)] |= is_nested;
  if (!is_new) return;
  for (const ir::Member& member : module.types.members(id)) find_constant_structs(member.type, true);
}

// Of a member. The last row of an array or matrix ends with its data.
uint32_t Printer::packed_size(TypeId id) const {
  const ir::Type& info = (*this)[id];
  if (info.kind != TypeKind::kArray && info.kind != TypeKind::kMatrix) return info.size;
  return module.types.part_offset(id, info.count - 1) + packed_size(info.element);
}

// A struct within another type is padded to its size, which gives an array its stride. It is never larger than in WGSL,
// since it may be in workgroup memory too.
std::vector<Printer::Padding> Printer::padding_of(TypeId id) const {
  std::vector<Padding> padding;
  const std::optional<bool> is_nested = constant_structs_.find(raw(id));
  if (!is_nested) return padding;
  uint32_t end = 0;
  const auto pad = [&](uint32_t member, uint32_t offset) {
    while (end < offset) {
      const uint32_t gap = offset - end;
      Padding piece = {member, TypeId::kF16, 0};
      if (end % 4 == 0 && gap >= 4) piece.type = ir::basic_type(Scalar::kU32, std::min(gap, kRow - end % kRow) / 4);
      if (end % kRow == 0 && gap >= 2 * kRow) piece.count = gap / kRow;
      padding.push_back(piece);
      end += (*this)[piece.type].size * std::max(piece.count, 1U);
    }
  };
  uint32_t index = 0;
  for (const ir::Member& member : module.types.members(id)) {
    if (natural_offset((*this)[member.type], end) != member.offset) pad(index, member.offset);
    end = member.offset + packed_size(member.type);
    ++index;
  }
  if (*is_nested) pad(index, packed_size(id));
  return padding;
}

}  // namespace woad::hlsl
