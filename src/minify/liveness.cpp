// Finds dead code, and counts the uses in the rest. It goes backward, so a declaration comes after all of its uses.
//
// WGSL "Resource Interface" counts what is named even where it never runs, and a layout of "auto" also depends on which
// samplers meet which textures. So a buffer or override that only dead code names gets a phony
// assignment, and dead code that reaches a texture stays.
#include "ir/builtins.hpp"
#include "minify/plan.hpp"

namespace woad::minify {
namespace {

bool is_view(Op op) { return op == Op::kBufferView || op == Op::kBufferArrayView; }

void summarize(const Program& p, DeclId id, const IdVector<ir::FunctionId, DeclId>& functions, Plan& plan) {
  const ir::Module& module = p.module;
  DeclPlan& summary = plan[id];
  const bool takes_pointers =
      std::ranges::any_of(p[p[id].members], [&](DeclId parameter) { return ir::is_pointer(p.type(parameter)); });
  for (const ir::Inst& inst : module.body(module.functions[p.records.decls[id].function])) {
    const auto operands = module.code.operands(inst);
    for (const ir::ValueId operand : operands) {
      const ir::ValueKind kind = ir::kind_of(operand);
      summary.uses_interface |=
          kind == ir::ValueKind::kOverride ||
          (kind == ir::ValueKind::kGlobal && ir::space_of(module.type_of(operand)) != ir::Space::kPrivate);
    }
    if (inst.op == Op::kLoad || inst.op == Op::kStore) {
      const TypeId pointer = module.type_of(operands[0]);
      const bool is_own = ir::space_of(pointer) == ir::Space::kFunction && !takes_pointers;
      if (is_own || ir::access_of(pointer) == ir::Access::kRead) continue;
      (inst.op == Op::kLoad ? summary.reads_memory : summary.has_effects) = true;
    } else if (inst.op == Op::kCall) {
      const DeclPlan& callee = plan[functions[ir::FunctionId{inst.detail}]];
      summary.has_effects |= callee.has_effects;
      summary.reads_memory |= callee.reads_memory;
      summary.is_collective |= callee.is_collective;
      summary.uses_interface |= callee.uses_interface;
    } else {
      summary.has_effects |= inst.op == Op::kDiscard || has_effects(inst.op);
      summary.reads_memory |= inst.op == Op::kTextureLoad;
      summary.is_collective |= ir::info(inst.op).has(ir::kDerivative);
      summary.uses_interface |= is_view(inst.op);
    }
  }
}

class Liveness {
 public:
  Liveness(const Program& program, Plan& plan)
      : p_(program), plan_(plan), last_user_(program.tree.decls.size(), DeclId::kNone) {}

  void global(DeclId id) {
    if (!plan_.is_live(id)) return;
    global_ = id;
    statement(p_[id].body);
    declaration(id);
    const uint32_t first = size32(plan_.phonies);
    for (const DeclId provided : dropped_) {
      if (last_user_[provided] == id) continue;
      use(provided);
      plan_.phonies.push_back(provided);
    }
    plan_[id].phonies = {first, size32(plan_.phonies) - first};
    dropped_.clear();
  }

 private:
  void use(DeclId id) {
    ++plan_[id].uses;
    last_user_[id] = global_;
  }

  // Whether a phony assignment can keep the interface without this expression; and, if it `runs`, all else stays too.
  // What it notes as dropped, but then stays, is counted, and so needs none.
  bool may_drop(ExprId root, bool runs) {
    if (root == ExprId::kNone) return true;
    for (uint32_t part = raw(p_.first_part(root)); part <= raw(root); ++part) {
      const ExprId id{part};
      if (p_[id].kind == ExprKind::kCall) {
        const std::optional<Op> op = p_.builtin(id);
        if (op && (is_view(*op) || (runs && has_effects(*op)))) return false;
      }
      if (p_.module.types[p_.record(id).type].is_handle()) return false;
      const DeclId used = p_.target(id);
      if (used == DeclId::kNone) continue;
      if (plan_[used].uses_interface || (runs && plan_[used].has_effects)) return false;
      const bool is_provided = p_[used].kind == DeclKind::kOverride ||
                               (p_[used].kind == DeclKind::kVar && ir::space_of(p_.type(used)) > ir::Space::kPrivate);
      if (is_provided) dropped_.push_back(used);
    }
    return true;
  }

