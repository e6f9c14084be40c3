#include "check/check.hpp"

#include "analysis/analysis.hpp"
#include "analysis/roots.hpp"
#include "check/checker.hpp"
#include "check/locator.hpp"

namespace woad::check {
namespace {

void reserve(Checker& c) {
  const uint32_t exprs = c.tree.exprs.size();
  const uint32_t spare = std::min(exprs / 4, 512U);
  c.module.code.insts.reserve(exprs * 9 / 16 + spare);
  c.module.code.operand_pool.reserve(exprs * 3 / 4 + 2 * spare);
  c.module.constants.reserve(std::min(exprs / 8, 250U));
}

void record_declaration(Checker& c, DeclId id) {
  const Decl& decl = c.tree[id];
  if (decl.kind != DeclKind::kStruct && decl.kind != DeclKind::kAlias && decl.kind != DeclKind::kConst) return;
  const Entity& entity = c.entities[id];
  c.module.declarations.push_back(
      {c.tree[decl.name].name(), entity.type, ir::as_constant(entity.value), c.position(decl.name)});
}

// WGSL "Restrictions on Functions", without `unrestricted_pointer_parameters`.
void check_whole_pointers(Checker& c, const analysis::Context& context) {
  analysis::Roots roots;
  for (const ir::Function& function : c.module.functions) {
    roots.find(c.module, function);
    for (const ir::Inst& inst : c.module.body(function)) {
      for (uint32_t i = 0; inst.op == Op::kCall && i < inst.operand_count && !c.diagnostics.is_full(); ++i) {
        if (roots[c.module.code.operands(inst)[i]].is_whole) continue;
        c.require(ir::Feature::kUnrestrictedPointers, context.span(inst, i),
                  "passing a pointer to a part of a variable");
      }
    }
  }
}

void analyze(Checker& c) {
  uint32_t effects = 0;
  for (const ir::Function& function : c.module.functions) effects |= function.effects;
  Locator locator(c.tree);
  const analysis::Context context = {
      c.module, c.diagnostics, [&](const ir::Inst& inst, uint32_t argument) { return locator.locate(inst, argument); }};
  if ((effects & ir::kSharesPointers) != 0) {
    analysis::check_aliasing(context);
    if (!c.allowed.has(ir::Feature::kUnrestrictedPointers)) check_whole_pointers(c, context);
  }
  if ((effects & ir::kIsCollective) != 0) {
    analysis::check_uniformity(context, {c.allowed.has(ir::Feature::kSubgroupUniformity), c.filtered_calls});
  }
}

}  // namespace

void Checker::forbid(uint32_t stages, Restriction restriction) {
  for (size_t stage = 0; stage < facts.forbidden.size(); ++stage) {
    if ((stages >> stage & 1) != 0 && facts.forbidden[stage].cause == TokenId::kNone) {
      facts.forbidden[stage] = restriction;
    }
  }
}

void check(const Source& source, const syntax::Tree& tree, const resolve::Resolution& resolution, Allowed allowed,
           ir::Module& module, Diagnostics& diagnostics, Records* records) {
  Checker c({source, tree, resolution, module, diagnostics, allowed, records});
  if (records != nullptr) records->exprs.assign(tree.exprs.size());
  reserve(c);
  check_directives(c);
  for (const DeclId id : resolution.order) {
    if (diagnostics.is_full() && records == nullptr) return;
    c.global = id;
    check_declaration(c, id, true);
    record_declaration(c, id);
    if (resolution.visibility[id].is_ambiguous) c.entities[id] = {};
  }
  if (!diagnostics.is_full()) {
    check_resource_interfaces(c);
    analyze(c);
  }
  if (records != nullptr) record_declarations(c);
}

}  // namespace woad::check
