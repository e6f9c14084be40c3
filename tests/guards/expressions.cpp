// Expressions of a given type.
#include <fmt/format.h>

#include <algorithm>

#include "guards/generator.hpp"

namespace woad::test::guards {
namespace {

bool contains(const Type* whole, const Type* part) {
  return whole == part || (whole->element != nullptr && contains(whole->element, part)) ||
         std::ranges::any_of(whole->members, [&](const Type* member) { return contains(member, part); });
}

Op op_between(Choices& choices, Op first, Op last) {
  const auto start = static_cast<uint32_t>(first);
  return static_cast<Op>(start + choices.below(static_cast<uint32_t>(last) - start + 1));
}

}  // namespace

const Type* Generator::integer_type() { return choices_.one_in(2) ? &kI32 : &kU32; }

const Type* Generator::any_type() {
  switch (choices_.below(10)) {
    case 5: return &kBool;
    case 6:
    case 7: return &kVectors[choices_.below(7)];
    case 8: return &kRecord;
    case 9: return &kArrays[choices_.below(kArrays.size())];
    default: return integer_type();
  }
}

Node Generator::constant(const Type* type) {
  constexpr std::array kBoundaries = {0U, 0U, 1U << 31, 1U << 31, 32U, 1U << 16, 1U << 30, 3U << 30};
  if (type == &kBool) return literal(type, choices_.below(2));
  if (!choices_.one_in(3)) return literal(type, choices_.below(9));
  const uint32_t boundary = choices_.among(kBoundaries);
  return literal(type, boundary + 1 - choices_.below(4));
}

Node Generator::descend(Node whole, const Type* type, int depth) {
  const Type* outer = whole.type;
  if (outer == type) return whole;
  if (outer->element == nullptr) {
    uint32_t position = choices_.below(outer->members.size());
    while (!contains(outer->members[position], type)) position = (position + 1) % outer->members.size();
    return descend(member(std::move(whole), position), type, depth);
  }
  if (depth > 0 && choices_.one_in(2)) {
    Node position = confined({Goal::kIndex, outer->count, whole}, integer_type(), depth - 1);
    return descend(index(std::move(whole), std::move(position)), type, 0);
  }
  const uint32_t position = choices_.below(outer->count == 0 ? 3 : outer->count);
  if (is_vector(outer)) return member(std::move(whole), position);
  return descend(index(std::move(whole), literal(&kU32, position)), type, depth);
}

// Recent names are likelier. The node has no type if there is no such place.
Node Generator::place(const Type* type, Access least, int depth) {
  const bool must_be_whole = choices_.one_in(2);
  std::vector<const Node*> names;
  for (const Node& name : scope_) {
    if (name.access >= least && contains(name.type, type)) names.insert(names.begin(), &name);
  }
  const auto is_larger = [&](const Node* name) { return name->type != type; };
  if (must_be_whole && !std::ranges::all_of(names, is_larger)) std::erase_if(names, is_larger);
  if (names.empty()) return {};
  names.resize(std::min<size_t>(names.size(), choices_.one_in(2) ? 256 : 3));
  return descend(*choices_.among(names), type, depth);
}

// A place that is likelier than most to hold something from the input.
Node Generator::unknown(const Type* type) {
  return choices_.one_in(3) ? descend(arguments_, type, 0) : place(type, Access::kValue, 0);
}

// The node has no text if there is nothing to point at.
Node Generator::call(uint32_t function, int depth) {
  Node node{Kind::kCall, program_.functions[function].result, {}, {}, function};
  std::string arguments;
  for (const Node& parameter : program_.functions[function].parameters) {
    const bool is_pointer = parameter.access == Access::kLocal;
    Node argument = is_pointer ? place(parameter.type, Access::kLocal, depth) : expression(parameter.type, depth);
    if (is_pointer) {
      if (argument.type == nullptr || is_component(argument)) return {};
      argument = address(std::move(argument));
    }
    arguments += (arguments.empty() ? "" : ", ") + argument.text;
    node.children.push_back(std::move(argument));
  }
  node.text = fmt::format("f{}({})", function, arguments);
  return node;
}

Node Generator::arithmetic(const Type* type, int depth) {
  const auto operand = [&](const Type* of) { return expression(of, depth - 1); };
  const bool is_signed = scalar_of(type) == &kI32;
  switch (choices_.below(12)) {
    case 0: return convert(operand(shaped(is_signed ? &kU32 : &kI32, type)), scalar_of(type));
    case 1: return convert(operand(shaped(&kBool, type)), scalar_of(type));
    case 2: return operation(Op::kSelect, {operand(type), operand(type), operand(shaped(&kBool, type))});
    case 3: return operation(Op::kClamp, {operand(type), operand(type), operand(type)});
    case 4:
    case 5: {
      const Op op = op_between(choices_, Op::kMin, Op::kMax);
      return operation(op, {operand(type), operand(type)});
    }
    case 6:
    case 7: {
      if (choices_.one_in(10)) return operation(Op::kExtractBits, {operand(type), operand(&kU32), operand(&kU32)});
      const Op op = op_between(choices_, is_signed ? Op::kNegate : Op::kComplement, Op::kFirstTrailing);
      return operation(op, {operand(type)});
    }
    default:
      const Op op = op_between(choices_, Op::kAdd, Op::kShiftRight);
      const Type* right = op >= Op::kShiftLeft ? shaped(&kU32, type) : type;
      if (op <= Op::kRemainder && choices_.one_in(3)) right = scalar_of(type);
      return operation(op, {operand(type), operand(right)});
  }
}

Node Generator::composite(const Type* type, int depth) {
  std::vector<Node> parts(choices_.below(6) == 0 ? 0 : type->count + type->members.size());
  const Node swizzled = is_vector(type) && choices_.one_in(4) ? place(type, Access::kValue, 0) : Node{};
  std::string swizzle = swizzled.text + ".";
  for (size_t i = 0; i < parts.size(); ++i) {
    parts[i] = swizzled.type != nullptr ? member(swizzled, choices_.below(type->count))
                                        : expression(type->members.empty() ? type->element : type->members[i], depth);
    swizzle += parts[i].text.back();
  }
  Node node = construct(type, std::move(parts));
  if (swizzled.type != nullptr && !node.children.empty()) node.text = swizzle;
  return node;
}

// In any of its four spellings.
Node Generator::comparison(Op op, std::vector<Node> sides) {
  constexpr std::array kMirrors = {Op::kGreater,   Op::kGreaterEqual, Op::kLess,
                                   Op::kLessEqual, Op::kEqual,        Op::kNotEqual};
  constexpr std::array kOpposites = {Op::kGreaterEqual, Op::kGreater,  Op::kLessEqual,
                                     Op::kLess,         Op::kNotEqual, Op::kEqual};
  const auto row = [&] { return static_cast<size_t>(op) - static_cast<size_t>(Op::kLess); };
  if (choices_.one_in(4)) {
    op = kMirrors[row()];
    std::swap(sides[0], sides[1]);
  }
  if (choices_.one_in(6)) return operation(Op::kNot, {operation(kOpposites[row()], std::move(sides))});
  return operation(op, std::move(sides));
}

Node Generator::condition(int depth) {
  switch (choices_.below(depth > 0 ? 12 : 6)) {
    case 0:
    case 1:
    case 2: return new_test();
    case 3: {
      const Op op = op_between(choices_, Op::kLess, Op::kNotEqual);
      const Node subject = recent_focus().subject;
      return comparison(op, {subject, expression(subject.type, 0)});
    }
    case 6: return operation(Op::kNot, {condition(depth - 1)});
    case 7:
    case 8: {
      const bool is_or = choices_.one_in(2);
      return logical(is_or, {condition(depth - 1), condition(depth - 1)});
    }
    case 9: {
      const Op op = choices_.among(std::array{Op::kAnd, Op::kOr, Op::kEqual, Op::kNotEqual});
      return operation(op, {condition(depth - 1), condition(depth - 1)});
    }
    case 10: {
      Node vector = expression(&kVectors[6 + choices_.below(3)], depth);
      make_runtime(vector);
      return {Kind::kAny, &kBool, fmt::format("any({})", vector.text), {vector}};
    }
    default:
      const Op op = op_between(choices_, Op::kLess, Op::kNotEqual);
      const Type* type = integer_type();
      return comparison(op, {expression(type, depth), expression(type, 0)});
  }
}

Node Generator::expression(const Type* type, int depth) {
  const bool is_integer = type == &kI32 || type == &kU32;
  const uint32_t choice = choices_.below(depth > 0 ? 10 : 3);
  if (choice == 1 || choice == 2) {
    if (Node found = place(type, Access::kConstant, depth); found.type != nullptr) return found;
  }
  for (uint32_t i = 0; choice == 3 && i < program_.functions.size(); ++i) {
    if (program_.functions[i].result != type) continue;
    if (Node result = call(i, depth - 1); !result.text.empty()) return result;
  }
  if (type == &kBool) return choice == 0 ? constant(type) : condition(depth - 1);
  if (is_integer && choice < 3) return constant(type);
  if (is_integer && choice == 4) return convert(near(recent_focus()), type);
  if (is_integer && choice == 5) return confined(goal(), type, depth - 1);
  if (is_integer && choice == 6) {
    const Focus focus = recent_focus();
    return convert(guarded(focus.goal, near(focus)), type);
  }
  if (!is_integer && (!is_vector(type) || choice < 6)) return composite(type, is_vector(type) ? depth - 1 : 0);
  if (scalar_of(type) != &kBool) return arithmetic(type, depth);
  const Op op = op_between(choices_, Op::kLess, Op::kNotEqual);
  const Type* compared = shaped(integer_type(), type);
  return operation(op, {expression(compared, depth - 1), expression(compared, depth - 1)});
}

}  // namespace woad::test::guards
