#include "generator/types.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

namespace woad::test {
namespace {

void append(Type& whole, const Type* part, uint32_t align, uint32_t size) {
  whole.parts.push_back(part);
  whole.offsets.push_back(round_up(whole.size, align));
  whole.size = whole.offsets.back() + size;
  whole.align = std::max(whole.align, align);
}

void repeat(Type& whole, const Type* part, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) append(whole, part, part->align, round_up(part->size, part->align));
}

}  // namespace

bool Type::holds(const Type* other) const {
  return this == other || std::any_of(parts.begin(), parts.end(), [&](const Type* part) { return part->holds(other); });
}

std::string Type::accessor(size_t part) const {
  return kind == Kind::kStruct ? fmt::format(".m{}", part) : fmt::format("[{}]", part);
}

const Type* Types::basic(Scalar scalar, uint32_t rows, uint32_t columns) {
  constexpr std::array kNames = {"u32", "i32", "bool", "f32", "f16"};
  Type type = {Type::Kind::kScalar, kNames.at(static_cast<size_t>(scalar)), scalar, rows, columns};
  if (columns > 1) {
    type.kind = Type::Kind::kMatrix;
    type.name = fmt::format("mat{}x{}<{}>", columns, rows, type.name);
    repeat(type, basic(scalar, rows), columns);
  } else if (rows > 1) {
    type.kind = Type::Kind::kVector;
    type.name = fmt::format("vec{}<{}>", rows, type.name);
    repeat(type, basic(scalar), rows);
    type.align = std::bit_ceil(type.size);
  } else {
    type.size = type.align = scalar == Scalar::kF16 ? 2 : 4;
  }
  return intern(type);
}

const Type* Types::array(const Type* element, uint32_t count) {
  Type type = {Type::Kind::kArray, fmt::format("array<{}, {}>", element->name, count)};
  repeat(type, element, count);
  return intern(type);
}

const Type* Types::new_struct(const std::vector<Member>& members) {
  Type type = {Type::Kind::kStruct, fmt::format("S{}", types_.size())};
  declarations_ += fmt::format("struct {} {{\n", type.name);
  for (const Member& member : members) {
    const uint32_t align = member.type->align * (member.is_overaligned ? 2 : 1);
    const uint32_t size = member.type->size + member.padding;
    if (member.is_overaligned) declarations_ += fmt::format("@align({}) ", align);
    if (member.padding != 0) declarations_ += fmt::format("@size({}) ", size);
    declarations_ += fmt::format("m{}: {},\n", type.parts.size(), member.type->name);
    append(type, member.type, align, size);
  }
  declarations_ += "}\n";
  type.size = round_up(type.size, type.align);
  return intern(type);
}

}  // namespace woad::test