  // For a statement that never runs.
  bool may_drop(StmtId id) {
    if (id == StmtId::kNone) return true;
    const Stmt& stmt = p_[id];
    const ExprId value = stmt.kind == StmtKind::kDecl ? p_[stmt.decl].value : stmt.value;
    return may_drop(value, false) && may_drop(stmt.target, false) && may_drop(stmt.body) &&
           std::ranges::all_of(p_[stmt.children], [&](StmtId child) { return may_drop(child); });
  }

  void merge_swizzles(ExprId call) {
    if (!ir::is_vector(p_.record(call).type) || !p_.is_runtime(call) || !p_.is_constructor(call)) return;
    ExprId earlier = ExprId::kNone;
    for (const ExprId argument : p_[p_[call].arguments()]) {
      const ExprId id = p_.bare(argument);
      const bool is_swizzle =
          p_[id].kind == ExprKind::kMember && p_.is_runtime(id) && ir::is_vector(p_.record(id).whole);
      const ExprId vector = is_swizzle ? p_[id].left : ExprId::kNone;
      plan_.is_merged[argument] = is_swizzle && earlier != ExprId::kNone && is_same(p_, plan_, earlier, vector);
      earlier = vector;
    }
  }

  void note_change(ExprId reference) {
    if (const DeclId root = p_.root(reference); root != DeclId::kNone) plan_[root].is_changed = true;
  }

  void count(ExprId root) {
    if (root == ExprId::kNone) return;
    const uint32_t first = raw(p_.first_part(root));
    for (uint32_t end = raw(root) + 1; end > first; --end) {
      const ExprId id{end - 1};
      if (plan_.is_merged[id]) {
        end = raw(p_.first_part(id)) + 1;
      } else if (const DeclId used = p_.target(id); used != DeclId::kNone) {
        use(used);
      } else if (p_[id].kind == ExprKind::kCall) {
        merge_swizzles(id);
      } else if (p_[id].kind == ExprKind::kUnary && p_.op(id) == TokenKind::kAnd) {
        note_change(id);
      }
    }
  }

  void declaration(DeclId id) {
    const Decl& decl = p_[id];
    for (const Range<syntax::Attribute> list : {decl.attributes, decl.result_attributes}) {
      for (const syntax::Attribute& attribute : p_[list]) {
        for (const ExprId argument : p_[attribute.arguments]) count(argument);
      }
    }
    for (const DeclId member : p_[decl.members]) declaration(member);
    count(decl.type);
    count(decl.value);
  }

  // As it will be printed, since what follows may be needed for the behavior analysis until then.
  bool always_jumps(StmtId id) {
    const Stmt& stmt = p_[id];
    if (stmt.kind == StmtKind::kBlock) {
      return std::ranges::any_of(p_[stmt.children], [&](StmtId child) { return always_jumps(child); });
    }
    if (stmt.kind != StmtKind::kIf) {
      return stmt.kind == StmtKind::kReturn || stmt.kind == StmtKind::kBreak || stmt.kind == StmtKind::kContinue;
    }
    prune_branches(stmt);
    for (const StmtId branch : p_[stmt.children]) {
      if (plan_[branch].is_dead) continue;
      return (plan_[branch].is_unconditional || p_[branch].value == ExprId::kNone) && always_jumps(p_[branch].body);
    }
    return false;
  }

