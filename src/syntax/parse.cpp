#include "syntax/parse.hpp"

#include "syntax/lexer.hpp"
#include "syntax/parser.hpp"

namespace woad::syntax {

using enum TokenKind;

Tree parse(const Source& source, Names& names, Diagnostics& diagnostics) {
  Tree tree;
  tree.tokens = lex(source, names, diagnostics);
  Parser(source, tree, diagnostics).translation_unit();
  return tree;
}

Parser::Parser(const Source& source, Tree& tree, Diagnostics& diagnostics)
    : source_(source),
      tree_(tree),
      diagnostics_(diagnostics),
      first_(&tree.tokens[TokenId{0}]),
      last_(first_ + tree.tokens.size() - 1),
      next_(first_) {
  // Shares of the token count that real shaders seldom pass.
  const uint32_t tokens = tree.tokens.size();
  tree.exprs.reserve(tokens * 5 / 8);
  tree.stmts.reserve(tokens / 8 + 4);
  tree.decls.reserve(tokens / 12 + 8);
  tree.expr_lists.reserve(tokens / 5 + 8);
  tree.stmt_lists.reserve(tokens / 8 + 4);
  tree.decl_lists.reserve(32);
  tree.token_lists.reserve(8);
  tree.attribute_lists.reserve(32);
  tree.globals.reserve(32);
  expr_stack_.reserve(32);
  stmt_stack_.reserve(64);
  decl_stack_.reserve(32);
}

TokenId Parser::fail(Span span, std::string_view message) {
  if (failed_at_ == nullptr) {
    failed_at_ = next_;
    // The lexer has reported a token that it could not read, and an open comment that took the rest.
    if (peek() != kInvalid) diagnostics_.error(span, "{}", message);
  }
  next_ = last_;
  return here();
}

TokenId Parser::fail_expecting(std::string_view what) {
  constexpr size_t kLongestShownLiteral = 40;
  const std::string_view found = source_.text(next_->span);
  if (peek() == kEnd) return fail(next_->span, fmt::format("expected {}, but the file ends here", what));
  if (peek() == kReservedWord) {
    return fail(next_->span, found.starts_with("__") ? "a name cannot start with two underscores"
                                                     : fmt::format("`{}` is a reserved word", found));
  }
  return fail(next_->span, fmt::format("expected {}, found `{}`", what,
                                       is_word(peek()) ? found : found.substr(0, kLongestShownLiteral)));
}

TokenId Parser::fail_expecting(TokenKind kind) {
  // A missing `;` belongs at the end of its own line, and not at the start of the next.
  if (kind == kSemicolon && next_ != first_ && peek() != kReservedWord) {
    const Span gap = {next_[-1].span.end, next_->span.begin};
    if (source_.text(gap).find_first_of("\r\n") != std::string_view::npos) {
      return fail(Span::at(gap.begin), "expected `;`");
    }
  }
  return fail_expecting(fmt::format("`{}`", spelling(kind)));
}

// Resumes after the first `;` or `}` outside all braces that is not before the error.
void Parser::skip_to_next_declaration(const Token* start) {
  int64_t depth = 0;
  for (next_ = start; next_ != last_;) {
    const TokenKind kind = next_++->kind;
    if (kind == kLeftBrace) ++depth;
    if (kind == kRightBrace) --depth;
    if (next_ > failed_at_ && depth <= 0 && (kind == kSemicolon || kind == kRightBrace)) break;
  }
  failed_at_ = nullptr;
}

void Parser::translation_unit() {
  bool in_directives = true;
  while (peek() != kEnd && !diagnostics_.is_full()) {
    const Token* const start = next_;
    if (peek() == kEnable || peek() == kRequires || peek() == kDiagnostic) {
      if (!in_directives) fail(next_->span, "a directive must come before all declarations");
      directive();
    } else {
      in_directives = false;
      if (accept(kSemicolon)) continue;
      const DeclId decl = global_declaration();
      if (failed_at_ == nullptr) tree_.globals.push_back(decl);
    }
    if (failed_at_ != nullptr) skip_to_next_declaration(start);
  }
}

void Parser::directive() {
  const TokenId keyword = word();
  const Range<TokenId> words = tree_[keyword].kind == kDiagnostic ? diagnostic_control() : word_list(kSemicolon);
  expect(kSemicolon);
  if (failed_at_ == nullptr) tree_.directives.push_back({keyword, words});
}

Range<TokenId> Parser::word_list(TokenKind close) {
  const uint32_t first = size32(tree_.token_lists);
  do {
    tree_.token_lists.push_back(word());
  } while (accept(kComma) && peek() != close);
  return {first, size32(tree_.token_lists) - first};
}

Range<TokenId> Parser::diagnostic_control() {
  const uint32_t first = size32(tree_.token_lists);
  expect(kLeftParen);
  tree_.token_lists.push_back(word());
  expect(kComma);
  tree_.token_lists.push_back(word());
  if (accept(kDot)) tree_.token_lists.push_back(word());
  accept(kComma);
  expect(kRightParen);
  return {first, size32(tree_.token_lists) - first};
}

Range<Attribute> Parser::attribute_list() {
  const uint32_t first = size32(tree_.attribute_lists);
  while (accept(kAt)) {
    Attribute attribute = {.name = word()};
    const std::string_view text = source_.text(tree_[attribute.name].span);
    if (text == "diagnostic") {
      attribute.words = diagnostic_control();
    } else if (text == "builtin" || text == "interpolate") {
      expect(kLeftParen);
      attribute.words = word_list(kRightParen);
      expect(kRightParen);
    } else if (accept(kLeftParen)) {
      if (peek() == kRightParen) fail_expecting("an argument");
      attribute.arguments = argument_list();
      expect(kRightParen);
    }
    tree_.attribute_lists.push_back(attribute);
  }
  return {first, size32(tree_.attribute_lists) - first};
}

void Parser::refuse(Range<Attribute> attributes) {
  if (!attributes.empty()) fail(tree_[tree_[attributes][0].name].span, "an attribute is not allowed here");
}

DeclId Parser::finish(Decl decl) {
  if (decl.end_of_header == ExprId::kNone) decl.end_of_header = ExprId{tree_.exprs.size()};
  return tree_.decls.add(decl);
}

DeclId Parser::global_declaration() {
  const Range<Attribute> attributes = this->attributes();
  if (peek() == kFn) return function_declaration(attributes);
  if (peek() != kVar && peek() != kOverride) refuse(attributes);
  DeclId decl = DeclId::kNone;
  switch (peek()) {
    case kStruct: return struct_declaration();
    case kVar:
    case kOverride:
    case kConst:
    case kConstAssert: decl = value_declaration(attributes); break;
    case kAlias: {
      Decl alias = {.kind = DeclKind::kAlias, .keyword = advance(), .name = identifier()};
      expect(kEqual);
      alias.type = name();
      decl = finish(alias);
      break;
    }
    case kLet: fail(next_->span, "`let` is allowed only in a function; use `const` at module scope"); break;
    default: fail_expecting("a declaration");
  }
  expect(kSemicolon);
  return decl;
}

DeclId Parser::value_declaration(Range<Attribute> attributes) {
  const TokenKind keyword = peek();
  Decl decl = {.kind = DeclKind::kConstAssert, .keyword = advance(), .attributes = attributes};
  if (keyword == kConstAssert) {
    decl.value = expression();
    return finish(decl);
  }
  if (keyword == kVar) {
    decl.kind = DeclKind::kVar;
    decl.qualifiers = template_list();
  } else {
    decl.kind = keyword == kLet ? DeclKind::kLet : keyword == kConst ? DeclKind::kConst : DeclKind::kOverride;
  }
  decl.name = identifier();
  if (accept(kColon)) decl.type = name();
  if (peek() == kEqual || keyword == kLet || keyword == kConst) {
    expect(kEqual);
    decl.value = expression();
  }
  return finish(decl);
}

DeclId Parser::typed_name(DeclKind kind) {
  Decl decl = {.kind = kind, .attributes = attributes()};
  decl.name = identifier();
  expect(kColon);
  decl.type = name();
  return finish(decl);
}

DeclId Parser::struct_declaration() {
  Decl decl = {.kind = DeclKind::kStruct, .keyword = advance(), .name = identifier()};
  expect(kLeftBrace);
  if (peek() == kRightBrace) fail(next_->span, "a struct needs at least one member");
  decl.members = comma_list(decl_stack_, tree_.decl_lists, kRightBrace, [&] { return typed_name(DeclKind::kMember); });
  if (!accept(kRightBrace)) fail_expecting("`,` or `}`");
  return finish(decl);
}

DeclId Parser::function_declaration(Range<Attribute> attributes) {
  Decl decl = {.kind = DeclKind::kFunction, .keyword = advance(), .name = identifier(), .attributes = attributes};
  expect(kLeftParen);
  decl.members =
      comma_list(decl_stack_, tree_.decl_lists, kRightParen, [&] { return typed_name(DeclKind::kParameter); });
  expect(kRightParen);
  if (accept(kArrow)) {
    decl.result_attributes = this->attributes();
    decl.type = name();
  }
  decl.end_of_header = ExprId{tree_.exprs.size()};
  decl.body = body();
  return finish(decl);
}

}  // namespace woad::syntax
