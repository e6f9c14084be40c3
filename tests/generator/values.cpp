// Types, and literals of them.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "generator/generator.hpp"
#include "support/half.hpp"

namespace woad::test {
namespace {

constexpr uint32_t kLargestPart = 64;  // In bytes. The driver takes long over large values.
constexpr uint8_t kPadding = 0xCD;

uint32_t pick_word(Choices& choices) {
  constexpr std::array<uint32_t, 10> kEdges = {0, 1, 31, 32, 0x80, 0xFF, 0x7FFFFFFF, 0x80000000, 0x80000001, ~0U};
  switch (choices.below(4)) {
    case 0: return choices.below(5);
    case 1: return choices.below(33) - 16;
    case 2: return choices.among(kEdges);
    default: break;
  }
  uint32_t word = 0;
  for (int i = 0; i < 4; ++i) word = word << 8 | choices.below(256);
  return word;
}

Literal scalar_literal(const Type* type, const std::string& text, uint32_t bits, double number) {
  Literal literal = {operation(type, text), std::vector<uint8_t>(type->size), number};
  std::memcpy(literal.bytes.data(), &bits, type->size);
  return literal;
}

Literal pick_scalar(Choices& choices, const Type* type) {
  if (type->is_float()) {
    const auto value = choices.among(std::array<float, 12>{0, 1, -1, 2, -2, 3, -3, 5, -6, 7, -10, 16});
    const uint32_t bits = type->scalar == Scalar::kF16 ? to_half(value) : std::bit_cast<uint32_t>(value);
    return scalar_literal(type, fmt::format("{}({})", type->name, value), bits, value);
  }
  if (type->scalar == Scalar::kBool) {
    const bool value = choices.one_in(2);
    return scalar_literal(type, fmt::format("{}", value), 0, value);
  }
  const uint32_t word = pick_word(choices);
  if (type->scalar == Scalar::kU32) return scalar_literal(type, fmt::format("{}u", word), word, word);
  const auto number = static_cast<int32_t>(word);
  return scalar_literal(type, fmt::format("i32({})", number), word, number);
}

const Type* pick_small_type(Generator& g) {
  const Type* type = pick_type(g);
  return type->size <= kLargestPart ? type : g.types.basic(Scalar::kU32);
}

}  // namespace

const Type* pick_type(Generator& g) {
  if (!g.composites.empty() && g.choices.one_in(4)) return g.choices.among(g.composites);
  const Scalar scalar = g.choices.among(
      std::array{Scalar::kU32, Scalar::kU32, Scalar::kI32, Scalar::kI32, Scalar::kBool, Scalar::kF32, Scalar::kF16});
  const uint32_t rows = g.choices.among(std::array{1, 1, 2, 3, 4});
  const bool is_matrix = scalar >= Scalar::kF32 && rows > 1 && g.choices.one_in(2);
  return g.types.basic(scalar, rows, is_matrix ? 2 + g.choices.below(3) : 1);
}

const Type* pick_composite(Generator& g) {
  if (!g.choices.one_in(2)) {
    const Type* element = pick_small_type(g);
    return g.types.array(element, 1 + g.choices.below(element->size <= 16 ? 6 : 3));
  }
  std::vector<Member> members;
  for (uint32_t count = 1 + g.choices.below(4); count != 0; --count) {
    members.push_back({pick_small_type(g), g.choices.one_in(6), g.choices.one_in(6) ? g.choices.below(20) : 0});
  }
  return g.types.new_struct(members);
}

Literal pick_literal(Generator& g, const Type* type) {
  if (type->parts.empty()) return pick_scalar(g.choices, type);
  std::vector<uint8_t> bytes(type->size, kPadding);
  std::vector<Expression> parts;
  for (size_t i = 0; i < type->parts.size(); ++i) {
    const Literal part = pick_literal(g, type->parts[i]);
    std::copy(part.bytes.begin(), part.bytes.end(), bytes.begin() + type->offsets[i]);
    parts.push_back(part.expression);
  }
  return {operation(type, construct(type, parts).text), bytes};
}

Expression zero(const Type* type) { return operation(type, type->name + "()"); }

Expression construct(const Type* type, std::vector<Expression> parts) {
  const std::vector<std::string> holes(parts.size(), "{}");
  return operation(type, fmt::format("{}({})", type->name, fmt::join(holes, ", ")), std::move(parts));
}

}  // namespace woad::test
