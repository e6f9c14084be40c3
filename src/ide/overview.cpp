// What an editor shows of a whole document: its symbols, its inlay hints, and what each of its words is.
#include "ide/answers.hpp"
#include "ide/describe.hpp"

namespace woad::ide {
namespace {

using Role = Word::Role;

Symbol symbol_of(const Checked& checked, const Target& target) {
  const Text& text = target.document->text;
  return {std::string(target.name()), target->kind, detail_of(checked, target), text.range(extent_of(target)),
          text.range(target->name)};
}

// The initializer names the type, as in `vec3f(x)` or `Light()`.
bool is_evident(const Checked& checked, const syntax::Decl& decl) {
  const syntax::Expr& value = checked.tree()[decl.value];
  return value.kind == syntax::ExprKind::kCall && checked.records.exprs[value.left].is_type;
}

void add_type_hints(const Snapshot& snapshot, Span span, std::vector<InlayHint>& hints) {
  const Checked& checked = snapshot.checked();
  // The root's text comes first in the checked source.
  for (const auto& [end, id] : checked.declared) {
    const syntax::Decl& decl = checked.tree()[id];
    if (end < span.begin || end > span.end || decl.type != ExprId::kNone || decl.value == ExprId::kNone) continue;
    const ir::TypeId type = checked.type(id);
    if (type == ir::TypeId::kError || is_evident(checked, decl)) continue;
    hints.push_back({snapshot.document().text.range(Span::at(end)).begin, InlayHint::Kind::kType,
                     ": " + spell_type(checked, type)});
  }
}

// The argument ends with the parameter's name, as `&light` and `in.light` do.
bool names_parameter(const Document& document, ExprId argument, std::string_view parameter) {
  while (document.tree[argument].kind == syntax::ExprKind::kUnary) argument = document.tree[argument].left;
  return document.text[document.tree[argument].token] == parameter;
}

void add_parameter_hints(const Snapshot& snapshot, Span span, std::vector<InlayHint>& hints) {
  const Document& document = snapshot.document();
  if (!document.tree.can_be_checked) return;
  Workspace workspace(snapshot);
  for (const syntax::Expr& call : document.tree.exprs) {
    if (call.kind != syntax::ExprKind::kCall || call.arguments().empty()) continue;
    const TokenId callee = document.tree[call.left].token;
    if (document.text.span(call.token).end < span.begin || document.text.span(callee).begin > span.end) continue;
    const Meaning meaning = workspace.meaning(document, callee);
    if (meaning.targets.empty()) continue;
    const Target& target = meaning.targets[0];
    if (target->kind != NameKind::kFunction && target->kind != NameKind::kStruct) continue;
    std::vector<DeclarationId> parts = target.document->parts(target.id);
    const auto arguments = document.tree[call.arguments()];
    if (parts.size() != arguments.size()) {
      std::erase_if(
          parts, [&](DeclarationId id) { return !target.document->conditions.is_active((*target.document)[id].name); });
    }
    for (size_t i = 0; i < arguments.size() && parts.size() == arguments.size(); ++i) {
      const std::string_view name = Target{target.document, parts[i]}.name();
      const Span first = document.text.span(document.tree.path_start(document.tree.first_token(arguments[i])));
      if (first.begin < span.begin || first.begin > span.end || names_parameter(document, arguments[i], name)) continue;
      hints.push_back({document.text.range(first).begin, InlayHint::Kind::kParameter, std::string(name) + ':'});
    }
  }
}

bool is_read_only(const Target& target) {
  if (target->kind != NameKind::kVar) {
    return target->kind >= NameKind::kParameter && target->kind <= NameKind::kOverride;
  }
  if (!target->is_global || target.node() == nullptr) return false;
  const auto qualifiers = target.document->tree[target.node()->qualifiers];
  const std::string_view last =
      qualifiers.empty() ? "" : target.document->text[target.document->tree[qualifiers.back()].token];
  return last != "private" && last != "workgroup" && last != "read_write";
}

std::optional<SemanticToken> classify(Workspace& workspace, TokenId token) {
  const Document& document = workspace.root();
  const Word& word = document[token];
  switch (word.role) {
    case Role::kNone: return std::nullopt;
    case Role::kModule: return SemanticToken{.kind = NameKind::kModule};
    case Role::kMember: return SemanticToken{.kind = NameKind::kMember};
    case Role::kAttribute: return SemanticToken{.kind = NameKind::kAttribute, .is_predeclared = true};
    case Role::kEnumerant: return SemanticToken{.kind = NameKind::kEnumerant, .is_predeclared = true};
    case Role::kFeature: return SemanticToken{.kind = NameKind::kEnumerant};
    default: break;
  }
  const Meaning meaning = workspace.meaning(document, token);
  if (!meaning.targets.empty()) {
    const Target& target = meaning.targets[0];
    return SemanticToken{.kind = target->kind,
                         .is_declaration = word.role == Role::kDeclaration,
                         .is_read_only = is_read_only(target),
                         .is_global = target->is_global};
  }
  if (const auto kind = meaning.is_predeclared ? predeclared_kind(document.text[token]) : std::nullopt) {
    return SemanticToken{.kind = *kind, .is_predeclared = true};
  }
  if (word.role == Role::kItem && document.text[TokenId{word.link}] == "constants") {
    return SemanticToken{.kind = NameKind::kConst, .is_read_only = true, .is_global = true};
  }
  return word.place == Word::Place::kImport ? std::optional(SemanticToken{.kind = NameKind::kModule}) : std::nullopt;
}

}  // namespace

std::vector<Symbol> symbols(const Snapshot& snapshot) {
  const Document& document = snapshot.document();
  std::vector<Symbol> found;
  for (uint32_t i = 0; i < document.declarations.size(); ++i) {
    const Target target = {&document, DeclarationId{i}};
    if (!target->is_global || target->is_import()) continue;
    Symbol& symbol = found.emplace_back(symbol_of(snapshot.checked(), target));
    if (target->kind != NameKind::kStruct) continue;
    for (const DeclarationId member : document.parts(target.id)) {
      symbol.children.push_back(symbol_of(snapshot.checked(), {&document, member}));
    }
  }
  return found;
}

std::vector<InlayHint> inlay_hints(const Snapshot& snapshot, Span span) {
  std::vector<InlayHint> hints;
  add_type_hints(snapshot, span, hints);
  add_parameter_hints(snapshot, span, hints);
  std::stable_sort(hints.begin(), hints.end(),
                   [](const InlayHint& a, const InlayHint& b) { return a.offset < b.offset; });
  return hints;
}

std::vector<SemanticToken> semantic_tokens(const Snapshot& snapshot, Span span) {
  const Text& text = snapshot.document().text;
  Workspace workspace(snapshot);
  std::vector<SemanticToken> tokens;
  TokenId token = text.before(span.begin);
  if (token == TokenId::kNone || text.span(token).end <= span.begin) ++token;
  for (; token < text.end() && text.span(token).begin < span.end; ++token) {
    if (const auto found = classify(workspace, token)) tokens.emplace_back(*found).range = text.range(token);
  }
  return tokens;
}

}  // namespace woad::ide
