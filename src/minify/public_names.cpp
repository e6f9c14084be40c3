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

}  // namespace

std::string_view public_kind(const Program& p, DeclId id) {
  if (p[id].kind == DeclKind::kOverride) return "override";
  if (p.is_binding(id)) return "binding";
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
    if (plan[id].keeps_name) plan.hides_types |= check::find_predeclared(p.name(id)).names_type();
  }
}

}  // namespace woad::minify
