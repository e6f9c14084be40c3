#include "navigation.hpp"

#include <algorithm>
#include <functional>

namespace woad::lsp {
namespace {

struct Use {
  const Document* document = nullptr;
  TextRange range;
  bool is_declaration = false;
  bool is_write = false;
};

// Leaves out what is in no file, such as a constant from the settings.
void add_uses(Workspace& workspace, const std::vector<Reference>& references, std::vector<Use>& uses) {
  const Document* document = nullptr;
  for (size_t i = 0; i < references.size(); ++i) {
    const Reference& item = references[i];
    if (i == 0 || item.place.file != references[i - 1].place.file) document = workspace.find(item.place.file);
    if (document != nullptr) uses.push_back({document, item.place.range, item.is_declaration, item.is_write});
  }
}

using Search = std::function<std::vector<Reference>(const Analysis&, uint32_t offset, Analysis::Modules)>;

// Whether the name is of a function's own, so that no other file need be read.
bool is_local(const Question& question) {
  const uint32_t offset = question.offset();
  const std::vector<SemanticToken> tokens = question.analysis().semantic_tokens({std::max(offset, 1U) - 1, offset + 1});
  return std::ranges::any_of(tokens, [&](const SemanticToken& token) {
    const bool is_value = token.kind >= NameKind::kParameter && token.kind <= NameKind::kConst;
    return is_value && !token.is_global && token.range.begin <= offset && offset <= token.range.end;
  });
}

// A package does not know who imports it, so each other one of the workspace that can reach the name is asked too.
std::vector<Use> search_everywhere(const Question& question, const Search& search) {
  Workspace& workspace = question.workspace;
  std::vector<Use> uses;
  if (is_local(question)) {
    add_uses(workspace, search(question.analysis(), question.offset(), {}), uses);
    return uses;
  }
  const std::vector<Scope*>& scopes = workspace.survey().scopes;
  const bool is_wesl = question.document.language == Language::kWesl;
  Scope* const own = is_wesl ? workspace.scope_of(question.document) : nullptr;
  add_uses(workspace,
           search(question.analysis(), question.offset(), own != nullptr ? own->modules() : Analysis::Modules()), uses);

  std::vector<Use> starts;  // One for each file.
  for (const Use& use : uses) {
    if (starts.empty() || starts.back().document != use.document) starts.push_back(use);
  }
  const size_t own_count = uses.size();
  for (Scope* scope : scopes) {
    for (size_t i = 0; i < starts.size() && scope != own; ++i) {
      const std::optional<ModulePath> module = scope->module_of(*starts[i].document);
      if (!module) continue;
      // Folders may overlap, so a file can be in a package where its imports mean nothing.
      const Analysis analysis = workspace.analyze(*scope, *module);
      if (analysis.definitions(starts[i].range.begin).empty()) continue;
      add_uses(workspace, search(analysis, starts[i].range.begin, scope->modules()), uses);
      break;
    }
  }
  if (uses.size() == own_count) return uses;
  const auto place = [](const Use& use) { return std::pair(std::string_view(use.document->uri), use.range.begin); };
  std::ranges::sort(uses, {}, place);
  const auto is_same = [&](const Use& a, const Use& b) { return place(a) == place(b); };
  uses.erase(std::unique(uses.begin(), uses.end(), is_same), uses.end());
  return uses;
}

std::vector<Reference> places_of(Renaming renaming) {
  if (!renaming.refusal.empty()) throw Refusal(ErrorCode::kRequestFailed, renaming.refusal);
  std::vector<Reference> places;
  places.reserve(renaming.places.size());
  for (FileRange& place : renaming.places) places.push_back({std::move(place)});
  return places;
}

}  // namespace

Json definition(const Question& question) {
  Json locations = Json::array();
  for (const FileRange& place : question.analysis().definitions(question.offset())) {
    if (const Document* document = question.workspace.find(place.file)) {
      locations.push(location_json(*document, place.range));
    }
  }
  return locations;
}

Json references(const Question& question) {
  const bool with_declarations = question.params["context"]["includeDeclaration"].is_true();
  Json locations = Json::array();
  for (const Use& use : search_everywhere(question, &Analysis::references)) {
    if (with_declarations || !use.is_declaration) locations.push(location_json(*use.document, use.range));
  }
  return locations;
}

Json highlights(const Question& question) {
  enum Kind : uint8_t { kText = 1, kRead, kWrite };
  std::vector<Use> uses;
  add_uses(question.workspace, question.analysis().references(question.offset()), uses);
  Json items = Json::array();
  for (const Use& use : uses) {
    if (use.document->real != question.document.real) continue;
    const int kind = use.is_write ? kWrite : use.is_declaration ? kText : kRead;
    items.push(Json::object({{"range", range_json(use.document->lines, use.range)}, {"kind", kind}}));
  }
  return items;
}

Json prepare_rename(const Question& question) {
  const std::vector<Reference> places = places_of(question.analysis().prepare_rename(question.offset()));
  return places.empty() ? Json() : range_json(question.document.lines, places.front().place.range);
}

Json rename(const Question& question) {
  const std::string& name = question.params["newName"].string();
  const std::vector<Use> uses =
      search_everywhere(question, [&](const Analysis& analysis, uint32_t offset, auto modules) {
        return places_of(analysis.rename(offset, name, modules));
      });
  const Json quoted_name = name;
  const Document* last = &question.document;
  Edits edits;
  for (const Use& use : uses) {
    if (std::exchange(last, use.document) != use.document && is_installed(last->real)) {
      throw Refusal(ErrorCode::kRequestFailed, "the name is also in `" + last->name + "`, of an installed package");
    }
    edits.add(*use.document, use.range, quoted_name);
  }
  return edits.to_json(question.client);
}

}  // namespace woad::lsp
