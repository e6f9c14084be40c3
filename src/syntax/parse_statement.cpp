#include "syntax/parser.hpp"

namespace woad::syntax {

using enum TokenKind;

StmtId Parser::block(Range<Attribute> attributes, BlockKind kind) {
  const Nesting nesting(block_depth_);
  if (++block_depth_ > limits::kBlockDepth) {
    fail(next_->span, fmt::format("blocks are nested deeper than the limit of {}", limits::kBlockDepth));
  }
  const TokenId open = expect(kLeftBrace);
  ScratchList<StmtId> children(stmt_stack_);
  while (peek() != kRightBrace && peek() != kEnd && peek() != kFn) {
    if (kind == BlockKind::kSwitchBody) {
      children.add(switch_clause());
    } else if (!accept(kSemicolon)) {
      children.add(statement(kind));
    }
  }
  expect(kRightBrace);
  return tree_.stmts.add({.kind = StmtKind::kBlock,
                          .token = open,
                          .attributes = attributes,
                          .children = keep(children, tree_.stmt_lists)});
}

StmtId Parser::statement(BlockKind within) {
  switch (peek()) {
    case kAt:
    case kLeftBrace:
    case kIf:
    case kSwitch:
    case kLoop:
    case kFor:
    case kWhile: return compound_statement(attributes());
    case kContinuing:
      if (within != BlockKind::kLoopBody) fail(next_->span, "`continuing` is allowed only at the end of a `loop`");
      return last_statement({.kind = StmtKind::kContinuing, .token = word(), .body = body(BlockKind::kContinuing)},
                            "`continuing`");
    case kBreak:
      if (next_[1].kind == kIf) {
        if (within != BlockKind::kContinuing) {
          fail(next_->span, "`break if` is allowed only at the end of `continuing`");
        }
        Stmt stmt = {.kind = StmtKind::kBreakIf, .token = word()};
        expect(kIf);
        stmt.value = expression();
        expect(kSemicolon);
        return last_statement(stmt, "`break if`");
      }
      [[fallthrough]];
    default: {
      const StmtId stmt = simple_statement();
      expect(kSemicolon);
      return stmt;
    }
  }
}

StmtId Parser::last_statement(Stmt stmt, std::string_view what) {
  if (peek() != kRightBrace) fail_expecting(fmt::format("`}}` after {}", what));
  return tree_.stmts.add(stmt);
}

StmtId Parser::compound_statement(Range<Attribute> attributes) {
  if (peek() == kLeftBrace) return block(attributes, BlockKind::kPlain);
  Stmt stmt = {.kind = StmtKind::kIf, .token = here(), .attributes = attributes};
  if (peek() == kIf) {
    stmt.children = branches();
  } else if (accept(kSwitch)) {
    stmt.kind = StmtKind::kSwitch;
    stmt.value = expression();
    stmt.body = body(BlockKind::kSwitchBody);
  } else if (accept(kLoop)) {
    stmt.kind = StmtKind::kLoop;
    stmt.body = body(BlockKind::kLoopBody);
  } else if (accept(kFor)) {
    stmt.kind = StmtKind::kFor;
    for_header(stmt);
    stmt.body = body();
  } else if (accept(kWhile)) {
    stmt.kind = StmtKind::kWhile;
    stmt.value = expression();
    stmt.body = body();
  } else {
    refuse(attributes);
  }
  return tree_.stmts.add(stmt);
}

Range<StmtId> Parser::branches() {
  ScratchList<StmtId> list(stmt_stack_);
  for (bool more = true; more;) {
    Stmt branch = {.kind = StmtKind::kBranch, .token = here()};
    if (accept(kIf)) branch.value = expression();
    branch.body = body();
    list.add(tree_.stmts.add(branch));
    more = branch.value != ExprId::kNone && accept(kElse);
  }
  return keep(list, tree_.stmt_lists);
}

void Parser::for_header(Stmt& loop) {
  expect(kLeftParen);
  if (peek() != kSemicolon) {
    loop.initializer = peek() == kVar || peek() == kLet || peek() == kConst ? simple_statement() : update_statement();
  }
  expect(kSemicolon);
  if (peek() != kSemicolon) loop.value = expression();
  expect(kSemicolon);
  if (peek() != kRightParen) loop.update = update_statement();
  expect(kRightParen);
}

StmtId Parser::switch_clause() {
  Stmt clause = {.kind = StmtKind::kCase, .token = here()};
  ScratchList<ExprId> selectors(expr_stack_);
  if (accept(kCase)) {
    do {
      selectors.add(accept(kDefault) ? ExprId::kNone : expression());
    } while (accept(kComma) && peek() != kColon && peek() != kLeftBrace && peek() != kAt);
  } else {
    if (!accept(kDefault)) fail_expecting("`case` or `default`");
    selectors.add(ExprId::kNone);
  }
  clause.selectors = keep(selectors, tree_.expr_lists);
  accept(kColon);
  clause.body = body();
  return tree_.stmts.add(clause);
}

StmtId Parser::simple_statement() {
  switch (peek()) {
    case kVar:
    case kLet:
    case kConst:
    case kConstAssert:
      return tree_.stmts.add({.kind = StmtKind::kDecl, .token = here(), .decl = value_declaration({})});
    case kBreak: return tree_.stmts.add({.kind = StmtKind::kBreak, .token = advance()});
    case kContinue: return tree_.stmts.add({.kind = StmtKind::kContinue, .token = advance()});
    case kDiscard: return tree_.stmts.add({.kind = StmtKind::kDiscard, .token = advance()});
    case kReturn: {
      Stmt stmt = {.kind = StmtKind::kReturn, .token = advance()};
      if (peek() != kSemicolon) stmt.value = expression();
      return tree_.stmts.add(stmt);
    }
    default: return update_statement();
  }
}

// An assignment, an increment, a decrement or a call. The checker refuses a left side that is not a reference.
StmtId Parser::update_statement() {
  const TokenId start = here();
  if (accept(kUnderscore)) {
    expect(kEqual);
    return tree_.stmts.add({.kind = StmtKind::kPhony, .token = start, .value = expression()});
  }
  if (peek() != kIdentifier && peek() != kLeftParen && peek() != kStar && peek() != kAnd) fail_expecting("a statement");
  const ExprId left = unary();
  const TokenId op = here();
  if (is_assignment(peek())) {
    advance();
    return tree_.stmts.add({.kind = StmtKind::kAssign, .token = op, .target = left, .value = expression()});
  }
  const bool decrements = peek() == kMinus && next_[1].kind == kMinus && next_->span.end == next_[1].span.begin;
  if (decrements || peek() == kPlusPlus) {
    next_ += decrements ? 2 : 1;
    return tree_.stmts.add({.kind = StmtKind::kStep, .token = op, .target = left});
  }
  if (tree_[left].kind != ExprKind::kCall) fail_expecting("an assignment or a call");
  return tree_.stmts.add({.kind = StmtKind::kCall, .token = start, .value = left});
}

}  // namespace woad::syntax
