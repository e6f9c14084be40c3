// Variables, and paths into them and into values.
#include <fmt/core.h>

#include <algorithm>

#include "generator/generator.hpp"

namespace woad::test {
namespace {

Expression pick_index(Generator& g, size_t count, int depth) {
  const Type* type = g.types.basic(g.choices.one_in(2) ? Scalar::kI32 : Scalar::kU32);
  const bool may_leave_bounds = g.has_robustness && g.scope.latest == Stage::kRuntime && g.choices.one_in(3);
  return fill(g, {may_leave_bounds ? "$!T" : fmt::format("#T($u % {})", count)}, type, depth);
}

// The part `number`, or another of its type.
Expression pick_part(Generator& g, Expression whole, uint32_t number, int depth) {
  if (whole.kind == Expression::Kind::kName && whole.text.starts_with("(*") && g.choices.one_in(2)) {
    whole.text = whole.text.substr(2, whole.text.size() - 3);  // `p.x` is `(*p).x`.
  }
  Expression part = part_of(whole, number);
  if (whole.type->kind != Type::Kind::kStruct && g.fuel > 0 && g.choices.one_in(depth == 0 ? 6 : 2)) {
    const Expression& index = part.operands.emplace_back(pick_index(g, whole.type->parts.size(), depth));
    part.text = fmt::format("{}[{}]", whole.text, index.text);
    part.stage = std::max(part.stage, index.stage);
  } else if (whole.type->kind == Type::Kind::kVector && g.choices.one_in(2)) {
    part.text = whole.text + '.' + "xyzw"[number];
  }
  return part;
}

}  // namespace

std::optional<Variable> pick_variable(Generator& g, const std::function<bool(const Variable&)>& fits) {
  std::vector<const Variable*> candidates;
  for (const Variable& variable : g.scope.variables) {
    if (variable.name.stage <= g.scope.latest && fits(variable)) candidates.push_back(&variable);
  }
  if (candidates.empty()) return std::nullopt;
  const Variable* variable = g.choices.among(candidates);
  if (variable->is_global) g.mentioned_globals.insert(variable->root);
  return *variable;
}

Expression pick_part_of_type(Generator& g, Expression whole, const Type* type, int depth) {
  while (whole.type != type) {
    std::vector<uint32_t> numbers;
    for (uint32_t i = 0; i < whole.type->parts.size(); ++i) {
      if (whole.type->parts[i]->holds(type)) numbers.push_back(i);
    }
    whole = pick_part(g, whole, g.choices.among(numbers), depth);
  }
  return whole;
}

Expression pick_any_part(Generator& g, Expression whole, bool needs_address) {
  const Type::Kind smallest = needs_address ? Type::Kind::kVector : Type::Kind::kScalar;
  while (whole.type->kind > smallest && g.choices.below(whole.type->is_scalar_or_vector() ? 2 : 4) != 0) {
    whole = pick_part(g, whole, g.choices.below(whole.type->parts.size()), 1);
  }
  return whole;
}

}  // namespace woad::test
