// Definitions, references and renaming.
#include "base/format.hpp"
#include "base/unicode.hpp"
#include "ide/answers.hpp"

namespace woad::ide {
namespace {

struct Mention {
  const Document* document;
  TokenId token;
  Meaning meaning;

  [[nodiscard]] const Word& word() const { return (*document)[token]; }
  [[nodiscard]] std::string where() const { return document->text.where(token); }
};

bool overlap(std::span<const Target> some, std::span<const Target> others) {
  return std::any_of(some.begin(), some.end(), [&](const Target& target) { return has_target(others, target); });
}

bool is_local(const Target& target) { return !target->is_global && target->kind != NameKind::kMember; }

// Those that may use one of the names for what `meaning` has, with the root first.
std::vector<const Document*> documents_to_search(Workspace& workspace, const Meaning& meaning,
                                                 std::span<const std::string_view> names, Analysis::Modules modules) {
  std::vector<const Document*> documents = {&workspace.root()};
  const auto add = [&](const Document* document) {
    if (document != nullptr && std::find(documents.begin(), documents.end(), document) == documents.end()) {
      documents.push_back(document);
    }
  };
  if (!meaning.origins.empty() && std::all_of(meaning.origins.begin(), meaning.origins.end(), is_local)) {
    return documents;
  }
  for (const ModulePath& path : modules) {
    if (workspace.snapshot().has_any_word(path, names)) add(workspace.open(path));
  }
  for (const Target& target : meaning.targets) add(target.document);
  for (const Target& origin : meaning.origins) add(origin.document);
  // Without a list, there are still the modules that these name.
  for (size_t i = 0; i < documents.size() && modules.empty(); ++i) {
    const Document& document = *documents[i];
    for (TokenId token{0}; token < document.text.end(); ++token) {
      if (document[token].role != Word::Role::kModule) continue;
      for (const ModulePath& path : workspace.modules(document, token)) add(workspace.open(path));
    }
  }
  return documents;
}

std::vector<Mention> find_mentions(Workspace& workspace, std::span<const Document* const> documents,
                                   std::span<const std::string_view> names) {
  std::vector<Mention> mentions;
  for (const Document* const document : documents) {
    std::vector<NameId> ids;
    for (const std::string_view name : names) {
      if (const NameId id = document->names.find(name); id != NameId::kNone) ids.push_back(id);
    }
    for (TokenId token{0}; !ids.empty() && token < document->text.end(); ++token) {
      if (std::find(ids.begin(), ids.end(), document->tree[token].name()) == ids.end()) continue;
      mentions.push_back({document, token, workspace.wide_meaning(*document, token)});
    }
  }
  return mentions;
}

// Adds the names that `as` gives to the targets.
void add_aliases(Workspace& workspace, const Document& document, const Targets& targets,
                 std::vector<std::string_view>& names) {
  for (const Declaration& import : document.declarations) {
    const std::string_view name = document.text[import.name];
    if (!import.is_import() || import.name == import.anchor ||
        std::find(names.begin(), names.end(), name) != names.end()) {
      continue;
    }
    if (overlap(workspace.meaning(document, import.name).targets, targets)) names.push_back(name);
  }
}

// The import that the first segment of a path in code comes from. It is what renaming that segment would rename.
Meaning naming_meaning(Workspace& workspace, const Document& document, TokenId token) {
  const Word& word = document[token];
  if (word.role != Word::Role::kModule || word.link != kNoIndex || word.place == Word::Place::kImport) {
    return workspace.wide_meaning(document, token);
  }
  Meaning meaning;
  for (DeclarationId id = document.global(document.text[token]); id != DeclarationId::kNone;
       id = document[id].namesake) {
    if (document[id].is_import()) meaning.origins.push_back({&document, id});
  }
  return meaning;
}

bool is_alias(const Target& origin) { return origin->is_import() && origin->name != origin->anchor; }
bool is_plain_import(const Target& origin) { return origin->is_import() && origin->name == origin->anchor; }

std::string why_not_renamed(Workspace& workspace, TokenId token, const Meaning& meaning) {
  const Document& root = workspace.root();
  const std::string_view name = root.text[token];
  const Word::Role role = root[token].role;
  if (role == Word::Role::kNone) return "there is no name here";
  if (!meaning.origins.empty() && std::none_of(meaning.origins.begin(), meaning.origins.end(), is_plain_import)) {
    return "";
  }
  if (role == Word::Role::kFeature) return woad::format("`{}` is a feature, which the host names too", name);
  const std::vector<ModulePath> modules = workspace.named_modules(root, token);
  const auto exists = [&](const ModulePath& path) { return workspace.open(path) != nullptr; };
  if (role == Word::Role::kModule || std::any_of(modules.begin(), modules.end(), exists)) {
    return woad::format("`{}` is a module, which has the name of its file", name);
  }
  return woad::format("`{}` {}", name, meaning.is_unknown ? "has no declaration that can be found" : "is part of WGSL");
}

std::string why_not_valid(std::string_view name) {
  const TokenKind kind = kind_of_word(name);
  if (kind == TokenKind::kIdentifier) return "";
  if (!syntax::is_word(kind)) return woad::format("`{}` is not a valid name", printable(name));
  if (name.starts_with("__")) return "a name cannot start with two underscores";
  return woad::format("`{}` is a {} in WGSL", name, syntax::is_keyword(kind) ? "keyword" : "reserved word");
}

class Renamer {
 public:
  Renamer(const Snapshot& snapshot, TokenId token, std::string_view name)
      : before_(snapshot),
        after_(snapshot),
        token_(token),
        old_name_(snapshot.document().text[token]),
        new_name_(name) {}

