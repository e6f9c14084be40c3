// Moves the value of a `let`, or of a `var` that never changes, to where it is used, if nothing could tell.
//
// One walk in the order of evaluation keeps a clock. A value remembers what it reads and when, and each variable when
// it was last written, so a use is decided in constant time.
#include "ir/builtins.hpp"
#include "minify/numbers.hpp"
#include "minify/plan.hpp"

namespace woad::minify {
namespace {

// Far below what any compiler allows, also in the languages that browsers translate to.
constexpr uint32_t kDeepestExpression = 48;

// What moving an expression has to respect.
struct Needs {
  enum Flag : uint8_t {
    kReadsShared = 1,  // Memory that other invocations may write, so reading it twice is not reading it once.
    kReadsAny = 2,
    kIsAnchored = 4,  // It must stay in its control flow.
    kHasEffects = 8,
  };

  void read(DeclId variable) {
    for (DeclId& slot : variables) {
      if (slot != DeclId::kNone && slot != variable) continue;
      slot = variable;
      return;
    }
    flags |= kReadsAny;
  }
  void include(const Needs& other) {
    flags |= other.flags;
    for (const DeclId variable : other.variables) {
      if (variable != DeclId::kNone) read(variable);
    }
  }
  [[nodiscard]] bool is_stable() const { return flags == 0 && variables[0] == DeclId::kNone; }

  std::array<DeclId, 4> variables = {DeclId::kNone, DeclId::kNone, DeclId::kNone, DeclId::kNone};
  uint8_t flags = 0;
};

struct Candidate {
  Needs needs;
  uint32_t height = 0;
  uint32_t path_size = 0;  // In characters, if it only names a part of something; else 0.
  uint32_t time = 0;
  uint32_t region = 0;
  uint32_t loop = 0;
  bool is_constant = false;
};

// Whether to write a text of this size at each use, and not once in a declaration of `overhead` more characters.
bool is_worth_repeating(uint32_t size, uint32_t uses, uint32_t overhead) {
  return size != 0 && uint64_t{uses} * size < uint64_t{size} + overhead + uses * 5 / 4;
}

// About how long the literal for a constant is; 0 if it has none.
uint32_t literal_size(const Program& p, ConstId value) {
  const TypeId type = p.module.constants.type(value);
  if (!ir::is_scalar(type) && !ir::is_vector(type)) return 0;
  const bool is_list = p.module.constants[value].form == ir::Constant::Form::kList;
  uint32_t size = ir::is_vector(type) ? 5 : 0;
  for (uint32_t i = 0; i < (is_list ? ir::rows_of(type) : 1); ++i) {
    size += size32(Literal(p.module.constants, p.module.constants.element(value, i), Shows::kNothing).text()) + i;
  }
  return size;
}

class Inliner {
 public:
  Inliner(const Program& program, Plan& plan)
      : p_(program), plan_(plan), candidates_(program.tree.decls.size()), last_write_(program.tree.decls.size()) {}

  void statement(StmtId id) {
    if (id == StmtId::kNone || plan_[id].is_dead) return;
    const Stmt& stmt = p_[id];
    if (!stmt.attributes.empty()) region_ = ++now_;
    needs_ = {};
    switch (stmt.kind) {
      case StmtKind::kDecl: return declaration(stmt.decl);
      case StmtKind::kAssign:
      case StmtKind::kStep: return assignment(id);
      case StmtKind::kLoop:
      case StmtKind::kFor:
      case StmtKind::kWhile:
      case StmtKind::kContinuing: loop(stmt); break;
      default:
        if (stmt.value != ExprId::kNone) value(stmt.value, 0, stmt.kind == StmtKind::kReturn);
        if (stmt.kind == StmtKind::kCall || stmt.kind == StmtKind::kPhony) return;
        if (stmt.kind == StmtKind::kDiscard) last_effect_ = ++now_;
        if (stmt.kind != StmtKind::kIf) region_ = ++now_;
        statement(stmt.body);
        for (const StmtId child : p_[stmt.children]) statement(child);
    }
    region_ = ++now_;
  }

