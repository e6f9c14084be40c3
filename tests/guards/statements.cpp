// Statements and control flow.
#include <fmt/format.h>

#include "guards/generator.hpp"

namespace woad::test::guards {

Node Generator::declaration(Node value) {
  const bool is_variable = !choices_.one_in(3);
  Node variable = name(value.type, is_variable ? Access::kLocal : Access::kValue);
  const bool is_component = !value.children.empty() && is_vector(value.children[0].type);
  if (value.access >= Access::kReadOnly && !is_component && choices_.one_in(3)) {
    scope_.push_back({Kind::kName, value.type, fmt::format("(*{})", variable.text), {}, variable.number, value.access});
    return declare("let", variable, address(std::move(value)));
  }
  scope_.push_back(variable);
  if (is_variable && choices_.one_in(2)) results_.push_back(variable);
  return declare(is_variable ? "var" : "let", variable, std::move(value));
}

Node Generator::assignment() {
  Node target = choices_.one_in(4) ? recent_focus().subject : place(any_type(), Access::kGlobal, 1);
  if (target.access < Access::kGlobal) target = place(integer_type(), Access::kGlobal, 1);
  const Type* type = target.type;
  if ((scalar_of(type) != &kI32 && scalar_of(type) != &kU32) || choices_.one_in(2)) {
    return assign({target, expression(type, static_cast<int>(choices_.below(3)))});
  }
  const auto op = static_cast<Op>(choices_.below(choices_.one_in(2) ? 10 : 2));
  return update(op, {target, expression(op >= Op::kShiftLeft ? shaped(&kU32, type) : type, 0)});
}

Node Generator::use() {
  const Focus focus = recent_focus();
  Node operand = near(focus);
  if (focuses_.empty() || choices_.one_in(4)) {
    operand = confined(focus.goal, integer_type(), 2);
    if (focus.goal.guard == Goal::kDivisor) {
      operand = offset(operand, choices_.one_in(3) ? slip() - focus.goal.count - 1 : 1 - slip());
    }
  }
  const Node value = guarded(focus.goal, std::move(operand));
  return value.access >= Access::kGlobal && choices_.one_in(3) ? assign({value, expression(value.type, 0)})
                                                               : note(value);
}

Node Generator::jump(bool may_continue) {
  const uint32_t choice = choices_.below(5);
  if (choice < 2 && context_.may_continue && may_continue) return {Kind::kContinue, nullptr, "continue;\n"};
  if (choice < 4 && context_.may_break) return {Kind::kBreak, nullptr, "break;\n"};
  if (!context_.may_return || (context_.result == nullptr && choice < 3)) return {};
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

// `start` is a statement.
Node Generator::loop_around(const Node& start, const Course& course, int depth) {
  const auto outer = context_;
  context_.may_break = context_.may_continue = true;
  Node body = block(depth);
  context_.may_return = context_.may_break = context_.may_continue = false;
  Node continuing = course.step;
  Node test = literal(&kBool, 1);
  Node last_test = literal(&kBool, 0);
  const Node exit = branch({operation(Op::kNot, {course.test}), {Kind::kBreak, nullptr, "break;\n"}});
  const auto clause = [](const Node& statement) { return statement.text.substr(0, statement.text.size() - 2); };
  std::string text;
  const uint32_t form = choices_.below(8);
  if (form < 3) {
    test = course.test;
    text = fmt::format("for (; {}; {}) {{\n{}}}\n", test.text, clause(course.step), body.text);
  } else if (form == 3) {
    test = course.test;
    body = choices_.one_in(3) ? sequence({course.step, body}) : sequence({body, course.step});
    continuing = {};
    text = fmt::format("while {} {{\n{}}}\n", test.text, body.text);
  } else {
    if (form == 4) body = sequence({exit, body});
    if (form == 5) body = sequence({body, exit});
    if (form > 5) last_test = exit.children[0];
    if (choices_.one_in(4)) continuing = sequence({continuing, block(0)});
    if (choices_.one_in(16)) continuing = branch({condition(0), continuing});
    text = fmt::format("loop {{\n{}continuing {{\n{}{}}}\n}}\n", body.text, continuing.text,
                       form > 5 ? fmt::format("break if {};\n", last_test.text) : "");
  }
  context_ = outer;
  return sequence({start, {Kind::kLoop, nullptr, text, {test, body, continuing, last_test}}});
}

// The counter outlives the loop.
Node Generator::loop(int depth) {
  const Type* type = integer_type();
  const bool is_new = !choices_.one_in(5);
  const Node counter = is_new ? name(type, Access::kLocal) : place(type, Access::kGlobal, 0);
  Course path = course(counter);
  const Node start = is_new ? declare("var", counter, path.start) : assign({counter, path.start});
  if (is_new) scope_.push_back(counter);
  if (choices_.one_in(8)) {
    const bool is_or = choices_.one_in(4);
    path.test = logical(is_or, {path.test, condition(0)});
  }
  return loop_around(start, path, depth);
}

Node Generator::statement(int depth) {
  const uint32_t choice = choices_.below(depth > 0 ? 20 : 13);
  if (choice < 3) return use();
  if (choice < 5) return note(probe());
  if (choice < 9) return assignment();
  if (choice == 9) return declaration(expression(any_type(), 2));
  if (choice == 10) return branch({condition(0), choices_.one_in(2) ? jump(true) : assignment()});
  if (choice == 11 && !program_.functions.empty()) {
    Node node = call(choices_.below(program_.functions.size()), 1);
    if (!node.text.empty()) node.text += ";\n";
    return node;
  }
  if (choice < 13)
    return declaration(choices_.one_in(2) ? near(recent_focus()) : place(integer_type(), Access::kValue, 1));
  if (choice < 16) return if_statement(depth - 1);
  return choice < 19 ? loop(depth - 1) : switch_statement(depth - 1);
}

Node Generator::block(int depth, bool may_jump, bool may_continue) {
  const size_t names = scope_.size();
  const size_t focuses = focuses_.size();
  const size_t results = results_.size();
  std::vector<Node> statements(1 + choices_.below(3));
  for (Node& node : statements) node = statement(depth);
  for (; results_.size() > results; results_.pop_back()) statements.push_back(note(results_.back()));
  if (may_jump && choices_.one_in(3)) statements.push_back(jump(may_continue));
  scope_.resize(names);
  focuses_.resize(focuses);
  return sequence(std::move(statements));
}

}  // namespace woad::test::guards
