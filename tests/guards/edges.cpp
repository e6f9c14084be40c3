// Tests, arithmetic and loop counters that make a guard only just needless, or only just needed.
#include <fmt/format.h>

#include <bit>

#include "guards/generator.hpp"

namespace woad::test::guards {

uint32_t Generator::slip() { return choices_.among(std::array{0U, 0U, 0U, 0U, 0U, 1U, 1U, -1U}); }

Goal Generator::goal() {
  const uint32_t choice = choices_.below(8);
  if (choice == 6) return {Goal::kShift, 32};
  if (choice == 7) return {Goal::kDivisor, 2 + choices_.below(7)};
  std::vector<Node> arrays;
  for (const Node& name : scope_) {
    Node array = name.type->members.empty() ? name : member(name, name.type->members.size() - 1);
    if (array.type->element == nullptr || (choice < 2 && array.type->count != 0)) continue;
    arrays.push_back(std::move(array));
  }
  Node array = std::move(arrays[choices_.below(std::min<size_t>(arrays.size(), 256))]);
  return {Goal::kIndex, array.type->count, std::move(array)};
}

Focus Generator::recent_focus() {
  if (focuses_.empty()) return {goal(), place(integer_type(), Access::kValue, 0)};
  Focus focus = focuses_[focuses_.size() - 1 - (choices_.one_in(4) ? choices_.below(focuses_.size()) : 0)];
  if (choices_.one_in(10)) focus.goal = goal();
  return focus;
}

Node Generator::limit(const Goal& goal, const Type* type, uint32_t distance) {
  if (goal.count != 0) return literal(type, goal.count + distance);
  const Node length{Kind::kLength, &kU32, fmt::format("arrayLength(&{})", goal.array.text), {goal.array}};
  return offset(convert(length, type), distance);
}

Node Generator::bounds_test(const Focus& focus) {
  const bool is_divisor = focus.goal.guard == Goal::kDivisor;
  const Node subject = choices_.one_in(5) ? near(focus) : focus.subject;
  const Type* type = subject.type;
  if (is_divisor) {
    const Op op = choices_.among(std::array{Op::kNotEqual, Op::kGreater, Op::kGreaterEqual, Op::kLess});
    return comparison(op, {subject, literal(type, -slip())});
  }
  const Op op = choices_.among(std::array{Op::kLess, Op::kLess, Op::kLess, Op::kLessEqual, Op::kLessEqual, Op::kEqual});
  Node upper = comparison(op, {subject, limit(focus.goal, type, slip() - (op == Op::kLess ? 0 : 1))});
  if (type == &kU32 || choices_.one_in(4)) return upper;
  const bool is_or = choices_.one_in(10);
  return logical(is_or, {comparison(Op::kGreaterEqual, {subject, literal(type, -slip())}), std::move(upper)});
}

Node Generator::new_test() {
  const Focus focus{goal(), unknown(integer_type())};
  focuses_.push_back(focus);
  return bounds_test(focus);
}

Node Generator::confined(const Goal& goal, const Type* type, int depth) {
  const auto any = [&] { return choices_.one_in(4) ? expression(type, depth) : unknown(type); };
  const auto natural = [&]() -> Node {
    if (type == &kU32 || choices_.one_in(4)) return any();
    return choices_.one_in(2) ? operation(Op::kAbs, {any()}) : operation(Op::kMax, {any(), literal(type, -slip())});
  };
  const auto below = [&](uint32_t count) { return confined({goal.guard, count}, type, depth - 1); };
  const auto last = [&] { return limit(goal, type, slip() - 1); };
  const uint32_t count = std::max(goal.count, 1U);
  const uint32_t part = 1 + choices_.below(count);
  const uint32_t highest = type == &kU32 ? UINT32_MAX : INT32_MAX;
  switch (choices_.below(depth <= 0 ? 9 : goal.count == 0 ? 11 : 14)) {
    case 0: return operation(Op::kRemainder, {natural(), limit(goal, type, slip())});
    case 1: return operation(Op::kAnd, {any(), last()});
    case 2: return operation(Op::kMin, {natural(), last()});
    case 3: return operation(Op::kClamp, {any(), literal(type, -slip()), last()});
    case 4: {
      const Node subject = unknown(type);
      return operation(Op::kSelect, {last(), subject, bounds_test({goal, subject})});
    }
    case 5:
      if (scope_[0].text != invocation_.text) return literal(type, part - 1);
      return convert(choices_.one_in(3) ? invocation_index_ : descend(invocation_, &kU32, 0), type);
    case 6: {
      const uint32_t bits = std::bit_width(highest) - std::bit_width(count) + 1;
      return operation(Op::kShiftRight, {natural(), literal(&kU32, bits - slip())});
    }
    case 7: return operation(Op::kDivide, {natural(), literal(type, highest / count + 1 - slip())});
    case 8: {
      const Op op = static_cast<Op>(static_cast<uint32_t>(Op::kCountOnes) + choices_.below(5));
      return operation(Op::kDivide, {operation(op, {any()}), literal(type, 32 / count + choices_.below(2))});
    }
    case 9: return operation(Op::kSubtract, {last(), confined(goal, type, depth - 1)});
    case 10: return convert(confined(goal, type == &kU32 ? &kI32 : &kU32, depth - 1), type);
    case 11: return operation(Op::kAdd, {below(part), below(count - part + 1)});
    case 12: {
      const Op op = choices_.one_in(2) ? Op::kOr : Op::kXor;
      return operation(op, {below(part), below(count)});
    }
    default:
      return operation(Op::kAdd, {operation(Op::kMultiply, {below(count / part), literal(type, part)}), below(part)});
  }
}

Node Generator::near(const Focus& focus) {
  const Node& subject = focus.subject;
  switch (choices_.below(14)) {
    case 9: return offset(subject, 1);
    case 10: return offset(subject, -1U);
    case 11: return convert(subject, subject.type == &kU32 ? &kI32 : &kU32);
    case 12: return operation(Op::kSubtract, {limit(focus.goal, subject.type, slip() - 1), subject});
    case 13: {
      const Op op = choices_.among(std::array{Op::kAdd, Op::kSubtract, Op::kMultiply, Op::kDivide});
      return operation(op, {subject, expression(subject.type, 0)});
    }
    default: return subject;
  }
}

// A scalar that needs the goal's guard, unless the operand is known to be safe.
Node Generator::guarded(const Goal& goal, Node operand) {
  const bool is_second = choices_.one_in(2);
  if (goal.guard == Goal::kShift) {
    return operation(is_second ? Op::kShiftRight : Op::kShiftLeft,
                     {expression(integer_type(), 0), convert(std::move(operand), &kU32)});
  }
  if (goal.guard == Goal::kDivisor) {
    return operation(is_second ? Op::kRemainder : Op::kDivide, {expression(operand.type, 0), operand});
  }
  Node element = index(goal.array, std::move(operand));
  const Type* scalar = element.type == &kRecord ? &kU32 : scalar_of(element.type);
  return descend(std::move(element), scalar, 0);
}

// An index that is out of bounds just when a value is at the end of the range that it was seen to have. So an analysis
// whose range for the value is too narrow by one is caught, whatever the value is made of.
Node Generator::probe() {
  const Type* type = integer_type();
  Node value = choices_.one_in(2) ? expression(type, 2) : place(type, Access::kValue, 0);
  make_runtime(value);
  const auto number = static_cast<uint32_t>(program_.edges.size());
  const Node watched{Kind::kWatch, type, value.text, {value}, number};
  const Node edge{Kind::kEdge, type, fmt::format("edge{}", number), {}, number, Access::kConstant};
  const bool is_upper = choices_.one_in(2);
  const uint32_t distance = choices_.one_in(4) ? 1 : 2;
  program_.edges.push_back({type, is_upper, is_upper ? -distance : distance});
  const Node beyond = operation(is_upper ? Op::kMax : Op::kMin, {watched, edge});
  return index(probed_, operation(Op::kSubtract, {is_upper ? beyond : edge, is_upper ? edge : beyond}));
}

Course Generator::course(const Node& counter) {
  const Type* type = counter.type;
  const Goal aim = goal();
  const bool is_up = !choices_.one_in(3);
  const bool is_extreme = choices_.one_in(4);
  Node start = is_up ? literal(type, -slip()) : limit(aim, type, slip() - 1);
  Node bound = is_up ? limit(aim, type, slip()) : literal(type, slip());
  Op test = is_up ? Op::kLess : type == &kU32 ? Op::kGreater : Op::kGreaterEqual;
  if (is_extreme) {
    const uint32_t lowest = type == &kU32 ? 0 : 1U << 31;
    const uint32_t gap = choices_.below(4);
    bound = choices_.one_in(2) ? unknown(type) : literal(type, is_up ? lowest - 1 - gap : lowest + gap);
    start = offset(bound, is_up ? -choices_.below(6) : choices_.below(6));
    test = is_up ? Op::kLess : Op::kGreater;
  } else if (choices_.one_in(4)) {
    (choices_.one_in(3) == is_up ? start : bound) = confined(aim, type, 1);
  }
  if (choices_.one_in(is_extreme ? 2 : is_up ? 8 : 24)) test = is_up ? Op::kLessEqual : Op::kGreaterEqual;
  if (choices_.one_in(24)) test = Op::kNotEqual;

  Op op = is_up != choices_.one_in(64) ? Op::kAdd : Op::kSubtract;
  Node amount = literal(type, choices_.one_in(is_extreme ? 2 : 4) ? 2 + choices_.below(3) : 1);
  switch (choices_.below(20)) {
    case 11: amount = operation(Op::kAdd, {confined({Goal::kIndex, 3}, type, 0), literal(type, 1 - slip())}); break;
    case 12: amount = literal(type, (1 + choices_.below(7)) << 29); break;
    case 13:
    case 14:
      op = is_up ? Op::kShiftLeft : Op::kShiftRight;
      amount = literal(&kU32, choices_.one_in(16) ? 0 : 1 + choices_.below(2));
      if (choices_.one_in(2)) {
        op = is_up ? Op::kMultiply : Op::kDivide;
        amount = literal(type, amount.number + 1);
      }
      if (is_up && !choices_.one_in(4)) start = literal(type, 1 + slip());
      if (!is_up && !choices_.one_in(8)) test = Op::kGreater;
      break;
    case 15:
      op = op == Op::kAdd ? Op::kSubtract : Op::kAdd;
      amount = literal(type, -amount.number);
      break;
    default: break;
  }
  focuses_.push_back({aim, counter});
  const Node tested = choices_.one_in(12) ? near({aim, counter}) : counter;
  return {start, comparison(test, {tested, convert(bound, tested.type)}),
          choices_.one_in(4) ? assign({counter, operation(op, {counter, amount})}) : update(op, {counter, amount})};
}

}  // namespace woad::test::guards
