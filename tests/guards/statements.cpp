// Statements and control flow.
#include <fmt/format.h>

#include "guards/generator.hpp"

namespace woad::test::guards {

Node Generator::declaration(Node value) {
  const bool is_variable = !choices_.one_in(3);
  Node variable = name(value.type, is_variable ? Access::kLocal : Access::kValue);

  if (value.access >= Access::kReadOnly && !is_component(value) && choices_.one_in(3)) {
    variable.access = value.access;
    scope_.push_back(dereference(variable));
    return declare("let", variable, address(std::move(value)));
  }
  scope_.push_back(variable);
  if (is_variable && choices_.below(3) != 0) results_.push_back(variable);
  return declare(is_variable ? "var" : "let", variable, std::move(value));
}

// An assignment, at times one that is hidden behind a pointer or in a callee.
Node Generator::store(const Node& target, const Node& value) {
  const uint32_t route = is_component(target) ? 0 : choices_.below(4);
  if (route == 2) {
    const Node pointer = name(target.type, target.access);
    return sequence({declare("let", pointer, address(target)), assign({dereference(pointer), value})});
  }
  if (route == 3 && target.access == Access::kLocal && (target.type == &kI32 || target.type == &kU32)) {
    const uint32_t setter = target.type == &kI32 ? 0 : 1;
    const std::string text = fmt::format("f{}(&{}, {});\n", setter, target.text, value.text);
    return {Kind::kCall, nullptr, text, {address(target), value}, setter};
  }
  return assign({target, value});
}

Node Generator::assignment() {
  Node target = choices_.one_in(4) ? recent_focus().subject : place(any_type(), Access::kBuffer, 1);
  if (target.access < Access::kBuffer) target = place(integer_type(), Access::kBuffer, 1);
  const Type* type = target.type;
  if ((scalar_of(type) != &kI32 && scalar_of(type) != &kU32) || choices_.one_in(2)) {
    return store(target, expression(type, static_cast<int>(choices_.below(3))));
  }
  const auto op = static_cast<Op>(choices_.below(choices_.one_in(2) ? 10 : 2));
  return update(op, {target, expression(op >= Op::kShiftLeft ? shaped(&kU32, type) : type, 0)});
}

// Local variables that take each other's values, which makes phis that depend on each other.
Node Generator::copies() {
  std::vector<Node> statements(1 + choices_.below(3));
  for (Node& node : statements) {
    const Node target = place(choices_.one_in(4) ? any_type() : integer_type(), Access::kLocal, 0);
    if (target.type == nullptr) continue;
    node = assign({target, choices_.one_in(4) ? expression(target.type, 0) : place(target.type, Access::kLocal, 0)});
  }
  return sequence(std::move(statements));
}

Node Generator::use() {
  const Focus focus = recent_focus();
  Node operand = near(focus);
  if (focuses_.empty() || choices_.one_in(3)) {
    operand = confined(focus.goal, integer_type(), 2);
    if (focus.goal.guard == Goal::kDivisor) {
      operand = offset(operand, choices_.one_in(3) ? slip() - focus.goal.count - 1 : 1 - slip());
    }
  }
  const Node value = guarded(focus.goal, std::move(operand));
  return value.access >= Access::kBuffer && choices_.one_in(3) ? assign({value, expression(value.type, 0)})
                                                               : note(value);
}

Node Generator::call_statement(uint32_t function) {
  Node node = call(function, 1);
  if (node.type != nullptr) return declaration(std::move(node));
  if (!node.text.empty()) node.text += ";\n";
  return node;
}

Node Generator::jump(bool may_continue) {
  const uint32_t choice = choices_.below(5);
  if (choice < 2 && context_.may_continue && may_continue) return {Kind::kContinue, nullptr, "continue;\n"};
  if (choice < 4 && context_.may_break) return {Kind::kBreak, nullptr, "break;\n"};
  if (!context_.may_return || (context_.result == nullptr && choice < 3)) return copies();
  if (context_.result == nullptr) return {Kind::kReturn, nullptr, "return;\n"};
  const Node value = expression(context_.result, 1);
  return {Kind::kReturn, nullptr, fmt::format("return {};\n", value.text), {value}};
}

// The last arm of a branch never continues, since WGSL refuses a loop whose only exit cannot be reached.
Node Generator::if_statement(int depth) {
  switch (choices_.below(8)) {
    case 3: return branch({operation(Op::kNot, {condition(1)}), jump(true)});
    case 4: return branch({condition(1), {}, jump(false)});
    case 5: return branch({condition(1), block(depth, true), if_statement(depth - 1)});
    case 6:
    case 7: return branch({condition(2), block(depth, true), block(depth, true, false)});
    default: return branch({condition(1), block(depth, true)});
  }
}

Node Generator::switch_statement(int depth) {
  const Focus focus{goal(), place(integer_type(), Access::kValue, 0)};
  focuses_.push_back(focus);
  const Node selector = choices_.one_in(2) ? confined({Goal::kIndex, 4}, integer_type(), 0) : near(focus);
  Node node{Kind::kSwitch, nullptr, fmt::format("switch {} {{\n", selector.text), {selector}};
  const auto outer = context_;
  context_.may_break = true;
  const uint32_t count = 1 + choices_.below(4);
  const uint32_t fallback = choices_.below(count);
  uint32_t next = -slip();
  for (uint32_t i = 0; i < count; ++i) {
    Node arm{Kind::kCase, nullptr, i == fallback ? "default, " : "", {block(depth, true, i + 1 < count)}};
    arm.number = i == fallback ? 1 : 0;
    for (uint32_t more = 1 + choices_.below(2) - arm.number; more > 0; --more, next += 1 + choices_.below(2)) {
      arm.text += arm.children.emplace_back(literal(selector.type, next)).text + ", ";
    }
    node.text += fmt::format("case {}{{\n{}}}\n", arm.text, arm.children[0].text);
    node.children.push_back(std::move(arm));
  }
  context_ = outer;
  node.text += "}\n";
  return node;
}

Node Generator::loop_around(Node body, const Course& course) {
  const auto outer = context_;

  context_.may_return = context_.may_break = context_.may_continue = false;
  Node continuing = course.step;
  Node test = literal(&kBool, 1);
  Node last_test = literal(&kBool, 0);
  const Node exit = branch({operation(Op::kNot, {course.test}), {Kind::kBreak, nullptr, "break;\n"}});
  const auto clause = [](const Node& statement) { return statement.text.substr(0, statement.text.size() - 2); };
  std::string text;
  const uint32_t form = choices_.below(9);
  if (form < 4) {
    test = course.test;
    text = fmt::format("for (; {}; {}) {{\n{}}}\n", test.text, clause(course.step), body.text);
  } else if (form == 4) {
    test = course.test;
    body = choices_.one_in(2) ? sequence({course.step, body}) : sequence({body, course.step});
    continuing = {};
    text = fmt::format("while {} {{\n{}}}\n", test.text, body.text);
  } else {
    if (form == 5) body = sequence({exit, body});
    if (form == 6) body = sequence({body, exit});
    if (form > 6) last_test = exit.children[0];
    if (choices_.one_in(4)) continuing = sequence({continuing, block(0)});
    if (choices_.one_in(32)) continuing = branch({condition(0), continuing});
    text = fmt::format("loop {{\n{}continuing {{\n{}{}}}\n}}\n", body.text, continuing.text,
                       form > 6 ? fmt::format("break if {};\n", last_test.text) : "");
  }
  context_ = outer;
  return {Kind::kLoop, nullptr, text, {test, body, continuing, last_test}};
}

// The counter outlives the loop.
Node Generator::loop(int depth) {
  const Type* type = integer_type();
  const bool is_new = !choices_.one_in(5);
  const Node counter = is_new ? name(type, Access::kLocal) : place(type, Access::kBuffer, 0);
  Course path = course(counter);
  Node start = is_new ? declare("var", counter, path.start) : assign({counter, path.start});
  if (is_new) scope_.push_back(counter);
  if (choices_.one_in(8)) {
    const bool is_or = choices_.one_in(8);
    path.test = logical(is_or, {path.test, condition(0)});
  }
  const auto outer = context_;
  context_.may_break = context_.may_continue = true;
  Node body = block(depth);
  context_ = outer;
  if (choices_.one_in(8)) {
    const Node reset = store(counter, choices_.one_in(2) ? path.start : constant(type));
    body = sequence({choices_.one_in(2) ? reset : branch({condition(0), reset}), body});
  }
  // With a second way out, the values of a counter that wraps around or stands still can be compared too.
  if (choices_.one_in(2)) {
    const Node laps = name(&kU32, Access::kLocal);
    start = sequence({start, declare("var", laps, literal(&kU32, 0))});
    const Node exit = branch({operation(Op::kGreater, {laps, literal(&kU32, 9)}), {Kind::kBreak, nullptr, "break;\n"}});
    body = sequence({exit, update(Op::kAdd, {laps, literal(&kU32, 1)}), body});
  }
  return sequence({start, loop_around(body, path)});
}

Node Generator::statement(int depth) {
  const uint32_t choice = choices_.below(depth > 0 ? 20 : 13);
  if (choice == 0) return {};  // So that shrinking can leave nothing.
  if (choice < 3) return use();
  if (choice < 5) return note(probe());
  if (choice < 8) return assignment();
  if (choice == 8) return copies();
  if (choice == 9) return declaration(expression(any_type(), 2));
  if (choice == 10) return branch({condition(0), choices_.one_in(2) ? jump(true) : assignment()});
  if (choice == 11) return call_statement(choices_.below(program_.functions.size()));
  if (choice < 13) {
    return declaration(choices_.one_in(2) ? near(recent_focus()) : place(integer_type(), Access::kValue, 1));
  }
  if (choice < 16) return if_statement(depth - 1);
  return choice < 19 ? loop(depth - 1) : switch_statement(depth - 1);
}

Node Generator::block(int depth, bool may_jump, bool may_continue) {
  const size_t names = scope_.size();
  const size_t focuses = focuses_.size();
  const size_t results = results_.size();
  std::vector<Node> statements(1 + choices_.below(3));
  for (Node& node : statements) node = choices_.one_in(3) ? use() : statement(depth);
  for (; results_.size() > results; results_.pop_back()) statements.push_back(note(results_.back()));
  if (may_jump && choices_.one_in(3)) statements.push_back(jump(may_continue));
  scope_.resize(names);
  focuses_.resize(focuses);
  return sequence(std::move(statements));
}

}  // namespace woad::test::guards