  Renaming run(Analysis::Modules modules) {
    const Meaning meaning = naming_meaning(before_, before_.root(), token_);
    Renaming renaming = {.refusal = why_not_renamed(before_, token_, meaning)};
    if (renaming.refusal.empty()) renaming.refusal = why_not_valid(new_name_);
    if (!renaming.refusal.empty()) return renaming;

    origins_.append(meaning.origins);
    const std::array names = {old_name_, new_name_};
    mentions_ = find_mentions(before_, documents_to_search(before_, meaning, names, modules), names);
    for (Mention& mention : mentions_) {
      if (mention.word().role == Word::Role::kModule) {
        mention.meaning = naming_meaning(before_, *mention.document, mention.token);
      }
    }
    gather_origins();
    renaming.refusal = find_obstacle();
    if (renaming.refusal.empty()) renaming.refusal = find_changed_meaning();
    for (const Mention& mention : mentions_) {
      if (renaming.refusal.empty() && is_renamed(mention)) {
        renaming.places.push_back(mention.document->text.place(mention.token));
      }
    }
    return renaming;
  }

 private:
  [[nodiscard]] bool is_renamed(const Mention& mention) const { return overlap(mention.meaning.origins, origins_); }

  // Declarations that one word may mean, under different features, keep one name.
  void gather_origins() {
    for (size_t known = 0; std::exchange(known, origins_.size()) != origins_.size();) {
      for (const Mention& mention : mentions_) {
        if (!is_renamed(mention)) continue;
        for (const Target& origin : mention.meaning.origins) {
          if (!has_target(origins_, origin)) origins_.push_back(origin);
        }
      }
    }
  }

  // A file without a path, such as one that is meant for a preprocessor, has only its own structs.
  [[nodiscard]] bool may_see_member(const Document& document) const {
    const auto is_segment = [](const Word& word) { return word.role == Word::Role::kModule; };
    return origins_[0].document == &document || std::any_of(document.words.begin(), document.words.end(), is_segment);
  }

  [[nodiscard]] std::string find_obstacle() const {
    const bool is_member = origins_[0]->kind == NameKind::kMember;
    for (const Mention& mention : mentions_) {
      if (mention.document->text[mention.token] != old_name_) continue;
      if (is_member && mention.word().role == Word::Role::kMember && mention.meaning.is_unknown &&
          may_see_member(*mention.document)) {
        return woad::format("an error hides what `.{}` belongs to at {}", old_name_, mention.where());
      }
      if (!is_renamed(mention)) continue;
      if (mention.meaning.is_predeclared) {
        return woad::format("with some features, `{}` is WGSL's own at {}", old_name_, mention.where());
      }
      // What `as` names may be a module, or nothing at all.
      const Targets& origins = mention.meaning.origins;
      if (mention.meaning.is_unknown && !is_member && !std::all_of(origins.begin(), origins.end(), is_alias)) {
        return woad::format("with some features, `{}` has no declaration that can be found at {}", old_name_,
                            mention.where());
      }
    }
    return "";
  }

  // Parses the files as they would be. Their tokens and declarations keep their ids.
  void apply() {
    for (size_t first = 0, next = 0; first < mentions_.size(); first = next) {
      const Document& document = *mentions_[first].document;
      std::string text;
      uint32_t copied = 0;
      for (; next < mentions_.size() && mentions_[next].document == &document; ++next) {
        if (!is_renamed(mentions_[next])) continue;
        const Span span = document.text.span(mentions_[next].token);
        text.append(document.text.all().substr(copied, span.begin - copied)).append(new_name_);
        copied = span.end;
      }
      if (copied != 0) {
        after_.substitute(before_.snapshot().parse(document, text.append(document.text.all().substr(copied))));
      }
    }
  }

