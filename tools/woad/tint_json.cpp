#include "tint_json.hpp"

#include <nlohmann/json.hpp>

namespace woad::cli {
namespace {

using Json = nlohmann::ordered_json;

// Tint counts columns in bytes, and woad in code points.
uint32_t byte_column(const Position& position, std::string_view source) {
  if (source.empty()) return position.column;
  size_t line_start = std::min<size_t>(position.offset, source.size());
  for (uint32_t column = position.column; column > 1 && line_start > 0;) {
    if ((source[--line_start] & 0xC0) != 0x80) --column;
  }
  return position.offset - line_start + 1;
}

Json tint_position(const Position& position, std::string_view source) {
  return {{"line", position.line}, {"column", position.line == 0 ? 0 : byte_column(position, source)}};
}

Json tint_item(std::string_view severity, const std::string& message, const Location& place, std::string_view source) {
  const Json range = {{"start", tint_position(place.begin, source)}, {"end", tint_position(place.end, source)}};
  return {{"severity", severity}, {"message", message}, {"file", place.file}, {"range", range}};
}

}  // namespace

std::string to_tint_json(const std::vector<Diagnostic>& diagnostics, std::string_view source) {
  if (diagnostics.empty()) return "";
  Json items = Json::array();
  for (const Diagnostic& item : diagnostics) {
    const Location place = item.location.value_or(Location{.file = item.file});
    items.push_back(
        tint_item(item.severity == Severity::kInfo ? "note" : name_of(item.severity), item.message, place, source));
    for (const Note& note : item.notes) {
      items.push_back(tint_item("note", note.message, note.location.value_or(place), source));
    }
  }
  return items.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace woad::cli