  void block(const Stmt& stmt) {
    const auto children = p_[stmt.children];
    const auto jump = std::ranges::find_if(children, [&](StmtId id) { return always_jumps(id); });
    for (auto child = children.end(); child != children.begin();) {
      const Stmt& next = p_[*--child];
      const bool is_needed =
          next.kind == StmtKind::kContinuing || (next.kind == StmtKind::kDecl && plan_.is_live(next.decl));
      plan_[*child].is_dead = child > jump && !is_needed && may_drop(*child);
      statement(*child);
    }
  }

  [[nodiscard]] bool is_always(StmtId branch, bool value) const {
    const ExprId condition = p_[branch].value;
    return condition != ExprId::kNone && p_.is_constant(condition) &&
           p_.module.constants.as_bool(p_.constant(condition)) == value;
  }

  void prune_branches(const Stmt& stmt) {
    // WGSL "Statements Behavior Analysis" wants a way out of each loop, even one that is never taken.
    if (open_loops_ != 0 || !stmt.attributes.empty()) return;
    const auto branches = p_[stmt.children];
    const auto taken = std::ranges::find_if(branches, [&](StmtId id) { return is_always(id, true); });
    bool is_last = true;
    for (auto branch = branches.end(); branch != branches.begin();) {
      StmtPlan& fate = plan_[*--branch];
      fate.is_dead = (branch > taken || is_always(*branch, false)) && may_drop(*branch);
      fate.is_unconditional = branch == taken && is_last;
      is_last &= fate.is_dead;
    }
  }

  void statement(StmtId id) {
    if (id == StmtId::kNone || plan_[id].is_dead) return;
    const Stmt& stmt = p_[id];
    switch (stmt.kind) {
      case StmtKind::kBlock: return block(stmt);
      case StmtKind::kDecl:
        plan_[id].is_dead = !plan_.is_live(stmt.decl) && may_drop(p_[stmt.decl].value, true);
        if (!plan_[id].is_dead) declaration(stmt.decl);
        return;
      case StmtKind::kPhony:
      case StmtKind::kCall:
        plan_[id].is_dead = may_drop(stmt.value, true);
        if (plan_[id].is_dead) return;
        break;
      case StmtKind::kIf: prune_branches(stmt); break;
      case StmtKind::kAssign:
      case StmtKind::kStep: note_change(stmt.target); break;
      default: break;
    }
    const bool is_open = (stmt.kind == StmtKind::kLoop || stmt.kind == StmtKind::kFor) && stmt.value == ExprId::kNone;
    open_loops_ += is_open ? 1 : 0;
    statement(stmt.body);
    open_loops_ -= is_open ? 1 : 0;
    if (!plan_[id].is_unconditional) count(stmt.value);
    count(stmt.target);
    for (const ExprId selector : p_[stmt.selectors]) count(selector);
    for (uint32_t i = stmt.children.count; i-- > 0;) statement(p_[stmt.children][i]);
  }

  const Program& p_;
  Plan& plan_;
  IdVector<DeclId, DeclId> last_user_;  // The module-scope declaration in which each was last counted.
  SmallVector<DeclId, 16> dropped_;     // What the pipeline provides, and dead code in this function names.
  DeclId global_ = DeclId::kNone;
  uint32_t open_loops_ = 0;  // Those without a condition.
};

}  // namespace

bool has_effects(Op op) {
  return op == Op::kPrint ||
         ir::info(op).has(ir::kWrites | ir::kAtomic | ir::kBarrier | ir::kSubgroup | ir::kSubgroupMatrix);
}

void find_live_code(const Program& p, Plan& plan) {
  IdVector<ir::FunctionId, DeclId> functions(p.module.functions.size());
  for (const DeclId id : p.resolution.order) {
    if (p[id].kind != DeclKind::kFunction) continue;
    functions[p.records.decls[id].function] = id;
    summarize(p, id, functions, plan);
  }
  Liveness liveness(p, plan);
  for (size_t i = p.resolution.order.size(); i-- > 0;) liveness.global(p.resolution.order[i]);
}

}  // namespace woad::minify
