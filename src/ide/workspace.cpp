#include "ide/workspace.hpp"

namespace woad::ide {
namespace {

void add_once(Targets& targets, const Target& target) {
  if (!has_target(targets, target)) targets.push_back(target);
}

// Those that are active come first.
Meaning in_order(Meaning meaning) {
  const auto is_active = [](const Target& target) { return target.document->conditions.is_active(target->name); };
  if (meaning.targets.size() < 2) return meaning;
  Target* const active = std::find_if(meaning.targets.begin(), meaning.targets.end(), is_active);
  if (active != meaning.targets.end()) std::rotate(meaning.targets.begin(), active, active + 1);
  return meaning;
}

}  // namespace

const Document* Workspace::open(const ModulePath& path) {
  const std::string key = link::key_of(path);
  if (const auto known = opened_.find(key); known != opened_.end()) return known->second.get();
  return path == root().path ? &root() : opened_.emplace(key, snapshot_.read(path)).first->second.get();
}

void Workspace::substitute(std::shared_ptr<const Document> document) {
  const std::string key = link::key_of(document->path);
  opened_[key] = std::move(document);
}

bool Workspace::is_visible(const Target& target, const Document& user) const {
  const Document& home = *target.document;
  if (&home == &user || target->is_public) return true;
  if (target->is_private || target->is_import()) return false;
  const bool is_strict = snapshot_.link().strict_visibility || (home.tree.wesl && home.tree.wesl->says_visibility);
  return !is_strict || home.path.package == user.path.package;
}

// WESL "Resolving a declaration path".
std::vector<ModulePath> Workspace::modules(const Document& document, TokenId segment) {
  std::vector<std::string_view> later;
  for (; document[segment].link != kNoIndex; segment = TokenId{document[segment].link}) {
    if (document[segment].role != Word::Role::kModule && document[segment].role != Word::Role::kItem) return {};
    if (later.size() > limits::kPathSegments) return {};
    later.push_back(document.text[segment]);
  }
  const std::string_view first = document.text[segment];
  std::vector<ModulePath> paths;
  if (first == "package") {
    paths.push_back({document.path.package, {}});
  } else if (first == "super") {
    paths.push_back(document.path);
    later.push_back(first);
  } else if (document[segment].place != Word::Place::kImport) {
    for (DeclarationId id = document.global(first); id != DeclarationId::kNone; id = document[id].namesake) {
      if (!document[id].is_import()) continue;
      for (ModulePath& path : modules(document, document[id].anchor)) paths.push_back(std::move(path));
    }
  }
  if (paths.empty()) {
    if (auto package = snapshot_.find_package(document.path.package, first)) paths.push_back({std::move(*package), {}});
  }
  for (ModulePath& path : paths) {
    for (size_t i = later.size(); i-- > 0;) {
      if (later[i] == "super" && path.segments.empty()) return {};
      later[i] == "super" ? path.segments.pop_back() : void(path.segments.emplace_back(later[i]));
    }
  }
  return paths;
}

std::vector<ModulePath> Workspace::named_modules(const Document& document, TokenId token) {
  const Word& word = document[token];
  if (word.role == Word::Role::kDeclaration && document[DeclarationId{word.link}].is_import()) {
    return modules(document, document[DeclarationId{word.link}].anchor);
  }
  const bool is_imported = word.role == Word::Role::kItem && word.place == Word::Place::kImport;
  return is_imported || word.role == Word::Role::kModule ? modules(document, token) : std::vector<ModulePath>{};
}

void Workspace::follow(Search& search, const Target& target, bool is_renamed) {
  Meaning& meaning = search.meaning;
  ++search.steps;
  if (search.is_over()) return void(meaning.is_unknown = true);
  if (!target->is_import()) {
    add_once(meaning.targets, target);
    if (!is_renamed) add_once(meaning.origins, target);
    return;
  }
  const bool has_alias = target->name != target->anchor;
  const bool was_unknown = std::exchange(meaning.is_unknown, false);
  find_item(search, *target.document, target->anchor, is_renamed || has_alias);
  if (!is_renamed && (has_alias || meaning.is_unknown)) add_once(meaning.origins, target);
  meaning.is_unknown |= was_unknown;
}

// The declaration, and the others of its name in its scope that it leads to.
void Workspace::follow_namesakes(Search& search, const Document& document, DeclarationId first, bool is_renamed) {
  for (DeclarationId id = first; id != DeclarationId::kNone && !search.is_over(); id = document[id].namesake) {
    if (!document[id].is_global && document[id].anchor != document[first].anchor) return;
    follow(search, {&document, id}, is_renamed);
  }
}

void Workspace::find_item(Search& search, const Document& document, TokenId word, bool is_renamed) {
  const std::vector<ModulePath> paths =
      document[word].link == kNoIndex ? std::vector<ModulePath>{} : modules(document, TokenId{document[word].link});
  search.meaning.is_unknown |= paths.empty();
  for (const ModulePath& path : paths) {
    const Document* const module = open(path);
    const DeclarationId id = module == nullptr ? DeclarationId::kNone : module->global(document.text[word]);
    search.meaning.is_unknown |= id == DeclarationId::kNone;
    if (id != DeclarationId::kNone) follow_namesakes(search, *module, id, is_renamed);
  }
}

bool Workspace::find_local(Search& search, const Document& document, TokenId use) {
  SmallVector<TokenId, 8> names;
  for (DeclarationId id{document[use].link}; id != DeclarationId::kNone;) {
    for (const TokenId scope = document[id].anchor; id != DeclarationId::kNone && document[id].anchor == scope;) {
      follow(search, {&document, id}, false);
      if (search.is_over() || !document.conditions.has_any(document[id].name)) return true;
      names.push_back(document[id].name);
      id = document[id].namesake;
    }
    if (!document.conditions.can_keep(use, names)) return true;
  }
  return false;
}

bool Workspace::find_global(Search& search, const Document& document, TokenId use) {
  SmallVector<TokenId, 8> names;
  for (DeclarationId id = document.globals[document.tree[use].name()]; id != DeclarationId::kNone;) {
    follow(search, {&document, id}, false);
    if (search.is_over()) return true;
    names.push_back(document[id].name);
    id = document[id].namesake;
  }
  return !names.empty() && !document.conditions.can_keep(use, names);
}

// WESL "Scope precedence".
void Workspace::find_name(Search& search, const Document& document, TokenId word) {
  if (find_local(search, document, word) || find_global(search, document, word)) return;
  bool is_offered = false;
  for (const TokenId wildcard : document.wildcards) {
    for (const ModulePath& path : modules(document, wildcard)) {
      const Document* const module = open(path);
      DeclarationId id = module == nullptr ? DeclarationId::kNone : module->global(document.text[word]);
      for (; id != DeclarationId::kNone && !search.is_over(); id = (*module)[id].namesake) {
        if (!is_visible({module, id}, document)) continue;
        follow(search, {module, id}, false);
        is_offered = true;
      }
    }
  }
  Meaning& meaning = search.meaning;
  meaning.is_predeclared = !is_offered && predeclared_kind(document.text[word]);
  meaning.is_unknown |= meaning.origins.empty() && !meaning.is_predeclared;
}

void Workspace::find_member(Search& search, const Document& document, TokenId word) {
  if (document[word].is_lost) return void(search.meaning.is_unknown = true);
  const Meaning wholes = structs_of(document, document.tree[ExprId{document[word].link}].left);
  for (const Target& whole : wholes.targets) {
    follow_namesakes(search, *whole.document, whole.document->member(whole.id, document.text[word]), false);
  }
  search.meaning.is_unknown |= wholes.is_unknown;
}

Meaning Workspace::meaning(const Document& document, TokenId word) {
  Search search;
  switch (document[word].role) {
    case Word::Role::kDeclaration: follow(search, {&document, DeclarationId{document[word].link}}, false); break;
    case Word::Role::kName: find_name(search, document, word); break;
    case Word::Role::kItem: find_item(search, document, word, false); break;
    case Word::Role::kMember: find_member(search, document, word); break;
    default: break;
  }
  return in_order(std::move(search.meaning));
}

Meaning Workspace::item(const Document& module, std::string_view name) {
  Search search;
  follow_namesakes(search, module, module.global(name), false);
  return in_order(std::move(search.meaning));
}

Meaning Workspace::wide_meaning(const Document& document, TokenId word) {
  Search search = {meaning(document, word)};
  const Word& info = document[word];
  const bool declares = info.role == Word::Role::kDeclaration;
  const bool binds =
      info.role == Word::Role::kItem && info.place == Word::Place::kImport && document.text[word + 1] != "as";
  if (binds || (declares && document[DeclarationId{info.link}].is_global)) {
    find_global(search, document, word);
  } else if (declares) {
    follow_namesakes(search, document, DeclarationId{info.link}, false);
  }
  return std::move(search.meaning);
}

}  // namespace woad::ide
