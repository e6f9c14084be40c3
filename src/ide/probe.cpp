#include "ide/probe.hpp"

#include "ide/workspace.hpp"

namespace woad::ide {

using enum TokenKind;

namespace {

// The `for` in whose head a token is, or kNone.
TokenId loop_of_head(const Text& text, TokenId token) {
  for (uint32_t semicolons = 0; semicolons <= 2; --token) {
    const TokenKind kind = text.kind(token);
    if (kind == kFor) return text.kind(token + 1) == kLeftParen ? token : TokenId::kNone;
    if (kind == kSemicolon) {
      ++semicolons;
    } else if (bounds_expression(kind) && text.kind(token - 2) != kFor) {
      break;
    }
  }
  return TokenId::kNone;
}

// A body from after its `{`, up to the statement that has the token, and then a new block. That has the statement's
// condition and any variable of its head, so it sees what the token sees. Gives how many blocks are left open.
size_t append_body_up_to(const Text& text, TokenId open, TokenId token, std::string& copy) {
  const auto follows_attribute = [&](TokenId at) { return text.attributes_start(at) != at; };
  TokenId start = loop_of_head(text, token);
  std::string initializer;
  if (start != TokenId::kNone) {
    TokenId end = start;
    while (end < token && text.kind(end) != kSemicolon) ++end;
    if (end < token) initializer = text.spell({text.span(start + 1).end, text.span(end).end});
  } else {
    start = token;
    while (!bounds_expression(text.kind(start - 1)) && !follows_attribute(start)) --start;
    while (syntax::is_keyword(text.kind(start - 1)) && !follows_attribute(start)) --start;
  }
  copy.append(text.all().substr(text.span(open).end, text.span(start).begin - text.span(open).end));
  // The `;` ends any broken statement before it.
  copy.append(follows_attribute(start) ? "{" : ";{").append(initializer);
  size_t depth = 2;
  for (TokenId at = open + 1; at < start; ++at) {
    if (text.kind(at) == kLeftBrace) ++depth;
    if (text.kind(at) == kRightBrace && depth > 2) --depth;
  }
  return depth;
}

// The copy, and where the operand is in it. No other statement after it, or in another function, bears on its type, and
// they would take most of the time.
std::pair<std::string, uint32_t> isolate(const Document& document, TokenId first, std::string_view operand) {
  const Text& text = document.text;
  std::string copy;
  uint32_t position = 0;
  // An assertion may stand both in a function and outside. That this one fails does not keep it from being recorded.
  const auto append_operand = [&] {
    position = size32(copy.append("const_assert "));
    copy.append(operand).append(";");
  };
  if (document[first].place != Word::Place::kBody) append_operand();
  uint32_t copied = 0;
  for (const Declaration& function : document.declarations) {
    if (function.kind != NameKind::kFunction) continue;
    const TokenId last = document.last_token(function);
    TokenId open = function.name;
    while (open <= last && document[open].place != Word::Place::kBody) ++open;
    if (open > last) continue;
    copy.append(text.all().substr(copied, text.span(open).end - copied));
    size_t depth = 1;
    if (open < first && first <= last) {
      depth = append_body_up_to(text, open, first, copy);
      append_operand();
    }
    copy.append(depth, '}');
    copied = text.span(last).end;
  }
  copy.append(text.all().substr(copied));
  return {std::move(copy), position};
}

}  // namespace

Probe::Probe(const Snapshot& original, TokenId first, TokenId last) : snapshot(original), token(last) {
  const Document& document = original.document();
  const Text& text = document.text;
  if (text.kind(last) == kRightParen && text.callee(text.opener(last)) == TokenId::kNone) token = text.opener(last);
  if (const ExprId expr = original.checked().expression(document, token); expr != ExprId::kNone) {
    type = original.checked().type(expr);
    return;
  }
  if (first == last && document[token].role == Word::Role::kName && document.conditions.is_active(token)) {
    Workspace workspace(original);
    for (const Target& target : workspace.meaning(document, token).targets) {
      const bool is_value = target->kind >= NameKind::kParameter && target->kind <= NameKind::kOverride;
      if (is_value) type = original.checked().type(original.checked().declaration(*target.document, target->name));
      if (type != ir::TypeId::kError) return;
    }
  }
  const Span operand = {text.span(first).begin, text.span(last).end};
  const auto [copy, position] = isolate(document, first, text.all().substr(operand.begin, operand.size()));
  snapshot = original.variant(copy, position);
  token = snapshot.document().text.before(position + text.span(token).end - operand.begin);
  type = snapshot.checked().type(snapshot.checked().expression(snapshot.document(), token));
}

}  // namespace woad::ide
