#include "ide/answers.hpp"
#include "ide/describe.hpp"
#include "ide/probe.hpp"
#include "ir/builtins.hpp"

namespace woad::ide {
namespace {

// That of a texture function's first argument that has been typed in full; or of its second, after a component.
std::optional<ir::Texture> texture_argument(const Snapshot& snapshot, TokenId open, TokenId last) {
  const Text& text = snapshot.document().text;
  bool is_past_first = false;
  uint32_t depth = 0;
  for (TokenId token = open + 1; token <= last; ++token) {
    if (text.kind(token) == TokenKind::kLeftParen) ++depth;
    if (text.kind(token) == TokenKind::kRightParen) --depth;
    if (text.kind(token) != TokenKind::kComma || depth != 0) continue;
    const bool may_be_component = !std::exchange(is_past_first, true) && text[open - 1] == "textureGather";
    const TokenId first = text.operand_start(token - 1);
    if (first != TokenId::kNone) {
      const Probe probe(snapshot, first, token - 1);
      const ir::Type& type = probe.snapshot.checked().module.types[probe.type];
      if (type.kind == ir::TypeKind::kTexture) return type.texture;
    }
    if (!may_be_component) break;
  }
  return std::nullopt;
}

std::vector<CallSignature> predeclared_help(const Snapshot& snapshot, TokenId callee, TokenId open, TokenId last) {
  const std::string_view name = snapshot.document().text[callee];
  const std::optional<ir::Op> op = ir::find_builtin_function(name);
  const auto texture = op && ir::info(*op).has(ir::kTexture) ? texture_argument(snapshot, open, last) : std::nullopt;
  std::vector<CallSignature> signatures;
  for (const Signature& signature : predeclared_signatures(name, texture ? &*texture : nullptr)) {
    std::string& documentation = signatures.emplace_back(spell_signature(signature, op ? "fn " : "")).documentation;
    const std::string_view summary = summary_of(name);
    documentation.append(documentation.empty() || summary.empty() ? "" : "\n").append(summary);
  }
  return signatures;
}

std::vector<CallSignature> declared_help(Workspace& workspace, const Target& target) {
  std::vector<CallSignature> signatures;
  const auto add = [&](const Target& callable, std::string_view prefix) {
    signatures.emplace_back(spell_signature(signature_of(callable), prefix)).documentation = documentation_of(callable);
  };
  if (target->kind == NameKind::kFunction) add(target, "fn ");
  if (target->kind == NameKind::kStruct) add(target, "");
  if (target->kind != NameKind::kType || target.node() == nullptr) return signatures;
  const ExprId type = target.node()->type;
  const syntax::Expr& name = target.document->tree[type];
  if (workspace.meaning(*target.document, name.token).is_predeclared) {
    for (const Signature& signature : predeclared_signatures(target.document->text[name.token])) {
      signatures.push_back(spell_signature(signature, ""));
    }
  } else {
    for (const Target& aliased : workspace.structs_of(*target.document, type).targets) add(aliased, "");
  }
  return signatures;
}

}  // namespace

std::optional<SignatureHelp> signature_help(const Snapshot& snapshot, uint32_t position) {
  const Document& document = snapshot.document();
  const Text& text = document.text;
  const TokenId last = text.before(position);
  Text::List list = text.list_around(last);
  while (list.open != TokenId::kNone && text.callee(list.open) == TokenId::kNone) {
    list = text.list_around(list.open - 1);
  }
  const TokenId callee = text.callee(list.open);
  if (callee == TokenId::kNone || document[callee].role == Word::Role::kDeclaration) return std::nullopt;

  Workspace workspace(snapshot);
  const Meaning meaning = workspace.meaning(document, callee);
  SignatureHelp help = {.active_parameter = list.commas};
  if (meaning.targets.empty() && meaning.is_predeclared) {
    help.signatures = predeclared_help(snapshot, callee, list.open, last);
  }
  for (const Target& target : meaning.targets) {
    for (CallSignature& signature : declared_help(workspace, target)) help.signatures.push_back(std::move(signature));
  }
  if (help.signatures.empty()) return std::nullopt;
  const auto fitting =
      std::find_if(help.signatures.begin(), help.signatures.end(),
                   [&](const CallSignature& signature) { return signature.parameters.size() > list.commas; });
  if (fitting != help.signatures.end()) {
    help.active_signature = static_cast<uint32_t>(fitting - help.signatures.begin());
  }
  return help;
}

}  // namespace woad::ide
