#include "json.hpp"

#include <nlohmann/json.hpp>

namespace woad::cli {

using nlohmann::json;

std::optional<double> parse_json_number(const std::string& text) {
  const json value = json::parse(text, nullptr, false);
  if (value.is_boolean()) return value.get<bool>() ? 1 : 0;
  return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

std::string to_json(const Diagnostic& diagnostic, std::string_view severity) {
  const json object = {{"file", diagnostic.file},
                       {"severity", severity},
                       {"line", diagnostic.line},
                       {"column", diagnostic.column},
                       {"message", diagnostic.message}};
  return object.dump(-1, ' ', false, json::error_handler_t::replace);
}

}  // namespace woad::cli
