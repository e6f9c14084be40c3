#include "generator/core.hpp"

#include <fmt/args.h>

#include <algorithm>

namespace woad::test {

std::string substitute(const std::string& pattern, const std::vector<std::string>& operands) {
  fmt::dynamic_format_arg_store<fmt::format_context> arguments;
  for (const std::string& operand : operands) arguments.push_back(operand);
  return fmt::vformat(pattern, arguments);
}

Expression operation(const Type* type, const std::string& pattern, std::vector<Expression> operands,
                     const std::string& meaning) {
  Stage stage = Stage::kConst;
  std::vector<std::string> texts;
  for (const Expression& operand : operands) {
    stage = std::max(stage, operand.stage);
    texts.push_back(operand.text);
  }
  return {.kind = Expression::Kind::kOperation,
          .type = type,
          .stage = stage,
          .text = substitute(pattern, texts),
          .operands = std::move(operands),
          .meaning = meaning.empty() ? pattern : meaning};
}

Expression part_of(const Expression& whole, uint32_t part) {
  const std::string text = whole.text + whole.type->accessor(part);
  return {Expression::Kind::kPart, whole.type->parts[part], whole.stage, text, {whole}, part};
}

Expression address_of(const Expression& place) {
  return {Expression::Kind::kAddress, place.type, Stage::kRuntime, "&" + place.text, {place}};
}

}  // namespace woad::test