 private:
  void loop(const Stmt& stmt) {
    const StmtId first = p_.tree.initializer(stmt);
    statement(first);
    if (first != StmtId::kNone && p_[first].kind == StmtKind::kDecl) plan_[p_[first].decl].is_inlined = false;
    const uint32_t outer = std::exchange(loop_, region_ = ++now_);
    if (stmt.value != ExprId::kNone) value(stmt.value, 0);
    statement(stmt.body);
    statement(p_.tree.update(stmt));
    loop_ = outer;
  }

  void assignment(StmtId id) {
    const Stmt& stmt = p_[id];
    const DeclId variable = place(stmt.target, 0);
    const TokenKind op = p_[stmt.token].kind;
    if (op != TokenKind::kEqual) read(variable);
    if (stmt.value != ExprId::kNone) value(stmt.value, 0, op <= TokenKind::kStarEqual);
    plan_[id].has_effects = (needs_.flags & Needs::kHasEffects) != 0;
    last_any_write_ = ++now_;
    if (variable == DeclId::kNone) {
      last_effect_ = now_;
    } else {
      (is_shared(variable) ? last_shared_write_ : last_write_[variable]) = now_;
    }
  }

  void declaration(DeclId id) {
    const Decl& decl = p_[id];
    if (decl.value == ExprId::kNone || decl.kind == DeclKind::kConst) return;
    height_ = 0;
    value(decl.value, 0);
    const uint32_t uses = plan_[id].uses;
    if (uses == 0 || (decl.kind == DeclKind::kVar && plan_[id].is_changed)) return;
    const ExprId initializer = p_.bare(decl.value);
    const bool is_constant = p_.is_constant(initializer);
    const uint32_t size = is_constant ? literal_size(p_, p_.constant(initializer)) : path_size(initializer);
    if (is_constant ? size == 0 || plan_.hides_types : !p_.is_runtime(initializer)) return;
    if (ir::is_pointer(p_.type(id)) && p_.root(initializer) == DeclId::kNone) return;
    const bool may_repeat = (needs_.flags & ~Needs::kReadsAny) == 0 && is_worth_repeating(size, uses, 7);
    plan_[id].is_inlined = uses == 1 || may_repeat;
    candidates_[id] = {needs_, height_ + 1, size, now_, region_, loop_, is_constant};
  }

  [[nodiscard]] uint32_t path_size(ExprId id) const {
    id = p_.bare(id);
    const Expr& expr = p_[id];
    if (expr.kind == ExprKind::kName) {
      const DeclId named = p_.target(id);
      if (plan_[named].is_inlined) return candidates_[named].path_size;
      return plan_[named].keeps_name ? size32(p_.name(named)) : 1;
    }
    uint32_t added = 0;
    if (expr.kind == ExprKind::kMember) added = p_.record(id).member == kNoIndex ? 1 + size32(p_.text(expr.token)) : 2;
    if (expr.kind == ExprKind::kIndex && p_.is_constant(expr.right())) added = 3;
    if (expr.kind == ExprKind::kUnary && (p_.op(id) == TokenKind::kStar || p_.op(id) == TokenKind::kAnd)) added = 1;
    const uint32_t rest = added != 0 ? path_size(expr.left) : 0;
    return rest != 0 ? rest + added : 0;
  }

  [[nodiscard]] bool is_shared(DeclId variable) const { return ir::space_of(p_.type(variable)) > ir::Space::kPrivate; }

  // `variable` is kNone for what a pointer points to.
  void read(DeclId variable, ir::ValueId pointer = ir::ValueId::kNone) {
    if (variable == DeclId::kNone) {
      const bool is_own =
          pointer != ir::ValueId::kNone && ir::space_of(p_.module.type_of(pointer)) <= ir::Space::kPrivate;
      needs_.flags |= is_own ? Needs::kReadsAny : Needs::kReadsAny | Needs::kReadsShared;
    } else if (is_shared(variable) ? ir::access_of(p_.type(variable)) == ir::Access::kRead
                                   : !plan_[variable].is_changed) {
      return;
    } else if (is_shared(variable)) {
      needs_.flags |= Needs::kReadsShared;
    } else {
      needs_.read(variable);
    }
    ++now_;
  }

  void happen(uint8_t flags) {
    needs_.flags |= flags;
    if (flags != 0) ++now_;
    if ((flags & Needs::kHasEffects) != 0) last_effect_ = now_;
  }

