// WGSL "Statements" and their behavior analysis.
#include <algorithm>
#include <utility>

#include "check/attributes.hpp"

namespace woad::check {
namespace {

Behaviors check_statement(Checker& c, const Stmt& stmt);

void mark(Checker& c, const Stmt& stmt, Op op, std::initializer_list<ValueId> operands = {}, uint32_t detail = 0) {
  c.emit(stmt.token, op, TypeId::kVoid, operands, detail);
}

ValueId condition_value(Checker& c, ExprId id) { return check_condition(c, check_value(c, id)).value; }

Behaviors check_sequence(Checker& c, std::span<const StmtId> statements) {
  Behaviors behaviors = kNext;
  for (const StmtId id : statements) {
    const Behaviors next = check_statement(c, c.tree[id]);
    if ((behaviors & kNext) != 0) behaviors = (behaviors & ~kNext) | next;
  }
  return behaviors;
}

Behaviors check_if(Checker& c, const Stmt& stmt) {
  const auto branches = c.tree[stmt.children];
  const uint32_t outer_depth = c.branch_depth;
  Behaviors behaviors = c.tree[branches.back()].value == ExprId::kNone ? 0 : kNext;
  for (const StmtId id : branches) {
    const Stmt& branch = c.tree[id];
    if (id != branches.front()) mark(c, branch, Op::kElse);
    if (branch.value != ExprId::kNone) {
      mark(c, branch, Op::kIf, {condition_value(c, branch.value)});
      open_branch(c, branch.token);
    }
    behaviors |= check_block(c, branch.body);
  }
  for (; c.branch_depth > outer_depth; --c.branch_depth) mark(c, stmt, Op::kEndIf);
  return behaviors;
}

void check_distinct_cases(Checker& c, std::span<const Operand> cases) {
  IdMap<ExprId> seen;
  for (const Operand& selector : cases) {
    if (!selector.ok()) continue;
    const ExprId first = seen.memoize(raw(selector.value), [&] { return selector.expr; });
    if (first == selector.expr || c.diagnostics.is_full()) continue;
    c.error(selector.expr, Code::kDuplicateCase, "there is already a case for {}",
            c.module.constants.as_integer(ir::as_constant(selector.value)))
        .note(c.span(first), "this is the other");
  }
}

// The selector, then each case's constant, all converted to one integer type.
std::vector<Operand> check_selectors(Checker& c, const Stmt& stmt) {
  std::vector<Operand> selectors = {check_value(c, stmt.value)};
  uint32_t defaults = 0;
  for (const StmtId clause : c.tree[c.tree[stmt.body].children]) {
    for (const ExprId id : c.tree[c.tree[clause].selectors]) {
      if (id != ExprId::kNone) {
        selectors.push_back(require_early(c, check_value(c, id), ir::ValueKind::kConstant, "a case"));
      } else if (++defaults == 2) {
        c.error(c.tree[clause].token, Code::kDuplicateCase, "this `switch` already has a `default`");
      }
    }
  }
  if (defaults == 0 && !c.is_damaged) {
    c.error(stmt.token, Code::kMissingDefault, "a `switch` needs a `default`")
        .help("add `default {{}}`, even if the cases seem to cover every value");
  }
  if (selectors.size() - 1 > limits::kCaseSelectors) {
    c.error(stmt.token, Code::kPastLimit, "this `switch` has more cases than the limit of {}", limits::kCaseSelectors);
  }
  const auto concrete =
      std::find_if(selectors.begin(), selectors.end(), [](const Operand& s) { return s.type != TypeId::kAbstractInt; });
  const TypeId type =
      concrete == selectors.end() ? TypeId::kI32 : require_integer(c, *concrete, "the value of a `switch`").type;
  for (Operand& selector : selectors) selector = convert(c, selector, type);
  check_distinct_cases(c, std::span(selectors).subspan(1));
  return selectors;
}

void mark_case(Checker& c, const Stmt& clause, const Operand*& next_constant) {
  ScratchList<ValueId> constants(c.value_stack);
  for (const ExprId id : c.tree[clause.selectors]) {
    if (id != ExprId::kNone) constants.add(next_constant++->value);
  }
  const bool is_default = constants.size() != clause.selectors.count;
  c.module.code.add(Op::kCase, TypeId::kVoid, constants.items(), is_default ? 1 : 0, c.position(clause.token));
}

Behaviors check_switch(Checker& c, const Stmt& stmt) {
  const std::vector<Operand> selectors = check_selectors(c, stmt);
  const FilterScope filters(c, c.tree[stmt.body]);
  mark(c, stmt, Op::kSwitch, {selectors[0].value}, size32(selectors) - 1);
  open_branch(c, stmt.token);
  const bool could_break = std::exchange(c.jumps.can_break, true);
  const Operand* next_constant = selectors.data() + 1;
  Behaviors behaviors = c.tree[stmt.body].children.empty() ? kNext : 0;
  for (const StmtId id : c.tree[c.tree[stmt.body].children]) {
    mark_case(c, c.tree[id], next_constant);
    behaviors |= check_block(c, c.tree[id].body);
  }
  c.jumps.can_break = could_break;
  --c.branch_depth;
  mark(c, stmt, Op::kEndSwitch);
  return (behaviors & kBreaks) != 0 ? (behaviors & ~kBreaks) | kNext : behaviors;
}

// `loop`, `for` and `while`.
Behaviors check_loop(Checker& c, const Stmt& stmt) {
  const Stmt& body = c.tree[stmt.body];
  std::span<const StmtId> statements = c.tree[body.children];
  StmtId continuing = c.tree.update(stmt);
  if (!statements.empty() && c.tree[statements.back()].kind == StmtKind::kContinuing) {
    continuing = c.tree[statements.back()].body;
    statements = statements.first(statements.size() - 1);
  }
  if (const StmtId first = c.tree.initializer(stmt); first != StmtId::kNone) check_statement(c, c.tree[first]);
  mark(c, stmt, Op::kLoop);
  open_branch(c, stmt.token);
  if (stmt.value != ExprId::kNone) mark(c, stmt, Op::kWhile, {condition_value(c, stmt.value)});

  const Jumps outer = std::exchange(c.jumps, {true, true, c.jumps.in_continuing});
  std::optional<FilterScope> body_filters(std::in_place, c, body);
  Behaviors behaviors = check_sequence(c, statements) | (stmt.value != ExprId::kNone ? kBreaks : 0);
  if (c.tree.update(stmt) != StmtId::kNone) body_filters.reset();
  mark(c, stmt, Op::kContinuing);
  c.jumps = {.in_continuing = true};
  const Behaviors at_end = continuing != StmtId::kNone ? check_statement(c, c.tree[continuing]) : 0;
  if (behaviors != kReturns) behaviors |= at_end;
  c.jumps = outer;
  --c.branch_depth;
  mark(c, stmt, Op::kEndLoop);

  behaviors = (behaviors & kReturns) | ((behaviors & kBreaks) != 0 ? kNext : 0);
  if (behaviors != 0) return behaviors;
  if (!c.is_damaged) {
    c.error(stmt.token, Code::kEndlessLoop, "this loop has no way out").help("add a `break` or a `return`");
  }
  return kReturns;
}

Behaviors check_return(Checker& c, const Stmt& stmt) {
  const TypeId type = c.function.result;
  const ExprId written = c.tree[c.global].type;
  if (c.branch_depth != 0) c.function.effects |= ir::kReturnsEarly;
  if (c.jumps.in_continuing) c.error(stmt.token, Code::kMisplacedStatement, "`return` is not allowed in `continuing`");
  if (stmt.value == ExprId::kNone) {
    if (type != TypeId::kVoid && type != TypeId::kError) {
      c.error(stmt.token, Code::kReturnValue, "this `return` needs a value of type {}", quote(c, type, written));
    }
    mark(c, stmt, Op::kReturn);
  } else if (type == TypeId::kVoid) {
    const TypeId given = concretization(c, check_value(c, stmt.value).type);
    const Report report =
        c.error(stmt.value, Code::kReturnValue, "this function has no return type, so it cannot return a value");
    if (report.is_kept() && given != TypeId::kError) {
      report.help("declare one after its parameters: `-> {}`", c.module.spell_as_source(given));
    }
    mark(c, stmt, Op::kReturn);
  } else {
    mark(c, stmt, Op::kReturn, {convert(c, check_value(c, stmt.value), type, written).value});
  }
  return kReturns;
}

Behaviors check_jump(Checker& c, const Stmt& stmt) {
  const bool breaks = stmt.kind == StmtKind::kBreak;
  if (breaks ? c.jumps.can_break : c.jumps.can_continue) {
    mark(c, stmt, breaks ? Op::kBreak : Op::kContinue);
    return breaks ? kBreaks : kContinues;
  }
  if (c.jumps.in_continuing) {
    c.error(stmt.token, Code::kMisplacedStatement, "`{}` cannot leave `continuing`{}", c.text(stmt.token),
            breaks ? "; use `break if`" : "");
  } else {
    c.error(stmt.token, Code::kMisplacedStatement, "`{}` must be in a loop{}", c.text(stmt.token),
            breaks ? " or a `switch`" : "");
  }
  return kReturns;
}

Behaviors check_statement(Checker& c, const Stmt& stmt) {
  const FilterScope filters(c, stmt);
  switch (stmt.kind) {
    case StmtKind::kBlock: return check_sequence(c, c.tree[stmt.children]);
    case StmtKind::kIf: return check_if(c, stmt);
    case StmtKind::kSwitch: return check_switch(c, stmt);
    case StmtKind::kLoop:
    case StmtKind::kFor:
    case StmtKind::kWhile: return check_loop(c, stmt);
    case StmtKind::kReturn: return check_return(c, stmt);
    case StmtKind::kBreak:
    case StmtKind::kContinue: return check_jump(c, stmt);
    case StmtKind::kBreakIf: mark(c, stmt, Op::kBreakIf, {condition_value(c, stmt.value)}); return kBreaks | kNext;
    case StmtKind::kDecl: check_declaration(c, stmt.decl, false); break;
    case StmtKind::kAssign:
    case StmtKind::kStep: check_assignment(c, stmt); break;
    case StmtKind::kCall:
      if (const Operand result = check_call(c, stmt.value, true); c.records != nullptr) record(c, stmt.value, result);
      break;
    case StmtKind::kPhony:
      if (const ValueId value = check_value(c, stmt.value).value; !ir::is_constant(value)) {
        mark(c, stmt, Op::kPhony, {value});
      }
      break;
    case StmtKind::kDiscard:
      c.function.effects |= ir::kDiscards;
      c.forbid(kVertexStage | kComputeStage, {stmt.token});
      mark(c, stmt, Op::kDiscard);
      break;
    case StmtKind::kBranch:
    case StmtKind::kCase:
    case StmtKind::kContinuing: break;  // Their parents check these.
  }
  return kNext;
}

}  // namespace

Behaviors check_block(Checker& c, StmtId id) { return check_statement(c, c.tree[id]); }

Operand check_condition(Checker& c, Operand operand) {
  if (operand.type == TypeId::kBool || !operand.ok()) return operand;
  const Report report =
      c.error(operand.expr, Code::kTypeMismatch, "a condition must be `bool`, not {}", quote(c, operand));
  return advise_on_conversion(c, report, operand, TypeId::kBool);
}

void open_branch(Checker& c, TokenId at) {
  if (++c.branch_depth != limits::kBranchDepth + 1) return;
  c.error(at, Code::kPastLimit, "control flow is nested deeper than the limit of {}; each `else if` is a level",
          limits::kBranchDepth);
}

}  // namespace woad::check