  std::string find_changed_meaning() {
    apply();
    const auto is_same = [](const Targets& some, const Targets& others) {
      return std::equal(some.begin(), some.end(), others.begin(), others.end(), [](const Target& a, const Target& b) {
        return a.id == b.id && a.document->path == b.document->path;
      });
    };
    for (const Mention& mention : mentions_) {
      const Meaning& old = mention.meaning;
      // A rename may well be meant to give an undeclared name its declaration.
      if (old.is_unknown && old.origins.empty()) continue;
      const Document& document = *after_.open(mention.document->path);
      const Meaning now = naming_meaning(after_, document, mention.token);
      if (mention.word().role == Word::Role::kModule &&
          before_.modules(*mention.document, mention.token) != after_.modules(document, mention.token)) {
        return woad::format("`{}` would come to mean another module at {}", document.text[mention.token],
                            mention.where());
      }
      if (is_same(old.targets, now.targets) && is_same(old.origins, now.origins) &&
          old.is_predeclared == now.is_predeclared) {
        continue;
      }
      if (mention.word().role == Word::Role::kDeclaration || mention.word().place == Word::Place::kImport) {
        return woad::format("`{}` would be declared twice in one scope, at {}", new_name_, mention.where());
      }
      return woad::format("`{}` would come to mean something else at {}", new_name_, mention.where());
    }
    return "";
  }

  Workspace before_;
  Workspace after_;
  TokenId token_;
  std::string_view old_name_;
  std::string_view new_name_;
  Targets origins_;
  std::vector<Mention> mentions_;  // Of either name.
};

}  // namespace

std::vector<FileRange> definitions(const Snapshot& snapshot, uint32_t position) {
  Workspace workspace(snapshot);
  const TokenId token = snapshot.document().text.at(position);
  std::vector<FileRange> places;
  for (const Target& target : workspace.meaning(snapshot.document(), token).targets) {
    places.push_back(target.document->text.place(target->name));
  }
  if (!places.empty()) return places;
  for (const ModulePath& path : workspace.named_modules(snapshot.document(), token)) {
    if (const Document* const module = workspace.open(path)) places.push_back({module->text.file(), {}});
  }
  return places;
}

std::vector<Reference> references(const Snapshot& snapshot, uint32_t position, Analysis::Modules modules) {
  Workspace workspace(snapshot);
  const Document& root = snapshot.document();
  const TokenId token = root.text.at(position);
  const Word::Role role = root[token].role;
  if (role == Word::Role::kNone) return {};
  const Meaning meaning = workspace.wide_meaning(root, token);
  std::vector<std::string_view> names = {root.text[token]};
  for (const Target& target : meaning.targets) names.push_back(target.name());
  std::vector<const Document*> documents;
  for (size_t known = 0; std::exchange(known, names.size()) != names.size();) {
    documents = documents_to_search(workspace, meaning, names, modules);
    for (const Document* const document : documents) add_aliases(workspace, *document, meaning.targets, names);
  }
  const std::vector<ModulePath> paths = workspace.named_modules(root, token);

  std::vector<Reference> found;
  for (const Mention& mention : find_mentions(workspace, documents, names)) {
    const Word& word = mention.word();
    // What has no declaration, such as a builtin or a feature, goes by its name.
    const bool is_same = !meaning.targets.empty() ? overlap(mention.meaning.targets, meaning.targets)
                         : !paths.empty()         ? workspace.named_modules(*mention.document, mention.token) == paths
                                                  : word.role == role && mention.meaning.targets.empty();
    const bool declares = word.role == Word::Role::kDeclaration;
    if (is_same) found.push_back({mention.document->text.place(mention.token), declares, word.is_write});
  }
  return found;
}

Renaming prepare_rename(const Snapshot& snapshot, uint32_t position) {
  Workspace workspace(snapshot);
  const Document& root = snapshot.document();
  const TokenId token = root.text.at(position);
  Renaming renaming = {.refusal = why_not_renamed(workspace, token, naming_meaning(workspace, root, token))};
  if (renaming.refusal.empty()) renaming.places.push_back(root.text.place(token));
  return renaming;
}

Renaming rename(const Snapshot& snapshot, uint32_t position, std::string_view name, Analysis::Modules modules) {
  return Renamer(snapshot, snapshot.document().text.at(position), name).run(modules);
}

}  // namespace woad::ide
