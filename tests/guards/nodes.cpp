// Nodes from given parts, each with its WGSL.
#include <fmt/format.h>

#include <algorithm>

#include "guards/generator.hpp"

namespace woad::test::guards {
namespace {

// clang-format off
constexpr std::array<std::string_view, static_cast<size_t>(Op::kConvert)> kSpellings = {
    "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>",
    "<", "<=", ">", ">=", "==", "!=",
    "min", "max", "clamp", "select", "extractBits", "!", "-", "sign", "~", "abs", "reverseBits",
    "countOneBits", "countLeadingZeros", "countTrailingZeros", "firstLeadingBit", "firstTrailingBit"};
// clang-format on

std::string_view spell(Op op) { return kSpellings.at(static_cast<size_t>(op)); }

std::string join(const std::vector<Node>& nodes, std::string_view separator) {
  std::string text;
  for (const Node& node : nodes) text += (text.empty() ? "" : std::string(separator)) + node.text;
  return text;
}

bool is_constant(const Node& node) { return node.access == Access::kConstant; }

// Whether WGSL might refuse the operation if its second operand is a constant.
bool may_refuse(Op op, const std::vector<Node>& operands) {
  if (operands.size() < 2) return false;
  const bool is_known = operands[1].kind == Kind::kLiteral;
  const uint32_t value = operands[1].number;
  switch (op) {
    case Op::kDivide:
    case Op::kRemainder: return !is_known || value == 0;
    case Op::kShiftLeft:
    case Op::kShiftRight: return !is_known || value >= 32;
    case Op::kClamp: return !is_known || value != 0 || operands[2].kind != Kind::kLiteral || operands[2].number > 32;
    default: return op == Op::kExtractBits;
  }
}

}  // namespace

const Type* Generator::shaped(const Type* scalar, const Type* shape) {
  if (!is_vector(shape)) return scalar;
  return &*std::ranges::find_if(kVectors,
                                [&](const Type& v) { return v.element == scalar && v.count == shape->count; });
}

Node Generator::literal(const Type* type, uint32_t value) {
  literals_.insert(value);
  std::string text = fmt::format("{}u", value);
  if (type == &kBool) text = value != 0 ? "true" : "false";
  if (type == &kI32) text = value <= INT32_MAX ? fmt::format("{}i", value) : fmt::format("i32(-{})", -value);
  return {Kind::kLiteral, type, text, {}, value, Access::kConstant};
}

// Behind a `let`, a constant causes no error in WGSL, but an optimiser still sees it.
void Generator::make_runtime(Node& node) {
  if (!is_constant(node)) return;
  const std::string text = fmt::format("k{}", program_.variables++);
  lets_ += fmt::format("let {} = {};\n", text, node.text);
  node.text = text;
  node.access = Access::kValue;
}

Node Generator::operation(Op op, std::vector<Node> operands) {
  if (may_refuse(op, operands)) make_runtime(operands[1]);
  if (std::ranges::all_of(operands, is_constant)) make_runtime(operands[0]);
  const Type* type = op >= Op::kLess && op <= Op::kNotEqual ? shaped(&kBool, operands[0].type) : operands[0].type;
  const std::string text = op <= Op::kNotEqual ? fmt::format("({})", join(operands, fmt::format(" {} ", spell(op))))
                                               : fmt::format("{}({})", spell(op), join(operands, ", "));
  return {Kind::kOperation, type, text, std::move(operands), 0, Access::kValue, op};
}

Node Generator::convert(Node value, const Type* scalar) {
  const Type* type = shaped(scalar, value.type);
  if (type == value.type) return value;
  make_runtime(value);
  const std::string text = fmt::format("{}({})", type->name, value.text);
  return {Kind::kOperation, type, text, {std::move(value)}, 0, Access::kValue, Op::kConvert};
}

Node Generator::offset(Node value, uint32_t distance) {
  const Type* type = value.type;
  if (distance == 0) return value;
  if (value.kind == Kind::kLiteral) return literal(type, value.number + distance);
  const bool is_up = distance <= INT32_MAX;
  return operation(is_up ? Op::kAdd : Op::kSubtract, {std::move(value), literal(type, is_up ? distance : -distance)});
}

Node Generator::logical(bool is_or, std::vector<Node> operands) {
  make_runtime(operands[0]);
  const std::string text = fmt::format("({})", join(operands, is_or ? " || " : " && "));
  return {Kind::kLogical, &kBool, text, std::move(operands), is_or ? 1U : 0U};
}

Node Generator::index(Node whole, Node position) {
  const bool fits =
      position.kind == Kind::kLiteral && position.number < (whole.type->count == 0 ? 8 : whole.type->count);
  if (!fits || is_constant(whole)) make_runtime(position);
  Node node{Kind::kIndex, whole.type->element, fmt::format("{}[{}]", whole.text, position.text)};
  node.access = std::max(whole.access, Access::kValue);
  node.children = {std::move(whole), std::move(position)};
  return node;
}

Node Generator::member(Node whole, uint32_t position) {
  Node node{Kind::kMember, whole.type->element, {}, {}, position, whole.access};
  if (is_vector(whole.type)) {
    node.text = fmt::format("{}.{}", whole.text, "xyzw"[position]);
  } else {
    node.text = fmt::format("{}.m{}", whole.text, position);
    node.type = whole.type->members[position];
    node.number = 0;
    for (const Type* before : whole.type->members.first(position)) node.number += before->words;
  }
  node.children.push_back(std::move(whole));
  return node;
}

Node Generator::construct(const Type* type, std::vector<Node> parts) {
  const Access access = std::ranges::all_of(parts, is_constant) ? Access::kConstant : Access::kValue;
  const std::string text = fmt::format("{}({})", type->name, join(parts, ", "));
  return {Kind::kConstruct, type, text, std::move(parts), 0, access};
}

Node Generator::address(Node place) { return {Kind::kAddress, place.type, "&" + place.text, {std::move(place)}}; }

Node Generator::dereference(Node pointer) {
  pointer.text = fmt::format("(*{})", pointer.text);
  return pointer;
}

Node Generator::name(const Type* type, Access access, std::string text) {
  const uint32_t number = program_.variables++;
  return {Kind::kName, type, text.empty() ? fmt::format("v{}", number) : std::move(text), {}, number, access};
}

Node Generator::declare(std::string_view keyword, const Node& variable, Node value) {
  const bool is_implicit = keyword.starts_with("var") && value.kind == Kind::kConstruct && value.children.empty();
  const std::string text = is_implicit ? fmt::format("{} {}: {};\n", keyword, variable.text, value.type->name)
                                       : fmt::format("{} {} = {};\n", keyword, variable.text, value.text);
  return {Kind::kDeclare, nullptr, text, {std::move(value)}, variable.number};
}

Node Generator::assign(std::vector<Node> sides) {
  const std::string text = join(sides, " = ") + ";\n";
  return {Kind::kAssign, nullptr, text, std::move(sides)};
}

Node Generator::update(Op op, std::vector<Node> sides) {
  if (may_refuse(op, sides)) make_runtime(sides[1]);
  std::string text = join(sides, fmt::format(" {}= ", spell(op)));
  if (op <= Op::kSubtract && sides[1].kind == Kind::kLiteral && sides[1].number == 1) {
    text = fmt::format("{0}{1}{1}", sides[0].text, spell(op));
  }
  return {Kind::kUpdate, nullptr, text + ";\n", std::move(sides), 0, Access::kValue, op};
}

Node Generator::sequence(std::vector<Node> statements) {
  const std::string text = join(statements, "");
  return {Kind::kBlock, nullptr, text, std::move(statements)};
}

Node Generator::branch(std::vector<Node> parts) {
  parts.resize(3);
  std::string text = fmt::format("if {} {{\n{}}}", parts[0].text, parts[1].text);
  if (parts[2].kind == Kind::kIf) {
    text += " else " + parts[2].text;
  } else {
    text += parts[2].text.empty() ? "\n" : fmt::format(" else {{\n{}}}\n", parts[2].text);
  }
  return {Kind::kIf, nullptr, text, std::move(parts)};
}

// A composite must be a place.
Node Generator::note(const Node& value) {
  const Type* type = value.type;
  if (type->element == nullptr && type->members.empty()) {
    const Node mixed = operation(Op::kMultiply, {hash_, {Kind::kLiteral, &kU32, "31u", {}, 31, Access::kConstant}});
    return assign({hash_, operation(Op::kAdd, {convert(value, &kU32), mixed})});
  }
  std::vector<Node> notes(type->count + type->members.size());
  for (uint32_t i = 0; i < notes.size(); ++i) {
    notes[i] = note(type->name.starts_with("array") ? index(value, literal(&kU32, i)) : member(value, i));
  }
  return sequence(std::move(notes));
}

}  // namespace woad::test::guards