  [[nodiscard]] bool may_move_here(const Candidate& candidate) const {
    const Needs& needs = candidate.needs;
    // What costs anything is not moved into a loop.
    if (needs.is_stable()) return candidate.loop == loop_ || candidate.path_size != 0;
    if (candidate.loop != loop_ || last_effect_ > candidate.time) return false;
    if ((needs.flags & Needs::kHasEffects) != 0) return candidate.time == now_ && candidate.region == region_;
    if ((needs.flags & Needs::kIsAnchored) != 0 && candidate.region != region_) return false;
    if ((needs.flags & Needs::kReadsShared) != 0 && last_shared_write_ > candidate.time) return false;
    if ((needs.flags & Needs::kReadsAny) != 0 && last_any_write_ > candidate.time) return false;
    return std::ranges::none_of(needs.variables, [&](DeclId variable) {
      return variable != DeclId::kNone && last_write_[variable] > candidate.time;
    });
  }

  void use(DeclId id, uint32_t depth, bool takes_constant) {
    if (id == DeclId::kNone || !plan_[id].is_inlined || p_[id].kind == DeclKind::kConst) return;
    const Candidate& candidate = candidates_[id];
    plan_[id].is_inlined = depth + candidate.height <= kDeepestExpression && may_move_here(candidate) &&
                           (takes_constant || !candidate.is_constant);
    if (!plan_[id].is_inlined) return;
    height_ = std::max(height_, depth + candidate.height);
    needs_.include(candidate.needs);
    if (!candidate.needs.is_stable()) ++now_;
    happen(candidate.needs.flags);
  }

  // Evaluates a reference or a pointer, and gives its variable, if it is named.
  DeclId place(ExprId id, uint32_t depth, bool takes_constant = false) {
    id = p_.bare(id);
    const Expr& expr = p_[id];
    height_ = std::max(height_, depth + 1);
    if (expr.kind == ExprKind::kName) {
      const DeclId named = p_.target(id);
      use(named, depth, takes_constant);
      return p_[named].kind == DeclKind::kVar ? named : DeclId::kNone;
    }
    if (expr.kind == ExprKind::kCall) {
      call(id, depth);
      return DeclId::kNone;
    }
    const DeclId variable = place(expr.left, depth + 1);
    if (expr.kind == ExprKind::kIndex) index(expr, depth);
    return variable;
  }

  // A reference is loaded after its index has been evaluated, so it cannot stand in for a value that was loaded before.
  void index(const Expr& expr, uint32_t depth) {
    const uint32_t before = last_effect_;
    value(expr.right(), depth + 1);
    if (last_effect_ == before) return;
    if (const DeclId root = p_.root(expr.left); root != DeclId::kNone && p_[root].kind != DeclKind::kConst) {
      plan_[root].is_inlined = false;
    }
  }

  void call(ExprId id, uint32_t depth) {
    const DeclId callee = p_.function(id);
    const auto arguments = p_[p_[id].arguments()];
    for (const ExprId argument : arguments) {
      if (!plan_.is_merged[argument]) value(argument, depth + 1, callee != DeclId::kNone);
    }
    DeclPlan does;
    if (callee != DeclId::kNone) {
      does = plan_[callee];
    } else if (const std::optional<Op> op = p_.builtin(id)) {
      does.has_effects = has_effects(*op);
      does.is_collective = ir::info(*op).has(ir::kDerivative);
      does.reads_memory =
          op == Op::kTextureLoad && p_.module.types[p_.record(arguments[0]).type].texture.access != ir::Access::kRead;
    } else {
      does.is_collective = p_.module.types[p_.record(id).type].has(ir::kHasSubgroupMatrix);
    }
    happen((does.has_effects ? Needs::kHasEffects : 0) | (does.is_collective ? Needs::kIsAnchored : 0) |
           (does.reads_memory ? Needs::kReadsAny | Needs::kReadsShared : 0));
  }

  // WGSL finds errors in const-expressions, and in some constant operands, that it does not find in a `let`.
  [[nodiscard]] bool takes_constant(ExprId binary, ExprId operand, ExprId other) const {
    const TokenKind op = p_.op(binary);
    const bool divides = op == TokenKind::kSlash || op == TokenKind::kPercent;
    const bool shifts = op == TokenKind::kShiftLeft || op == TokenKind::kShiftRight;
    if (op <= TokenKind::kOrOr || shifts || (divides && operand == p_[binary].right())) return false;
    const DeclId named = p_.target(p_.bare(other));
    return p_.is_runtime(other) && (named == DeclId::kNone || !candidates_[named].is_constant);
  }

