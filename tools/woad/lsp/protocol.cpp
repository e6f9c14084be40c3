#include "protocol.hpp"

#include <algorithm>

namespace woad::lsp {
namespace {

uint32_t read_offset(const Lines& lines, Value position) {
  const auto read = [&](std::string_view name) { return static_cast<uint32_t>(std::max(position[name].integer(), 0)); };
  return lines.offset_of({read("line"), read("character")});
}

}  // namespace

Client::Client(Value capabilities) {
  const Value text = capabilities["textDocument"];
  has_markdown = text["hover"]["contentFormat"].holds("markdown");
  has_related_information = text["publishDiagnostics"]["relatedInformation"].is_true();
  has_label_offsets =
      text["signatureHelp"]["signatureInformation"]["parameterInformation"]["labelOffsetSupport"].is_true();
  has_symbol_trees = text["documentSymbol"]["hierarchicalDocumentSymbolSupport"].is_true();
  has_code_actions = text["codeAction"]["codeActionLiteralSupport"].is_object();
  has_prepare_rename = text["rename"]["prepareSupport"].is_true();
  const Value workspace = capabilities["workspace"];
  has_versioned_edits = workspace["workspaceEdit"]["documentChanges"].is_true();
  has_configuration = workspace["configuration"].is_true();
  watches_files = workspace["didChangeWatchedFiles"]["dynamicRegistration"].is_true();
  refreshes_tokens = workspace["semanticTokens"]["refreshSupport"].is_true();
  refreshes_hints = workspace["inlayHint"]["refreshSupport"].is_true();
}

uint32_t Question::offset() const { return read_offset(document.lines, params["position"]); }

TextRange Question::range() const { return read_range(document.lines, params["range"]); }

TextRange read_range(const Lines& lines, Value range) {
  const uint32_t start = read_offset(lines, range["start"]);
  const uint32_t end = read_offset(lines, range["end"]);
  return {std::min(start, end), std::max(start, end)};
}

Json point_json(Point point) { return Json::object({{"line", point.line}, {"character", point.character}}); }

Json position_json(const Lines& lines, uint32_t offset) { return point_json(lines.point_of(offset)); }

Json range_json(const Lines& lines, TextRange range) {
  return Json::object({{"start", position_json(lines, range.begin)}, {"end", position_json(lines, range.end)}});
}

Json location_json(const Document& document, TextRange range) {
  return Json::object({{"uri", document.quoted_uri}, {"range", range_json(document.lines, range)}});
}

void Edits::add(const Document& document, TextRange range, const Json& text) {
  if (documents_.empty() || documents_.back().first != &document) documents_.emplace_back(&document, Json::array());
  documents_.back().second.push(Json::object({{"range", range_json(document.lines, range)}, {"newText", text}}));
}

Json Edits::to_json(const Client& client) const {
  Json changes = client.has_versioned_edits ? Json::array() : Json::object({});
  for (const auto& [document, edits] : documents_) {
    if (client.has_versioned_edits) {
      const Json version = document->version ? Json(*document->version) : Json();
      const Json identifier = Json::object({{"uri", document->quoted_uri}, {"version", version}});
      changes.push(Json::object({{"textDocument", identifier}, {"edits", edits}}));
    } else {
      changes.add(document->quoted_uri, edits);
    }
  }
  return Json::object({{client.has_versioned_edits ? "documentChanges" : "changes", changes}});
}

}  // namespace woad::lsp
