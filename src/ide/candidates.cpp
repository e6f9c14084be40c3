#include "ide/candidates.hpp"

#include "ide/describe.hpp"
#include "ide/probe.hpp"

namespace woad::ide {
namespace {

using PredeclaredKind = check::Predeclared::Kind;

char to_lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

bool has_letters(std::string_view label, std::string_view letters) {
  size_t found = 0;
  for (const char letter : label) {
    if (found < letters.size() && to_lower(letter) == to_lower(letters[found])) ++found;
  }
  return found == letters.size();
}

bool is_type(NameKind kind) { return kind == NameKind::kStruct || kind == NameKind::kType; }

}  // namespace

Candidates::Candidate* Candidates::offer(std::string_view label, NameKind kind) {
  if (!has_letters(label, prefix_) || !labels_.emplace(label).second) return nullptr;
  return &candidates_.emplace_back(Candidate{{std::string(label), kind}});
}

void Candidates::add(std::string_view label, NameKind kind, std::string detail) {
  if (Candidate* const candidate = offer(label, kind)) candidate->completion.detail = std::move(detail);
}

void Candidates::add_keywords(std::string_view words) {
  for (size_t begin = 0, end = 0; begin < words.size(); begin = end + 1) {
    end = std::min(words.find(' ', begin), words.size());
    add(words.substr(begin, end - begin), NameKind::kKeyword);
  }
}

void Candidates::add_global(const Target& global, bool only_types) {
  if (!has_letters(global.name(), prefix_)) return;
  const Meaning meaning = workspace_.item(*global.document, global.name());
  if (meaning.targets.empty()) return add(global.name(), NameKind::kModule);
  const Target& target = meaning.targets[0];
  if (only_types && !is_type(target->kind)) return;
  if (Candidate* const candidate = offer(global.name(), target->kind)) candidate->target = target;
}

void Candidates::add_exports(const ModulePath& path, bool only_types) {
  const Document* const module = workspace_.open(path);
  for (uint32_t i = 0; module != nullptr && i < module->declarations.size(); ++i) {
    const Target target = {module, DeclarationId{i}};
    if (target->is_global && workspace_.is_visible(target, workspace_.root())) add_global(target, only_types);
  }
}

void Candidates::add_predeclared(PredeclaredKind first, PredeclaredKind last) {
  const ir::Module& module = workspace_.snapshot().checked().module;
  std::vector<std::string> names = check::predeclared_names();
  std::sort(names.begin(), names.end());
  for (const std::string& name : names) {
    const check::Predeclared found = check::find_predeclared(name);
    if (found.kind < first || found.kind > last) continue;
    if (found.extra != check::Extra::kNone && !check::is_asked_for(found.extra, module.enables, module.requirements)) {
      continue;
    }
    if (Candidate* const candidate = offer(name, predeclared_kind(name).value_or(NameKind::kType))) {
      candidate->is_builtin = found.kind == PredeclaredKind::kFunction;
    }
  }
}

// The linker lets a function use what an earlier conditional block declares.
void Candidates::add_leaked_locals(TokenId last) {
  const Document& root = workspace_.root();
  uint32_t closed = 0;  // Other blocks around the token, which hide what is in them.
  for (TokenId token = last; root[token].place == Word::Place::kBody; --token) {
    const TokenKind kind = root.text.kind(token);
    if (kind == TokenKind::kRightBrace && (closed != 0 || !root.conditions.ends_block(token))) ++closed;
    if (kind == TokenKind::kLeftBrace && closed != 0) --closed;
    if (closed != 0 || root[token].role != Word::Role::kDeclaration) continue;
    const Target local = {&root, DeclarationId{root[token].link}};
    if (!root.conditions.is_block(local->anchor) || root.last_token(*local) > last) continue;
    if (Candidate* const candidate = offer(local.name(), local->kind)) candidate->target = local;
  }
}

void Candidates::add_names_in_scope(TokenId token, bool only_types) {
  const Document& root = workspace_.root();
  for (DeclarationId id = root[token].innermost; id != DeclarationId::kNone && !only_types; id = root[id].earlier) {
    if (Candidate* const candidate = offer(root.text[root[id].name], root[id].kind)) candidate->target = {&root, id};
  }
  for (uint32_t i = 0; i < root.declarations.size(); ++i) {
    if (const Target target = {&root, DeclarationId{i}}; target->is_global) add_global(target, only_types);
  }
  for (const TokenId wildcard : root.wildcards) {
    for (const ModulePath& path : workspace_.modules(root, wildcard)) add_exports(path, only_types);
  }
  if (!only_types) add_predeclared(PredeclaredKind::kFunction, PredeclaredKind::kFunction);
  add_predeclared(PredeclaredKind::kType, PredeclaredKind::kSubgroupMatrix);
  if (!only_types && root.tree.wesl != nullptr) add_leaked_locals(token);
}

// The components, the runs of them from the first, and what has been typed with one more.
void Candidates::add_swizzles(const Checked& checked, ir::TypeId vector) {
  const auto add_swizzle = [&](const std::string& letters) {
    add(letters, NameKind::kMember, spell_type(checked, ir::basic_type(ir::scalar_of(vector), size32(letters))));
  };
  for (std::string alphabet : {"xyzw", "rgba"}) {
    alphabet.resize(ir::rows_of(vector));
    if (prefix_.size() > 4 || prefix_.find_first_not_of(alphabet) != std::string_view::npos) continue;
    const std::string typed(prefix_);
    if (!typed.empty()) add_swizzle(typed);
    for (size_t i = 0; i < alphabet.size() && typed.size() < 4; ++i) add_swizzle(typed + alphabet[i]);
    for (size_t size = 2; size <= alphabet.size(); ++size) add_swizzle(alphabet.substr(0, size));
  }
}

void Candidates::add_members(TokenId dot) {
  const TokenId first = workspace_.root().text.operand_start(dot - 1);
  if (first == TokenId::kNone) return;
  const Probe probe(workspace_.snapshot(), first, dot - 1);
  const Checked& checked = probe.snapshot.checked();
  const ir::TypeId type = ir::store_type(probe.type);
  if (ir::is_vector(type)) return add_swizzles(checked, type);
  if (checked.module.types[type].kind == ir::TypeKind::kStruct) {
    for (const ir::Member& member : checked.module.types.members(type)) {
      add(checked.module.names[member.name], NameKind::kMember, spell_type(checked, member.type));
    }
  } else if (type != ir::TypeId::kError) {
    return;
  }
  // The checker knows no member that a condition leaves out, and none at all after an error.
  Workspace workspace(probe.snapshot);
  for (const Target& whole : workspace.structs_at(workspace.root(), probe.token).targets) {
    for (const DeclarationId part : whole.document->parts(whole.id)) {
      const Target member = {whole.document, part};
      add(member.name(), NameKind::kMember, type_of(checked, member));
    }
  }
}

void Candidates::add_path_segments(TokenId token, Analysis::Modules modules) {
  const Document& root = workspace_.root();
  const TokenId segment{root[token].link};
  if (root.text[segment] == "constants" && root[segment].link == kNoIndex) {
    for (const HostConstant& constant : workspace_.snapshot().link().constants) add(constant.name, NameKind::kConst);
  }
  for (const ModulePath& path : workspace_.modules(root, segment)) {
    add_exports(path, false);
    for (const ModulePath& module : modules) {
      const size_t depth = path.segments.size();
      if (module.package == path.package && module.segments.size() > depth && module != root.path &&
          std::equal(path.segments.begin(), path.segments.end(), module.segments.begin()) &&
          syntax::is_word(kind_of_word(module.segments[depth]))) {
        add(module.segments[depth], NameKind::kModule);
      }
    }
    if (root.text[segment] == "super" && !path.segments.empty()) add_keywords("super");
  }
}

void Candidates::add_path_starts(Analysis::Modules modules) {
  const Document& root = workspace_.root();
  if (root.tree.wesl == nullptr) return;
  for (const ModulePath& module : modules) {
    if (module.package != root.path.package && !labels_.contains(module.package) &&
        workspace_.snapshot().find_package(root.path.package, module.package) == module.package &&
        syntax::is_word(kind_of_word(module.package))) {
      add(module.package, NameKind::kModule);
    }
  }
  if (!workspace_.snapshot().link().constants.empty()) add("constants", NameKind::kModule);
  add_keywords(root.path.segments.empty() ? "package" : "package super");
}

void Candidates::add_features(TokenId except) {
  const Document& root = workspace_.root();
  for (TokenId token{0}; token < root.text.end(); ++token) {
    if (root[token].role == Word::Role::kFeature && token != except) add(root.text[token], NameKind::kEnumerant);
  }
  for (const Feature& feature : workspace_.snapshot().link().features) add(feature.name, NameKind::kEnumerant);
}

Completions Candidates::finish() {
  constexpr size_t kMostItems = 500;
  Completions completions = {.is_incomplete = candidates_.size() > kMostItems};
  // Those that begin with what is typed are the last to go.
  const auto begins_so = [&](const Candidate& candidate) { return candidate.completion.label.starts_with(prefix_); };
  const auto best = static_cast<size_t>(std::count_if(candidates_.begin(), candidates_.end(), begins_so));
  size_t others_left = kMostItems - std::min(best, kMostItems);
  for (Candidate& candidate : candidates_) {
    if (completions.items.size() == kMostItems) break;
    if (!begins_so(candidate) && others_left == 0) continue;
    if (!begins_so(candidate)) --others_left;
    Completion& item = completions.items.emplace_back(std::move(candidate.completion));
    if (candidate.target) item.detail = detail_of(workspace_.snapshot().checked(), *candidate.target);
    if (candidate.is_builtin) {
      const ir::Texture commonest;
      Signature signature = predeclared_signatures(item.label, &commonest)[0];
      signature.name.replace(0, item.label.size(), "fn");
      item.detail = spell_signature(signature, "").label;
    }
  }
  return completions;
}

}  // namespace woad::ide