  void chain(ExprId id, uint32_t depth) {
    ScratchList<ExprId> links(links_);
    for (; p_[id].kind == ExprKind::kBinary; id = p_[id].left) links.add(id);
    const ExprId innermost = links[links.size() - 1];
    value(id, depth + links.size(), takes_constant(innermost, id, p_[innermost].right()));
    for (uint32_t i = links.size(); i-- > 0;) {
      const Expr& link = p_[links[i]];
      const uint32_t outer = region_;
      if (p_.op(links[i]) <= TokenKind::kOrOr) region_ = ++now_;
      value(link.right(), depth + i + 1, takes_constant(links[i], link.right(), link.left));
      region_ = outer;
    }
  }

  void value(ExprId id, uint32_t depth, bool takes_constant = false) {
    id = p_.bare(id);
    const Expr& expr = p_[id];
    const check::ExprRecord& record = p_.record(id);
    height_ = std::max(height_, depth + 1);
    if (record.is_reference) return read(place(id, depth, takes_constant), record.value);
    switch (expr.kind) {
      case ExprKind::kName: return use(p_.target(id), depth, takes_constant);
      case ExprKind::kCall: return call(id, depth);
      case ExprKind::kBinary: return chain(id, depth);
      case ExprKind::kUnary:
        if (p_.op(id) == TokenKind::kAnd) return void(place(expr.left, depth + 1));
        [[fallthrough]];
      case ExprKind::kMember: return value(expr.left, depth + 1);
      case ExprKind::kIndex: value(expr.left, depth + 1); return index(expr, depth);
      default: return;
    }
  }

  const Program& p_;
  Plan& plan_;
  IdVector<DeclId, Candidate> candidates_;
  SmallVector<ExprId, 32> links_;

  // Of the statement so far.
  Needs needs_;
  uint32_t height_ = 0;

  uint32_t now_ = 0;
  IdVector<DeclId, uint32_t> last_write_;
  uint32_t last_shared_write_ = 0;
  uint32_t last_any_write_ = 0;
  uint32_t last_effect_ = 0;  // It may have written anything.
  // These two are named by the time at which they began. A region is a stretch without control flow.
  uint32_t region_ = 0;
  uint32_t loop_ = 0;
};

}  // namespace

void choose_inlined(const Program& p, Plan& plan) {
  Inliner inliner(p, plan);
  for (const DeclId id : p.tree.globals) {
    if (plan.is_live(id)) inliner.statement(p[id].body);
  }
  for (uint32_t i = 0; i < p.tree.decls.size(); ++i) {
    const DeclId id{i};
    if (p[id].kind != DeclKind::kConst || plan[id].uses == 0) continue;
    const uint32_t size = literal_size(p, ir::as_constant(p.records.decls[id].value));
    plan[id].is_inlined = is_worth_repeating(size, plan[id].uses, 10);
  }
}

ExprId shown(const Program& p, const Plan& plan, ExprId id) {
  for (;;) {
    id = p.bare(id);
    const DeclId named = p.target(id);
    if (named == DeclId::kNone || !plan[named].is_inlined || p[named].kind == DeclKind::kConst) return id;
    id = p[named].value;
  }
}

bool is_same(const Program& p, const Plan& plan, ExprId a, ExprId b) {
  a = shown(p, plan, a);
  b = shown(p, plan, b);
  if (p.is_constant(a) || p.is_constant(b)) return p.constant(a) == p.constant(b);
  if (p[a].kind != p[b].kind) return false;
  switch (p[a].kind) {
    case ExprKind::kName: return p.target(a) == p.target(b);
    case ExprKind::kBinary:
      if (p.op(a) != p.op(b) || p[p[a].left].kind == ExprKind::kBinary) return false;
      [[fallthrough]];
    case ExprKind::kIndex:
      return is_same(p, plan, p[a].right(), p[b].right()) && is_same(p, plan, p[a].left, p[b].left);
    case ExprKind::kMember:
    case ExprKind::kUnary: return p.text(p[a].token) == p.text(p[b].token) && is_same(p, plan, p[a].left, p[b].left);
    default: return false;
  }
}

}  // namespace woad::minify
