// A function is made at its first call, to fit the arguments there.
//
// For WGSL's alias analysis, the pointers of a call have different roots, and none is a global that the callee
// mentions. A new callee keeps to that because it cannot see those globals.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "generator/generator.hpp"

namespace woad::test {
namespace {

constexpr int kArgumentDepth = 1;

std::string spell_parameter(const Variable& parameter) {
  constexpr std::array kSpaces = {"", "uniform", "storage", "storage", "workgroup", "private", "function"};
  const std::string& type = parameter.name.type->name;
  if (parameter.space == Space::kNone) return fmt::format("v{}: {}", parameter.root, type);
  return fmt::format("v{}: ptr<{}, {}{}>", parameter.root, kSpaces.at(static_cast<size_t>(parameter.space)), type,
                     parameter.space == Space::kStorage ? ", read_write" : "");
}

Expression call(Generator& g, const Callee& callee, const std::vector<Expression>& arguments) {
  g.mentioned_globals.insert(callee.globals.begin(), callee.globals.end());
  std::vector<std::string> texts;
  texts.reserve(arguments.size());
  for (const Expression& argument : arguments) texts.push_back(argument.text);
  return {.kind = Expression::Kind::kCall,
          .type = callee.result,
          .stage = Stage::kRuntime,
          .text = fmt::format("{}({})", callee.name, fmt::join(texts, ", ")),
          .operands = arguments,
          .callee = callee.function};
}

Callee pick_function(Generator& g, const Type* result, const std::vector<Variable>& parameters,
                     const std::set<Id>& hidden) {
  const NestedScope nested(g);
  const std::set<Id> outer_globals = std::exchange(g.mentioned_globals, {});
  const int fuel = g.fuel;
  const Id label = g.new_id();
  const Expression returned = g.new_name(result != nullptr ? result : g.types.basic(Scalar::kU32));
  g.scope = {
      .variables = g.scope.variables, .return_label = label, .depth = g.scope.depth + 1, .copies = g.scope.copies};
  if (result != nullptr) g.scope.result = returned;
  std::erase_if(g.scope.variables, [&](const Variable& one) { return !one.is_global || hidden.contains(one.root); });

  Function function = {.result = returned.id};
  std::vector<std::string> declarations;
  for (const Variable& parameter : parameters) {
    g.scope.variables.push_back(parameter);
    function.parameters.push_back(parameter.name.id);
    declarations.push_back(spell_parameter(parameter));
  }
  Code body = pick_statements(g);
  if (result != nullptr) body += pick_return(g, label);
  function.body = {Bind{returned.id, zero(returned.type)}, Block{label, body.actions}};

  const std::string name = fmt::format("fn{}", label);
  g.functions += fmt::format("fn {}({}){} {{\n{}}}\n", name, fmt::join(declarations, ", "),
                             result != nullptr ? " -> " + result->name : "", body.text);
  return {name,
          result,
          parameters,
          std::exchange(g.mentioned_globals, outer_globals),
          (fuel - g.fuel) / g.scope.copies,
          std::make_shared<const Function>(std::move(function))};
}

Expression pick_first_call(Generator& g, const Type* result) {
  std::vector<Expression> arguments;
  std::vector<Variable> parameters;
  std::set<Id> roots;
  const auto is_free = [&](const Variable& one) { return one.space != Space::kNone && !roots.contains(one.root); };
  for (uint32_t count = g.choices.below(4); count != 0; --count) {
    const std::optional<Variable> pointee = g.choices.one_in(3) ? std::nullopt : pick_variable(g, is_free);
    if (pointee) roots.insert(pointee->root);
    arguments.push_back(pointee ? address_of(pick_any_part(g, pointee->name, true))
                                : pick_expression(g, pick_type(g), kArgumentDepth));
    Expression name = g.new_name(arguments.back().type);
    if (pointee) name.text = "(*" + name.text + ")";
    parameters.push_back({name, pointee ? pointee->space : Space::kNone, name.id});
  }
  const Callee callee = pick_function(g, result, parameters, roots);
  g.callees.push_back(callee);
  return call(g, callee, arguments);
}

// Whether each `type` within `whole` has an address, as a component of a vector has not.
bool has_only_addressable(const Type* whole, const Type* type) {
  if (whole->kind == Type::Kind::kVector) return whole->parts[0] != type;
  return std::all_of(whole->parts.begin(), whole->parts.end(),
                     [&](const Type* part) { return has_only_addressable(part, type); });
}

// Nothing, if the scope lacks something to point to.
std::optional<Expression> pick_later_call(Generator& g, const Callee& callee) {
  std::vector<Expression> arguments;
  std::set<Id> roots = callee.globals;
  for (const Variable& parameter : callee.parameters) {
    const Type* type = parameter.name.type;
    if (parameter.space == Space::kNone) {
      arguments.push_back(pick_expression(g, type, kArgumentDepth));
      continue;
    }
    const std::optional<Variable> pointee = pick_variable(g, [&](const Variable& one) {
      return one.space == parameter.space && !roots.contains(one.root) && one.name.type->holds(type) &&
             has_only_addressable(one.name.type, type);
    });
    if (!pointee) return std::nullopt;
    roots.insert(pointee->root);
    arguments.push_back(address_of(pick_part_of_type(g, pointee->name, type, kArgumentDepth)));
  }
  g.fuel -= callee.cost * g.scope.copies;
  return call(g, callee, arguments);
}

bool can_call(const Generator& g, const Callee& callee) {
  const auto is_its_global = [&](const Variable& one) { return one.is_global && callee.globals.contains(one.root); };
  const auto visible = std::count_if(g.scope.variables.begin(), g.scope.variables.end(), is_its_global);
  return std::cmp_equal(visible, callee.globals.size()) && callee.cost * g.scope.copies <= g.fuel;
}

}  // namespace

Expression pick_call(Generator& g, const Type* result) {
  std::vector<const Callee*> candidates;
  for (const Callee& callee : g.callees) {
    if ((result == nullptr || callee.result == result) && can_call(g, callee)) candidates.push_back(&callee);
  }
  if (!candidates.empty() && g.choices.below(3) != 0) {
    const Callee callee = *g.choices.among(candidates);  // Its arguments may add to `g.callees`.
    if (const std::optional<Expression> later = pick_later_call(g, callee)) return *later;
  }
  return pick_first_call(g, result);
}

}  // namespace woad::test
