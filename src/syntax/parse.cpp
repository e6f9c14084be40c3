#include "syntax/parse.hpp"

#include <algorithm>

#include "syntax/lexer.hpp"
#include "syntax/parser.hpp"

namespace woad::syntax {

using enum TokenKind;

bool check_size(std::string_view saved, Diagnostics& diagnostics, Span at) {
  if (Source::without_mark(saved).size() <= limits::kSourceBytes) return true;
  diagnostics.error(at, Code::kPastLimit, "the source is larger than the limit of {} MiB", limits::kSourceBytes >> 20);
  return false;
}

Tree parse(const Source& source, Names& names, Diagnostics& diagnostics, Dialect dialect) {
  Tree tree;
  if (dialect == Dialect::kWesl) tree.wesl = std::make_unique<Wesl>();
  const Lexed lexed = lex(source, names, tree.tokens, diagnostics, dialect);
  tree.can_be_checked = lexed.is_readable;
  tree.top = tree.tokens[TokenId{0}].span.begin;
  tree.includes_text = lexed.includes_text;
  for (const NameId name : lexed.defined_names) tree.skip(name);
  if (lexed.is_readable) Parser(source, tree, lexed.brace_balance, diagnostics).translation_unit();
  tree.can_be_checked &= !diagnostics.is_full();
  return tree;
}

Parser::Parser(const Source& source, Tree& tree, int32_t brace_balance, Diagnostics& diagnostics)
    : source_(source),
      tree_(tree),
      wesl_(tree.wesl.get()),
      diagnostics_(diagnostics),
      first_(&tree.tokens[TokenId{0}]),
      last_(first_ + tree.tokens.size() - 1),
      next_(first_),
      brace_balance_(brace_balance) {
  // Shares of the token count that are usual in real shaders.
  const uint32_t tokens = tree.tokens.size();
  const uint32_t spare = std::min(tokens / 8, 512U);
  tree.exprs.reserve(tokens * 7 / 16 + spare * 3 / 2);
  tree.stmts.reserve(tokens / 14 + spare / 2);
  tree.decls.reserve(tokens / 18 + spare / 4);
  tree.expr_lists.reserve(tokens / 7 + spare / 2);
  tree.stmt_lists.reserve(tokens / 14 + spare / 2);
  tree.decl_lists.reserve(spare / 4);
}

void Parser::translation_unit() {
  if (wesl_ != nullptr) return wesl_translation_unit();
  while (peek() != kEnd && !diagnostics_.is_full()) {
    const Start from = start();
    phrase_ = next_;
    if (peek() == kEnable || peek() == kRequires || peek() == kDiagnostic) {
      directive();
    } else {
      if (first_declaration_ == nullptr) first_declaration_ = next_;
      if (accept(kSemicolon)) continue;
      add_global(from, attributes());
    }
    if (has_failed()) skip_declaration(from);
  }
}

void Parser::add_global(const Start& from, Range<Attribute> attributes) {
  const DeclId decl = global_declaration(attributes);
  if (has_failed()) return;
  tree_.decls[decl].may_lack_attributes = from.token == resumed_at_;
  tree_.globals.push_back(decl);
}

void Parser::check_not_late() {
  if (first_declaration_ == nullptr) return;
  complain(next_->span, Code::kLateDirective,
           woad::format("`{}` must come before all declarations", peek() == kAt ? "@!" : text(*next_)))
      .note(first_declaration_->span, "the first declaration is here");
}

void Parser::directive() {
  check_not_late();
  const TokenId keyword = word();
  const Range<TokenId> words = tree_[keyword].kind == kDiagnostic ? diagnostic_control() : word_list(kSemicolon);
  end_statement();
  if (!has_failed()) tree_.directives.push_back({keyword, words});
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
  tree_.token_lists.push_back(identifier());
  if (accept(kDot)) tree_.token_lists.push_back(identifier());
  accept(kComma);
  expect(kRightParen);
  return {first, size32(tree_.token_lists) - first};
}

Range<Attribute> Parser::attribute_list() {
  const uint32_t first = size32(tree_.attribute_lists);
  const Start subject = start();
  while (peek() == kAt) {
    if (wesl_ != nullptr && wesl_attribute(subject)) continue;
    advance();
    Attribute attribute = {.name = word()};
    const std::string_view text = source_.text(tree_[attribute.name].span);
    if (text == "diagnostic") {
      attribute.words = diagnostic_control();
    } else if (text == "builtin" || text == "interpolate") {
      expect(kLeftParen);
      attribute.words = word_list(kRightParen);
      expect(kRightParen);
    } else if (accept(kLeftParen)) {
      if (peek() == kRightParen) fail_expecting(Want::kExpression);
      attribute.arguments = expression_list(kRightParen);
      expect(kRightParen);
    }
    tree_.attribute_lists.push_back(attribute);
  }
  return {first, size32(tree_.attribute_lists) - first};
}

// Call it once the phrase has been read: if that fails, its own error is the likelier cause.
void Parser::refuse(Range<Attribute> attributes, const Token* phrase) {
  if (attributes.empty() || has_failed()) return;
  const Token* const name = &tree_[tree_[attributes][0].name];
  const std::string what = is_keyword(phrase->kind) ? woad::format("`{}`", text(*phrase)) : "this statement";
  complain({name[-1].span.begin, name->span.end}, Code::kMisplacedAttribute,
           woad::format("{} takes no attributes", what));
}

DeclId Parser::finish(Decl decl) {
  if (decl.end_of_header == ExprId::kNone) decl.end_of_header = ExprId{tree_.exprs.size()};
  return tree_.decls.add(decl);
}

DeclId Parser::global_declaration(Range<Attribute> attributes) {
  phrase_ = next_;
  if (peek() == kFn) return function_declaration(attributes);
  const Token* const keyword = next_;
  DeclId decl = DeclId::kNone;
  switch (peek()) {
    case kStruct: decl = struct_declaration(); break;
    case kVar:
    case kOverride: decl = value_declaration(attributes); break;
    case kConst:
    case kConstAssert: decl = value_declaration({}); break;
    case kAlias: {
      Decl alias = {.kind = DeclKind::kAlias, .keyword = advance(), .name = identifier()};
      expect(kEqual);
      alias.type = type();
      decl = finish(alias);
      break;
    }
    case kLet:
      complain(next_->span, Code::kMisplacedDeclaration, "`let` is allowed only in a function")
          .guess(next_->span, "const", "at module scope, declare a `const`");
      decl = value_declaration({});
      if (!has_failed()) tree_.decls[decl].kind = DeclKind::kConst;
      break;
    default: fail_expecting(Want::kDeclaration);
  }
  if (keyword->kind != kStruct) end_statement();
  if (keyword->kind != kVar && keyword->kind != kOverride) refuse(attributes, keyword);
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
  if (accept(kColon)) decl.type = type();
  if (peek() == kEqual || keyword == kLet || keyword == kConst) {
    expect(kEqual);
    decl.value = expression();
  }
  return finish(decl);
}

DeclId Parser::typed_name(DeclKind kind) {
  Decl decl = {.kind = kind, .attributes = attributes()};
  phrase_ = next_;
  decl.name = identifier();
  expect(kColon);
  decl.type = type();
  return finish(decl);
}

Range<DeclId> Parser::typed_names(DeclKind kind, TokenKind close) {
  const Token* const open = next_ - 1;
  const auto is_left_open = [&](const Token* at) {
    if (close != kRightBrace || brace_balance_ <= 0 || has_failed()) return false;
    if (at->kind == kSemicolon) ++at;
    return at == last_ || at->kind == kConst || at->kind == kVar || starts_module_declaration(at);
  };
  ScratchList<DeclId> list(decl_stack_);
  while (peek() != close) {
    const Start from = start();
    list.add(typed_name(kind));
    const bool has_comma = accept(kComma);
    end_subject(from);
    if (is_left_open(next_)) {
      report_unclosed(open);
      return keep(list, tree_.decl_lists);
    }
    if (!has_comma && (peek() == close || !missing_comma())) break;
  }
  if (!accept(close)) fail_expecting(Want::kCommaOrToken, close);
  return keep(list, tree_.decl_lists);
}

DeclId Parser::struct_declaration() {
  Decl decl = {.kind = DeclKind::kStruct, .keyword = advance(), .name = identifier()};
  expect(kLeftBrace);
  if (peek() == kRightBrace) fail(tree_[decl.name].span, Code::kEmptyStruct, "a struct needs at least one member");
  decl.members = typed_names(DeclKind::kMember, kRightBrace);
  return finish(decl);
}

void Parser::signature(Decl& function) {
  const Start from = start();
  expect(kLeftParen);
  function.members = typed_names(DeclKind::kParameter, kRightParen);
  phrase_ = &tree_[function.keyword];
  if (accept(kArrow)) {
    function.result_attributes = attributes();
    function.type = type();
  }
  if (peek() != kLeftBrace && peek() != kAt && (brace_balance_ >= 0 || !starts_line(next_))) fail_expecting(kLeftBrace);
  if (has_failed() && skip_header(from)) {
    function.damage = Damage::kSignature;
    function.members = {};
    function.result_attributes = {};
    function.type = ExprId::kNone;
  }
}

DeclId Parser::function_declaration(Range<Attribute> attributes) {
  Decl decl = {.kind = DeclKind::kFunction, .keyword = advance(), .name = identifier(), .attributes = attributes};
  is_damaged_ = false;
  signature(decl);
  decl.end_of_header = ExprId{tree_.exprs.size()};
  body_ = next_;
  decl.body = body();
  if (brace_balance_ < 0 && !has_failed()) skip_surplus_braces(body_);
  if (is_damaged_) decl.damage = std::max(decl.damage, Damage::kBody);
  return finish(decl);
}

}  // namespace woad::syntax
