// The declarations and names that code outside the module may rely on.
#include "check/predeclared.hpp"
#include "minify/plan.hpp"

namespace woad::minify {
namespace {

// The depth of types bounds the recursion.
void keep_layout(const Program& p, TypeId type, Plan& plan) {
  const DeclId id = p.struct_in(type);
  if (id == DeclId::kNone || std::exchange(plan[id].keeps_name, true)) return;
  for (const DeclId member : p[p[id].members]) {
    plan[member].keeps_name = true;
    keep_layout(p, p.type(member), plan);
  }
}

void keep(const Program& p, DeclId id, Plan& plan) {
  if (p[id].kind == DeclKind::kConstAssert) return;
  plan[id].is_root = plan[id].keeps_name = plan[id].is_changed = true;
  if (p[id].kind != DeclKind::kStruct) return;
  for (const DeclId member : p[p[id].members]) plan[member].keeps_name = true;
}

// Whether the minifier may write this name of a type where the source has none, or has another.
bool may_be_introduced(std::string_view name) {
  using Kind = check::Predeclared::Kind;
  const check::Predeclared found = check::find_predeclared(name);
  return found.kind == Kind::kShape || found.kind == Kind::kArray ||
         (found.kind == Kind::kType && ir::is_basic(TypeId{found.value}));
}

}  // namespace

std::string_view public_kind(const Program& p, DeclId id) {
  if (p[id].kind == DeclKind::kOverride) return "override";
  const bool is_immediate = p[id].kind == DeclKind::kVar && ir::space_of(p.type(id)) == ir::Space::kImmediate;
  if (p.is_binding(id) || is_immediate) return "binding";
  return p.is_entry_point(id) ? "entry_point" : "";
}

void choose_roots(const Program& p, const WgslOptions& options, std::span<const DeclId> kept, Plan& plan) {
  plan.is_library = p.module.entry_points.empty();
  for (const DeclId id : p.tree.globals) {
    // WebGPU refuses a value for an override that the module lacks, but not a binding that the module lacks.
    plan[id].is_root = p[id].kind == DeclKind::kOverride || p.is_entry_point(id);
    plan[id].keeps_name |= !options.rename_public && !public_kind(p, id).empty();
    if (options.keep_layouts && p[id].kind == DeclKind::kVar && ir::is_host_visible(ir::space_of(p.type(id)))) {
      keep_layout(p, p.type(id), plan);
    }
  }
  for (const DeclId id : plan.is_library ? p.tree.globals : kept) keep(p, id, plan);
  for (const DeclId id : p.tree.globals) {
    plan.hides_types |= plan[id].keeps_name && may_be_introduced(p.name(id));
  }
}

}  // namespace woad::minify
