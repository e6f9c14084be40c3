// Statements, each in the shortest of the forms that mean the same.
#include "minify/printer.hpp"

namespace woad::minify {

bool Printer::is_printed(StmtId id) const {
  if (id == StmtId::kNone || plan_[id].is_dead) return false;
  const Stmt& stmt = p_[id];
  return stmt.kind != StmtKind::kDecl || p_[stmt.decl].kind == DeclKind::kConst || !plan_[stmt.decl].is_inlined;
}

// kNone if there are more, or none, or the block has attributes.
StmtId Printer::only_statement(StmtId block) const {
  StmtId found = StmtId::kNone;
  for (const StmtId child : p_[p_[block].children]) {
    if (is_printed(child) && std::exchange(found, child) != StmtId::kNone) return StmtId::kNone;
  }
  return p_[block].attributes.empty() ? found : StmtId::kNone;
}

bool Printer::is_empty(StmtId block) const {
  return std::ranges::none_of(p_[p_[block].children], [&](StmtId child) { return is_printed(child); });
}

void Printer::statements(StmtId block, bool ends_function) {
  auto children = p_[p_[block].children];
  for (; !children.empty(); children = children.first(children.size() - 1)) {
    const Stmt& last = p_[children.back()];
    const bool is_needless = (ends_function && last.kind == StmtKind::kReturn && last.value == ExprId::kNone) ||
                             (last.kind == StmtKind::kContinuing && is_empty(last.body));
    if (is_printed(children.back()) && !is_needless) break;
  }
  for (const StmtId child : children) {
    if (is_printed(child)) statement(child, child == children.back());
  }
}

void Printer::block(StmtId id) {
  attributes(p_[id].attributes);
  out_.add(Mark::Kind::kOpenScope);
  out_.add("{");
  statements(id);
  out_.add("}");
  out_.add(Mark::Kind::kCloseScope);
}

// Names are chosen anew, so its braces only serve to free names for the statements after it.
void Printer::inner_block(StmtId id, bool is_last) {
  const bool declares = std::ranges::any_of(
      p_[p_[id].children], [&](StmtId child) { return p_[child].kind == StmtKind::kDecl && is_printed(child); });
  if (!p_[id].attributes.empty() || (declares && !is_last)) return block(id);
  statements(id);
}

void Printer::negation(ExprId id) {
  id = shown(id);
  if (p_[id].kind == ExprKind::kUnary && p_.op(id) == TokenKind::kBang) return whole_expression(p_[id].left);
  out_.add("!");
  expression(id, Typing::kOwn, {Slot::Kind::kUnary});
}

void Printer::branches(const Stmt& stmt, bool is_last) {
  const auto has_condition = [&](StmtId id) { return p_[id].value != ExprId::kNone && !plan_[id].is_unconditional; };
  SmallVector<StmtId, 8> live;
  for (const Stmt* rest = &stmt; rest != nullptr;) {
    for (const StmtId id : p_[std::exchange(rest, nullptr)->children]) {
      if (!plan_[id].is_dead) live.push_back(id);
    }
    if (live.empty() || has_condition(live.back())) break;
    // `else { if ... }` is `else if ...`.
    const StmtId inner = only_statement(p_[live.back()].body);
    if (inner != StmtId::kNone && p_[inner].kind == StmtKind::kIf && p_[inner].attributes.empty()) rest = &p_[inner];
    if (rest != nullptr || is_empty(p_[live.back()].body)) live.pop_back();
  }
  if (live.empty()) return;
  if (!has_condition(live[0])) return inner_block(p_[live[0]].body, is_last);
  if (live.size() == 2 && !has_condition(live[1]) && is_empty(p_[live[0]].body)) {
    out_.add("if");
    negation(p_[live[0]].value);
    return block(p_[live[1]].body);
  }
  for (const StmtId id : live) {
    if (id != live[0]) out_.add("else");
    if (has_condition(id)) {
      out_.add("if");
      whole_expression(p_[id].value);
    }
    block(p_[id].body);
  }
}

void Printer::switch_statement(const Stmt& stmt) {
  out_.add("switch");
  whole_expression(stmt.value);
  attributes(p_[stmt.body].attributes);
  out_.add("{");
  for (const StmtId clause : p_[p_[stmt.body].children]) {
    const auto selectors = p_[p_[clause].selectors];
    if (std::ranges::find(selectors, ExprId::kNone) != selectors.end() && !p_.is_constant(stmt.value)) {
      out_.add("default");  // The cases beside it say nothing more.
    } else {
      for (const ExprId selector : selectors) {
        out_.add(selector == selectors[0] ? "case" : ",");
        if (selector == selectors[0]) follows_less_ = false;
        if (selector == ExprId::kNone) {
          out_.add("default");
        } else {
          expression(selector, p_.is_constant(stmt.value) ? Typing::kOwn : Typing::kImplied);
        }
      }
    }
    block(p_[clause].body);
  }
  out_.add("}");
}

void Printer::for_statement(const Stmt& stmt) {
  out_.add(Mark::Kind::kOpenScope);
  const StmtId first = p_.tree.initializer(stmt);
  // A constant is printed apart, with its semicolon, so it goes before the loop.
  const bool is_hoisted =
      is_printed(first) && p_[first].kind == StmtKind::kDecl && p_[p_[first].decl].kind == DeclKind::kConst;
  if (is_hoisted) {
    out_.add("{");
    statement(first, false);
  }
  attributes(stmt.attributes);
  out_.add("for(");
  if (is_printed(first) && !is_hoisted) simple_statement(first);
  out_.add(";");
  if (stmt.value != ExprId::kNone) whole_expression(stmt.value);
  out_.add(";");
  if (is_printed(p_.tree.update(stmt))) simple_statement(p_.tree.update(stmt));
  out_.add(")");
  block(stmt.body);
  if (is_hoisted) out_.add("}");
  out_.add(Mark::Kind::kCloseScope);
}

// `a = a + b` is `a += b`, and `a += 1` is `a++`.
void Printer::assignment(StmtId id) {
  const Stmt& stmt = p_[id];
  whole_expression(stmt.target);
  TokenKind op = p_[stmt.token].kind;
  if (stmt.kind == StmtKind::kStep) return out_.add(op == TokenKind::kPlusPlus ? "++" : "--");
  ExprId value = shown(stmt.value);
  if (op != TokenKind::kEqual) {
    op = syntax::operator_of(op);
  } else if (p_[value].kind == ExprKind::kBinary && p_.op(value) >= TokenKind::kPlus && !plan_[id].has_effects &&
             is_same(p_, plan_, stmt.target, p_[value].left)) {
    op = p_.op(value);
    value = shown(p_[value].right());
  }
  const TypeId type = p_.record(stmt.target).type;
  if ((type == TypeId::kI32 || type == TypeId::kU32) && (op == TokenKind::kPlus || op == TokenKind::kMinus) &&
      p_.is_constant(value) && p_.module.constants.as_integer(p_.constant(value)) == 1) {
    return out_.add(op == TokenKind::kPlus ? "++" : "--");
  }
  if (op != TokenKind::kEqual) out_.add(syntax::spelling(op));
  out_.add("=");
  whole_expression(value, Typing::kImplied);
}

// Without its semicolon.
void Printer::simple_statement(StmtId id) {
  const Stmt& stmt = p_[id];
  switch (stmt.kind) {
    case StmtKind::kAssign:
    case StmtKind::kStep: return assignment(id);
    case StmtKind::kDecl:
      if (plan_.is_live(stmt.decl)) return declaration(stmt.decl);
      out_.add("_=");
      return whole_expression(p_[stmt.decl].value);
    case StmtKind::kPhony: out_.add("_="); break;
    case StmtKind::kBreakIf: out_.add("break if"); break;
    case StmtKind::kCall: break;
    default: out_.add(p_.text(stmt.token));
  }
  if (stmt.value != ExprId::kNone) {
    whole_expression(stmt.value, stmt.kind == StmtKind::kReturn ? Typing::kImplied : Typing::kOwn);
  }
}

void Printer::statement(StmtId id, bool is_last) {
  const Stmt& stmt = p_[id];
  if (stmt.kind == StmtKind::kBlock) return inner_block(id, is_last);
  if (stmt.kind == StmtKind::kFor) return for_statement(stmt);
  attributes(stmt.attributes);
  switch (stmt.kind) {
    case StmtKind::kIf: return branches(stmt, is_last);
    case StmtKind::kSwitch: return switch_statement(stmt);
    case StmtKind::kLoop:
    case StmtKind::kWhile:
    case StmtKind::kContinuing:
      out_.add(p_.text(stmt.token));
      if (stmt.value != ExprId::kNone) whole_expression(stmt.value);
      return block(stmt.body);
    case StmtKind::kDecl:
      if (p_[stmt.decl].kind == DeclKind::kConst) return out_.add(Mark::Kind::kLocalConst, stmt.decl);
      [[fallthrough]];
    default: simple_statement(id); out_.add(";");
  }
}

}  // namespace woad::minify
