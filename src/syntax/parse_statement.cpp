#include "syntax/parser.hpp"

namespace woad::syntax {

using enum TokenKind;

StmtId Parser::block(Range<Attribute> attributes, BlockKind kind) {
  const Nesting nesting(block_depth_);
  if (++block_depth_ > limits::kBlockDepth) fail_too_deep("blocks are", limits::kBlockDepth);
  return peek() == kLeftBrace ? block_after(advance(), attributes, kind) : body_without_braces(kind);
}

StmtId Parser::block_after(TokenId open, Range<Attribute> attributes, BlockKind kind) {
  ScratchList<StmtId> children(stmt_stack_);
  while (peek() != kRightBrace && peek() != kEnd && (brace_balance_ <= 0 || !is_past_block(kind))) {
    if (kind != BlockKind::kSwitchBody && accept(kSemicolon)) continue;
    const Start from = start();
    phrase_ = next_;
    const StmtId child = kind == BlockKind::kSwitchBody ? switch_clause() : statement(kind);
    if (has_failed()) {
      skip_statement(from, kind == BlockKind::kSwitchBody);
    } else {
      children.add(child);
      end_subject(from);
    }
  }
  if (!accept(kRightBrace)) report_unclosed(&tree_[open]);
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
    case kWhile: return compound_statement(attributes(), within);
    case kContinuing:
      if (within != BlockKind::kLoopBody) {
        fail(next_->span, Code::kMisplacedStatement, "`continuing` is allowed only at the end of a `loop`");
      }
      return last_statement({.kind = StmtKind::kContinuing, .token = word(), .body = body(BlockKind::kContinuing)},
                            "`continuing`");
    case kBreak:
      if (next_[1].kind == kIf) {
        if (within != BlockKind::kContinuing) {
          fail({next_->span.begin, next_[1].span.end}, Code::kMisplacedStatement,
               "`break if` is allowed only at the end of `continuing`")
              .help("elsewhere, write `if condition {{ break; }}`");
        }
        Stmt stmt = {.kind = StmtKind::kBreakIf, .token = word()};
        expect(kIf);
        stmt.value = expression();
        end_statement();
        return last_statement(stmt, "`break if`");
      }
      [[fallthrough]];
    default: {
      const StmtId stmt = simple_statement();
      end_statement();
      return stmt;
    }
  }
}

StmtId Parser::last_statement(Stmt stmt, std::string_view what) {
  // What follows may have a condition, and then it is for the linker to say.
  if (peek() != kRightBrace && (wesl_ == nullptr || peek() != kAt)) {
    fail(next_->span, Code::kMisplacedStatement, woad::format("{} must be the last statement of its block", what));
  }
  return tree_.stmts.add(stmt);
}

StmtId Parser::compound_statement(Range<Attribute> attributes, BlockKind within) {
  if (peek() == kLeftBrace) return block(attributes, BlockKind::kPlain);
  Stmt stmt = {.kind = StmtKind::kIf, .token = here(), .attributes = attributes};
  if (peek() == kIf) {
    stmt.children = branches();
  } else if (accept(kSwitch)) {
    stmt.kind = StmtKind::kSwitch;
    stmt.value = condition();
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
    stmt.value = condition();
    stmt.body = body();
  } else {
    const Token* const first = phrase_ = next_;
    const StmtId plain = statement(within);
    refuse(attributes, first);
    return plain;
  }
  return tree_.stmts.add(stmt);
}

ExprId Parser::condition() {
  const Start from = start();
  const ExprId value = expression();
  if (peek() == kEqual || peek() == kRightParen) fail_expecting(kLeftBrace);
  return has_failed() && skip_header(from) ? error_expression(ExprId::kNone) : value;
}

Range<StmtId> Parser::branches() {
  ScratchList<StmtId> list(stmt_stack_);
  for (bool more = true; more;) {
    Stmt branch = {.kind = StmtKind::kBranch, .token = here()};
    if (accept(kIf)) branch.value = condition();
    branch.body = body();
    list.add(tree_.stmts.add(branch));
    more = branch.value != ExprId::kNone && accept(kElse);
  }
  return keep(list, tree_.stmt_lists);
}

StmtId Parser::header_statement(bool may_declare) {
  const Start from = start();
  const Range<Attribute> attributes = wesl_attributes();
  const Token* const first = phrase_ = next_;
  const bool declares = may_declare && (peek() == kVar || peek() == kLet || peek() == kConst);
  const StmtId stmt = declares ? simple_statement() : update_statement();
  refuse(attributes, first);
  end_subject(from);
  return stmt;
}

void Parser::for_header(Stmt& loop) {
  const Start from = start();
  std::array parts = {StmtId::kNone, StmtId::kNone};
  expect(kLeftParen);
  phrase_ = next_;
  if (peek() != kSemicolon) parts[0] = header_statement(true);
  expect(kSemicolon);
  if (peek() != kSemicolon) loop.value = expression();
  expect(kSemicolon);
  if (peek() != kRightParen) parts[1] = header_statement(false);
  expect(kRightParen);
  if (has_failed() && skip_header(from)) {
    loop.value = error_expression(ExprId::kNone);
  } else {
    loop.children = {size32(tree_.stmt_lists), size32(parts)};
    tree_.stmt_lists.append(parts);
  }
}

StmtId Parser::switch_clause() {
  const Range<Attribute> attributes = wesl_attributes();
  refuse(attributes, next_);
  Stmt clause = {.kind = StmtKind::kCase, .token = here()};
  ScratchList<ExprId> selectors(expr_stack_);
  if (accept(kCase)) {
    do {
      selectors.add(accept(kDefault) ? ExprId::kNone : expression());
    } while (accept(kComma) && peek() != kColon && peek() != kLeftBrace && peek() != kAt);
  } else {
    if (!accept(kDefault)) fail_expecting(Want::kCase);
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
  const bool is_name = peek() == kIdentifier ||
                       (peek() == kReservedWord && (tree_.is_skipped(next_->name()) || next_[1].kind == kColonColon));
  if (!is_name && peek() != kLeftParen && peek() != kStar && peek() != kAnd) fail_expecting(Want::kStatement);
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
  if (tree_[left].kind != ExprKind::kCall) fail_expecting(Want::kAssignment);
  return tree_.stmts.add({.kind = StmtKind::kCall, .token = start, .value = left});
}

}  // namespace woad::syntax
