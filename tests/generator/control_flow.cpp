// Blocks, branches, loops and jumps.
#include <fmt/format.h>

#include <array>

#include "generator/generator.hpp"

namespace woad::test {
namespace {

constexpr int kConditionDepth = 2;

Expression pick_condition(Generator& g) { return pick_expression(g, g.types.basic(Scalar::kBool), kConditionDepth); }

const Type* pick_integer_type(Generator& g) { return g.types.basic(g.choices.one_in(2) ? Scalar::kI32 : Scalar::kU32); }

// Nothing, if the chosen jump is not allowed here.
Code pick_jump(Generator& g) {
  const uint32_t choice = g.choices.below(3);
  const std::optional<Id> label = std::array{g.scope.break_label, g.scope.continue_label, g.scope.return_label}[choice];
  if (!label) return {};
  return choice == 2 ? pick_return(g, *label) : Code{choice == 0 ? "break;\n" : "continue;\n", {Exit{*label}}};
}

// What the kinds of loop share. Only `step` changes the counter, and `test` leaves the loop within `laps` steps.
struct Loop {
  Id label;
  uint32_t laps;
  Action start, test, step, body;
  std::vector<std::string> texts;  // Of those four.
};

Loop pick_loop_parts(Generator& g) {
  const Id label = g.new_id();
  const uint32_t laps = 1 + g.choices.below(3);
  const bool counts_down = g.choices.one_in(3);
  const Expression counter = g.new_name(pick_integer_type(g));
  const Type* type = counter.type;
  const Expression first = operation(type, fmt::format("{}({})", type->name, counts_down ? laps : 0));
  g.scope.variables.push_back({counter, Space::kNone, counter.id});
  g.scope.copies *= static_cast<int>(laps);

  const std::string bound =
      g.choices.one_in(3) ? fmt::format("#T($u % {})", laps + 1) : std::to_string(counts_down ? 0 : laps);
  Expression goes_on = fill(g, {(counts_down ? "($T > " : "($T < ") + bound + ")"}, type, 1, {counter});
  goes_on.type = g.types.basic(Scalar::kBool);

  const Id continue_label = g.new_id();
  g.scope.break_label = label;
  g.scope.continue_label = continue_label;
  const Code body = pick_block(g);
  return {.label = label,
          .laps = laps,
          .start = Bind{counter.id, first},
          .test = If{goes_on, {}, {Exit{label}}},
          .step = Assign{counter, operation(type, counts_down ? "{0} - 1" : "{0} + 1", {counter})},
          .body = Block{continue_label, body.actions},
          .texts = {fmt::format("var {} = {}", counter.text, first.text), goes_on.text,
                    counter.text + (counts_down ? "--" : "++"), body.text}};
}

}  // namespace

Code pick_statements(Generator& g) {
  Code code;
  for (uint32_t count = g.choices.below(4); count != 0 && g.fuel > 0; --count) code += pick_statement(g);
  return code;
}

Code pick_block(Generator& g) {
  const NestedScope nested(g);
  ++g.scope.depth;
  Code code = pick_statements(g);
  if (g.choices.one_in(2)) {
    const Expression condition = pick_condition(g);
    const Code jump = pick_jump(g);
    code += {fmt::format("if {} {{\n{}}}\n", condition.text, jump.text), {If{condition, jump.actions}}};
    code += pick_statement(g);
  }
  if (g.choices.one_in(4)) code += pick_jump(g);
  return code;
}

Code pick_return(Generator& g, Id label) {
  const std::optional<Expression> result = g.scope.result;
  if (!result) return {"return;\n", {Exit{label}}};
  const Expression value = pick_expression(g, result->type, kExpressionDepth - 1);
  return {fmt::format("return {};\n", value.text), {Assign{*result, value}, Exit{label}}};
}

Code pick_if(Generator& g) {
  const Expression condition = pick_condition(g);
  const Code then = pick_block(g);
  Code otherwise;
  if (const uint32_t choice = g.choices.below(4); choice == 3 && g.fuel > 0) {
    otherwise = pick_if(g);
    otherwise.text = " else " + otherwise.text;
  } else if (choice == 2) {
    otherwise = pick_block(g);
    otherwise.text = " else {\n" + otherwise.text + "}\n";
  }
  return {fmt::format("if {} {{\n{}}}{}", condition.text, then.text, otherwise.text.empty() ? "\n" : otherwise.text),
          {If{condition, then.actions, otherwise.actions}}};
}

Code pick_switch(Generator& g) {
  const NestedScope nested(g);
  const Id label = g.new_id();
  g.scope.break_label = label;
  const Expression selector = fill(g, {"($T % 5)"}, pick_integer_type(g), kConditionDepth);
  const Expression value = g.new_name(selector.type);
  const uint32_t clause_count = 1 + g.choices.below(3);
  const uint32_t default_clause = g.choices.below(clause_count);
  int next_case = selector.type->scalar == Scalar::kI32 ? -2 : 0;

  Code code = {"", {Bind{value.id, selector}}};
  Actions by_default;
  for (uint32_t clause = 0; clause < clause_count; ++clause) {
    std::vector<std::string> cases;
    std::string matches = "false";
    for (uint32_t count = g.choices.below(2) + (clause == default_clause ? 0 : 1); count != 0; --count) {
      cases.push_back(std::to_string(next_case++));
      matches += " | ({0} == " + cases.back() + ")";
    }
    Code body = pick_block(g);
    body.actions.emplace_back(Exit{label});
    if (clause == default_clause) {
      cases.emplace_back("default");
      by_default = body.actions;
    } else {
      code.actions.emplace_back(If{operation(g.types.basic(Scalar::kBool), matches, {value}), body.actions});
    }
    code.text += fmt::format("case {} {{\n{}}}\n", fmt::join(cases, ", "), body.text);
  }
  code += {"", by_default};
  return {fmt::format("switch {} {{\n{}}}\n", selector.text, code.text), {Block{label, code.actions}}};
}

Code pick_loop(Generator& g) {
  const NestedScope nested(g);
  Loop loop = pick_loop_parts(g);
  const auto finish = [&](const std::string& pattern, const Actions& lap) {
    const Block laps = {g.new_id(), lap, loop.laps};
    return Code{substitute(pattern, loop.texts), {loop.start, Block{loop.label, {laps, loop.test}}}};
  };
  switch (g.choices.below(3)) {
    case 0: return finish("for ({0}; {1}; {2}) {{\n{3}}}\n", {loop.test, loop.body, loop.step});
    case 1: return finish("{0};\nwhile {1} {{\n{2};\n{3}}}\n", {loop.test, loop.step, loop.body});
    default: break;
  }
  g.scope.break_label = g.scope.continue_label = g.scope.return_label = std::nullopt;
  const Code continuing = pick_block(g);
  loop.texts.push_back(continuing.text);
  return finish("{0};\nloop {{\n{3}continuing {{\n{4}{2};\nbreak if !{1};\n}}\n}}\n",
                {loop.body, Block{g.new_id(), continuing.actions}, loop.step, loop.test});
}

}  // namespace woad::test
