// Statements that do not branch.
#include <fmt/core.h>

#include <array>

#include "generator/generator.hpp"

namespace woad::test {
namespace {

// A vec4u that changes if any one scalar of the value does. It drops the sign of a zero, which WGSL leaves open.
std::string digest(const Type* type, const std::string& value) {
  if (!type->is_scalar_or_vector()) {
    const auto digest_part = [&](size_t i) { return digest(type->parts[i], value + type->accessor(i)); };
    std::string sum = digest_part(0);
    for (size_t i = 1; i < type->parts.size(); ++i) sum = fmt::format("({} * 31 + {})", sum, digest_part(i));
    return sum;
  }
  constexpr std::array kWidenings = {"vec4({})", "{}.xyxy", "{}.xyzx", "{}"};
  const std::string four = substitute(kWidenings.at(type->rows - 1), {value});
  // Scaling lets a wrong fraction show.
  return type->is_float() ? "vec4u(vec4i(" + four + " * 64))" : "vec4u(" + four + ")";
}

Code pick_declaration(Generator& g) {
  const Type* type = pick_type(g);
  switch (g.choices.below(6)) {
    case 0: {
      const Expression name = g.new_name(type);
      g.scope.variables.push_back({name, Space::kFunction, name.id});
      return {fmt::format("var {}: {};\n", name.text, type->name), {Bind{name.id, zero(type)}}};
    }
    case 1: return declare(g, "const", pick_early_expression(g, type, Stage::kConst));
    case 2:
    case 3: return declare(g, "let", pick_expression(g, type));
    default: return declare(g, "var", pick_expression(g, type));
  }
}

Code pick_pointer(Generator& g) {
  const auto pointee = pick_variable(g, [](const Variable& one) { return one.space != Space::kNone; });
  if (!pointee) return {};
  const Expression address = address_of(pick_any_part(g, pointee->name, true));
  Expression name = g.new_name(address.type);
  Code code = {fmt::format("let {} = {};\n", name.text, address.text), {Bind{name.id, address}}};
  name.text = "(*" + name.text + ")";
  g.scope.variables.push_back({name, pointee->space, pointee->root});
  return code;
}

Expression pick_new_value(Generator& g, const Expression& target) {
  return fill(g, g.choices.among(assignment_forms(*target.type)), target.type, kExpressionDepth - 1, {target});
}

Code pick_swizzle_assignment(Generator& g, const Expression& vector) {
  std::string unused("xyzw", vector.type->rows);
  std::string letters;
  for (uint32_t count = 2 + g.choices.below(vector.type->rows - 1); count != 0; --count) {
    const uint32_t at = g.choices.below(unused.size());
    letters += unused[at];
    unused.erase(at, 1);
  }
  const Type* type = g.types.basic(vector.type->scalar, letters.size());
  const Expression assignment = pick_new_value(g, operation(type, "{0}." + letters, {vector}));
  const Expression value = g.new_name(type);
  Code code = {assignment.text + ";\n", {Bind{value.id, assignment}}};
  for (uint32_t i = 0; i < letters.size(); ++i) {
    code.actions.emplace_back(Assign{part_of(vector, std::string_view("xyzw").find(letters[i])), part_of(value, i)});
  }
  return code;
}

Code pick_assignment(Generator& g) {
  const auto variable = pick_variable(g, [](const Variable& one) { return is_writable(one.space); });
  if (!variable) return pick_declaration(g);
  // The left side is evaluated once, and first.
  const Expression place = pick_any_part(g, variable->name, false);
  Expression target = g.new_name(place.type);
  target.text = place.text;
  Code code = {"", {Bind{target.id, address_of(place)}}};
  if (place.type->kind == Type::Kind::kVector && g.choices.one_in(2)) return code += pick_swizzle_assignment(g, target);
  const Expression assignment = pick_new_value(g, target);
  return code += {assignment.text + ";\n", {Assign{target, assignment}}};
}

Code discard_value(Generator& g, const std::string& prefix, const Expression& value) {
  return {prefix + value.text + ";\n", {Bind{g.new_id(), value}}};
}

}  // namespace

Code declare(Generator& g, const std::string& keyword, const Expression& value) {
  const Stage stage = keyword == "const" ? Stage::kConst : keyword == "override" ? Stage::kOverride : Stage::kRuntime;
  const Space space = keyword == "var" ? Space::kFunction : keyword == "var<private>" ? Space::kPrivate : Space::kNone;
  const Expression name = g.new_name(value.type, stage);
  g.scope.variables.push_back({name, space, name.id});
  return {fmt::format("{} {} = {};\n", keyword, name.text, value.text), {Bind{name.id, value}}};
}

Code observe(Generator& g, const Expression& value) {
  Code code = declare(g, "let", value);
  const Type* type = g.types.basic(Scalar::kU32, 4);
  Expression output = g.new_name(type);
  output.text = fmt::format("out[{}]", g.outputs.size());
  g.outputs.push_back(output);
  const Expression sum =
      operation(type, "{0} * 33 + " + digest(value.type, "{1}"), {output, g.scope.variables.back().name});
  return code += {fmt::format("{} = {};\n", output.text, sum.text), {Assign{output, sum}}};
}

Code pick_statement(Generator& g) {
  switch (g.choices.below(g.can_nest() ? 20 : 13)) {
    case 0:
    case 1:
    case 2: return observe(g, pick_expression(g, pick_type(g)));
    case 3:
    case 4:
    case 5: return pick_declaration(g);
    case 6: return pick_pointer(g);
    case 7: return discard_value(g, "_ = ", pick_expression(g, pick_type(g), 1));
    case 13:
    case 14: return discard_value(g, "", pick_call(g, nullptr));
    case 15:
    case 16: return pick_if(g);
    case 17: return pick_switch(g);
    case 18:
    case 19: return pick_loop(g);
    default: return pick_assignment(g);
  }
}

}  // namespace woad::test
