#include "syntax/scopes.hpp"

#include "syntax/lexer.hpp"

namespace woad::syntax {
namespace {

struct Candidate {
  Scope scope;
  bool is_for;
  bool is_kept;
};

std::vector<Candidate> find_candidates(const Tokens& tokens) {
  std::vector<Candidate> found;
  uint32_t open = kNoIndex;
  const auto close = [&](uint32_t end) {
    found[open].scope.span.end = end;
    open = found[open].scope.parent;
  };
  bool awaits_body = false;
  for (const Token& token : tokens) {
    // Other braces at module scope are no scopes, though WESL's may hold functions.
    awaits_body |= token.kind == TokenKind::kFn;
    if (open == kNoIndex && !awaits_body) continue;
    if (token.kind == TokenKind::kLeftBrace || token.kind == TokenKind::kFor) {
      found.push_back({{token.span, open}, token.kind == TokenKind::kFor, open == kNoIndex});
      open = size32(found) - 1;
      awaits_body = false;
    } else if (token.kind == TokenKind::kRightBrace) {
      close(token.span.end);
      if (open != kNoIndex && found[open].is_for) close(token.span.end);
    } else if ((token.kind == TokenKind::kVar || token.kind == TokenKind::kLet) && open != kNoIndex) {
      found[open].is_kept = true;
    }
  }
  return found;
}

}  // namespace

std::vector<Scope> find_scopes(const Source& source) {
  Names names;
  Tokens tokens;
  Diagnostics none;
  lex(source, names, tokens, none);
  std::vector<Scope> scopes;
  std::vector<uint32_t> nearest_kept;  // By candidate.
  for (const Candidate& candidate : find_candidates(tokens)) {
    const uint32_t parent = candidate.scope.parent == kNoIndex ? kNoIndex : nearest_kept[candidate.scope.parent];
    nearest_kept.push_back(candidate.is_kept ? size32(scopes) : parent);
    if (candidate.is_kept) scopes.push_back({candidate.scope.span, parent});
  }
  return scopes;
}

}  // namespace woad::syntax
