#include "symbols.hpp"

#include <algorithm>
#include <cctype>

#include "kinds.hpp"

namespace woad::lsp {
namespace {

// The client asks again with each letter.
constexpr size_t kMostResults = 256;

Json tree_json(const Lines& lines, const std::vector<Symbol>& symbols) {
  Json items = Json::array();
  for (const Symbol& symbol : symbols) {
    items.push(
        Json::object({{"name", symbol.name},
                      {"detail", symbol.detail},
                      {"kind", kinds_of(symbol.kind).symbol},
                      {"range", range_json(lines, symbol.range)},
                      {"selectionRange", range_json(lines, symbol.name_range)},
                      {"children", symbol.children.empty() ? Json::absent() : tree_json(lines, symbol.children)}}));
  }
  return items;
}

void flatten(const Document& document, const std::vector<Symbol>& symbols, const Json& container,
             std::vector<SymbolIndex::Entry>& entries) {
  for (const Symbol& symbol : symbols) {
    const Json name = symbol.name;
    entries.push_back({symbol.name, Json::object({{"name", name},
                                                  {"kind", kinds_of(symbol.kind).symbol},
                                                  {"location", location_json(document, symbol.name_range)},
                                                  {"containerName", container}})});
    flatten(document, symbol.children, name, entries);
  }
}

bool has_letters(std::string_view name, std::string_view letters) {
  for (const unsigned char c : name) {
    if (!letters.empty() && std::tolower(c) == std::tolower(static_cast<unsigned char>(letters.front()))) {
      letters.remove_prefix(1);
    }
  }
  return letters.empty();
}

}  // namespace

Json document_symbols(const Question& question) {
  const std::vector<Symbol> symbols = question.analysis().symbols();
  if (question.client.has_symbol_trees) return tree_json(question.document.lines, symbols);
  std::vector<SymbolIndex::Entry> entries;
  flatten(question.document, symbols, Json::absent(), entries);
  Json items = Json::array();
  for (const SymbolIndex::Entry& entry : entries) items.push(entry.information);
  return items;
}

// An outline depends on its file alone, so it is kept for as long as that stays the same.
const SymbolIndex::Outline& SymbolIndex::outline_of(Workspace& workspace, const std::string& shader) {
  Outline& outline = outlines_[shader];
  const bool is_open = workspace.opened_at(shader) != nullptr;
  const Stamp stamp = is_open ? Stamp{} : stamp_of(shader);
  if (!is_open && stamp != Stamp{} && stamp == outline.stamp) return outline;
  outline = {stamp};
  if (Document* document = workspace.find(shader)) {
    const Analysis analysis = is_open ? workspace.analyze(*document) : workspace.analyze_alone(*document);
    flatten(*document, analysis.symbols(), Json::absent(), outline.entries);
  }
  return outline;
}

Json SymbolIndex::search(Workspace& workspace, std::string_view query) {
  std::vector<const Entry*> found;
  for (const std::string& shader : workspace.survey().shaders) {
    for (const Entry& entry : outline_of(workspace, shader).entries) {
      if (has_letters(entry.name, query)) found.push_back(&entry);
    }
  }
  std::ranges::stable_sort(found, {}, [](const Entry* entry) { return entry->name.size(); });
  found.resize(std::min(found.size(), kMostResults));
  Json items = Json::array();
  for (const Entry* entry : found) items.push(entry->information);
  return items;
}

}  // namespace woad::lsp
