// Expressions of a given type.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>

#include "generator/generator.hpp"

namespace woad::test {
namespace {

// Gives the letters of one form their types. forms.hpp explains them.
class Letters {
 public:
  Letters(Generator& g, const Type* own)
      : types_(g.types), own_(own), columns_(own->columns > 1 ? own->columns : 2 + g.choices.below(3)) {}

  [[nodiscard]] const Type* type(char letter) const {
    switch (letter) {
      case 'T': return own_;
      case 't': return types_.basic(own_->scalar);
      case 'M': return types_.basic(own_->scalar, own_->rows, columns_);
      case 'W': return types_.basic(own_->scalar, columns_, own_->rows);
      case 'V': return types_.basic(own_->scalar, columns_);
      default: break;
    }
    if (std::isdigit(letter) != 0) return types_.basic(own_->scalar, letter - '0');
    const auto scalar = static_cast<Scalar>(std::string_view("uibfh").find(static_cast<char>(std::tolower(letter))));
    return std::islower(letter) != 0 ? types_.basic(scalar) : types_.basic(scalar, own_->rows, own_->columns);
  }

  [[nodiscard]] std::string spell_types(std::string text) const {
    for (size_t at = 0; (at = text.find('#', at)) != std::string::npos;) text.replace(at, 2, type(text[at + 1])->name);
    return text;
  }

 private:
  Types& types_;
  const Type* own_;
  uint32_t columns_;
};

Expression pick_operand(Generator& g, const Type* type, std::string_view marks, int depth) {
  const auto has = [&](char mark) { return marks.find(mark) != std::string_view::npos; };
  Expression operand = pick_expression(g, type, depth);
  const auto wrap = [&](const char* pattern) { operand = fill(g, {pattern}, type, 0, {operand}); };
  if (has('%')) wrap(g.choices.among(std::array{"($T % 4)", "($T % 17)", "($T % 32)"}));
  if (has('+')) wrap(g.choices.among(std::array{"($T | #T(1))", "max($T, #T(1))"}));
  if (has('!') && operand.stage != Stage::kRuntime) {
    operand = operation(type, "select({0}, " + type->name + "(), never)", {operand}, "{0}");
    operand.stage = Stage::kRuntime;
  }
  return operand;
}

Expression pick_construction(Generator& g, const Type* type, int depth) {
  std::vector<Expression> parts;
  parts.reserve(type->parts.size());
  for (const Type* part : type->parts) parts.push_back(pick_expression(g, part, depth));
  return construct(type, std::move(parts));
}

// Some leaves are constants, since lowering treats those specially.
Expression pick_leaf(Generator& g, const Type* type, int depth) {
  if (!g.choices.one_in(4) && !g.choices.empty()) {
    const auto variable = pick_variable(g, [&](const Variable& one) { return one.name.type->holds(type); });
    if (variable) return pick_part_of_type(g, variable->name, type, depth);
    if (!type->parts.empty()) return pick_construction(g, type, 0);
    if (type->scalar != Scalar::kU32) return fill(g, form_from_word(*type), type, 0);
  }
  return g.choices.one_in(8) ? zero(type) : pick_literal(g, type).expression;
}

Expression pick_part_of_value(Generator& g, const Type* type, int depth) {
  const Type* whole = pick_type(g);
  if (!whole->holds(type)) whole = g.types.array(type, 2);
  return pick_part_of_type(g, pick_expression(g, whole, depth), type, depth);
}

Expression pick_short_circuit(Generator& g, const Type* type, int depth) {
  const bool is_or = g.choices.one_in(2);
  Expression result = fill(g, {is_or ? "($b || $b)" : "($b && $b)"}, type, depth);
  result.kind = Expression::Kind::kConditional;
  result.operands.insert(result.operands.begin() + (is_or ? 1 : 2), operation(type, is_or ? "true" : "false"));
  return result;
}

}  // namespace

Expression fill(Generator& g, const Form& form, const Type* type, int depth, std::vector<Expression> operands) {
  const Letters letters(g, type);
  std::string pattern = letters.spell_types(form.pattern);
  for (size_t at = 0, hole = 0; (at = pattern.find('$', at)) != std::string::npos; ++hole) {
    const size_t letter = pattern.find_first_not_of("!%+", at + 1);
    if (hole == operands.size()) {
      const int operand_depth = depth - static_cast<int>(g.choices.below(depth + 1));
      operands.push_back(
          pick_operand(g, letters.type(pattern[letter]), pattern.substr(at, letter - at), operand_depth));
    }
    pattern.replace(at, letter + 1 - at, fmt::format("{{{}}}", hole));
  }
  return operation(type, pattern, std::move(operands), letters.spell_types(form.meaning));
}

Expression pick_expression(Generator& g, const Type* type, int depth) {
  g.fuel -= g.scope.copies;
  if (depth == 0 || g.fuel <= 0) return pick_leaf(g, type, 0);
  --depth;
  const bool is_runtime = g.scope.latest == Stage::kRuntime;
  const uint32_t choice = g.choices.below(16);
  if (choice <= 1) return pick_leaf(g, type, depth);
  if (choice == 2) return pick_part_of_value(g, type, depth);
  if (choice == 3 && is_runtime && g.can_nest()) return pick_call(g, type);
  if (choice <= 6 && type == g.types.basic(Scalar::kBool)) return pick_short_circuit(g, type, depth);
  if (choice <= 4 && !type->parts.empty()) return pick_construction(g, type, depth);
  std::vector<Form> forms = expression_forms(*type);
  if (!is_runtime) std::erase_if(forms, [](const Form& form) { return !form.meaning.empty(); });
  return forms.empty() ? pick_leaf(g, type, depth) : fill(g, g.choices.among(forms), type, depth);
}

Expression pick_early_expression(Generator& g, const Type* type, Stage latest) {
  const NestedScope nested(g);
  g.scope.latest = latest;
  return pick_expression(g, type, kExpressionDepth - 1);
}

}  // namespace woad::test
