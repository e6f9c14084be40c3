#include "json.hpp"

#include <nlohmann/json.hpp>

namespace woad::cli {
namespace {

using json = nlohmann::ordered_json;

void add_location(json& object, const std::optional<Location>& location) {
  const auto [begin, end] = location ? std::pair(location->begin, location->end) : std::pair<Position, Position>();
  if (location) object["file"] = location->file;
  object["line"] = begin.line;
  object["column"] = begin.column;
  object["end_line"] = end.line;
  object["end_column"] = end.column;
}

}  // namespace

std::optional<double> parse_json_number(const std::string& text) {
  const json value = json::parse(text, nullptr, false);
  if (value.is_boolean()) return value.get<bool>() ? 1 : 0;
  return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

std::string to_json(const Diagnostic& diagnostic) {
  json object;
  object["file"] = diagnostic.file;
  object["severity"] = name_of(diagnostic.severity);
  object["code"] = diagnostic.code;
  object["message"] = diagnostic.message;
  add_location(object, diagnostic.location);
  object["notes"] = json::array();
  for (const Note& note : diagnostic.notes) {
    json& item = object["notes"].emplace_back();
    item["kind"] = note.kind == Note::Kind::kHelp ? "help" : "note";
    item["message"] = note.message;
    add_location(item, note.location);
  }
  object["fixes"] = json::array();
  for (const Fix& fix : diagnostic.fixes) {
    json& item = object["fixes"].emplace_back();
    item["message"] = fix.message;
    item["replacement"] = fix.replacement;
    item["certain"] = fix.is_certain;
    add_location(item, fix.location);
  }
  return object.dump(-1, ' ', false, json::error_handler_t::replace);
}

}  // namespace woad::cli
