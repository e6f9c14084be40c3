// What the minifier decides before it prints: what is dead, which names stay, and what moves to where it is used.
#pragma once

#include "minify/program.hpp"
#include "woad/wgsl.hpp"

namespace woad::minify {

struct DeclPlan {
  uint32_t uses = 0;  // In live code.
  bool is_root = false;
  bool keeps_name = false;
  bool is_changed = false;  // Of a variable: live code assigns to it, or takes its address.
  bool is_inlined = false;  // Its value stands in for its name.

  // What a function does, itself or in its callees.
  bool has_effects = false;
  bool reads_memory = false;    // Other than its own variables, and what is read-only.
  bool is_collective = false;   // It needs uniform control flow, without having effects.
  bool uses_interface = false;  // It names an override, or a variable that the pipeline provides.
  Range<DeclId> phonies;        // Those of them that only its dead code names.
};

struct StmtPlan {
  bool is_dead = false;
  bool is_unconditional = false;  // A branch that is always taken, and whose later ones are dead.
  bool has_effects = false;       // In the value of an assignment.
};

struct Plan {
  explicit Plan(const Program& program)
      : decls(program.tree.decls.size()), stmts(program.tree.stmts.size()), is_merged(program.tree.exprs.size()) {}

  DeclPlan& operator[](DeclId id) { return decls[id]; }
  const DeclPlan& operator[](DeclId id) const { return decls[id]; }
  StmtPlan& operator[](StmtId id) { return stmts[id]; }
  const StmtPlan& operator[](StmtId id) const { return stmts[id]; }
  [[nodiscard]] bool is_live(DeclId id) const { return decls[id].is_root || decls[id].uses != 0; }

  IdVector<DeclId, DeclPlan> decls;
  IdVector<StmtId, StmtPlan> stmts;
  // An argument of a vector that joins the swizzle before it, as in `vec3(a.x, a.y, b)`.
  IdVector<ExprId, bool> is_merged;
  SmallVector<DeclId, 8> phonies;
  bool is_library = false;   // It has no entry point, so other code may use any of its declarations.
  bool hides_types = false;  // A name that stays is also that of a predeclared type, so types keep their spelling.
};

// public_names.cpp. `kept` are the declarations that the options name.
void choose_roots(const Program& p, const WgslOptions& options, std::span<const DeclId> kept, Plan& plan);
// The `kind` of a RenamedItem; empty for what the host does not name.
std::string_view public_kind(const Program& p, DeclId id);

// liveness.cpp
void find_live_code(const Program& p, Plan& plan);
// Whether a builtin function must run where it stands, and even if its result is not used.
bool has_effects(Op op);

// inlining.cpp
void choose_inlined(const Program& p, Plan& plan);
// What is printed for an expression: it is bare, and no name that is inlined.
ExprId shown(const Program& p, const Plan& plan, ExprId id);
// Whether two expressions, as they are shown, are the same and call nothing. It may say no to complicated ones.
bool is_same(const Program& p, const Plan& plan, ExprId a, ExprId b);

}  // namespace woad::minify
