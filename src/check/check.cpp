#include "check/check.hpp"

#include "analysis/analysis.hpp"
#include "check/checker.hpp"
#include "check/locator.hpp"

namespace woad::check {
namespace {

void reserve(Checker& c) {
  const uint32_t exprs = c.tree.exprs.size();
  c.module.code.insts.reserve(exprs * 7 / 8 + 8);
  c.module.code.operand_pool.reserve(exprs * 5 / 4 + 8);
  c.module.constants.reserve(std::min(exprs / 8 + 16, 512U));
  c.module.globals.reserve(c.tree.globals.size());
  c.module.functions.reserve(c.tree.globals.size());
  c.function_facts.reserve(c.tree.globals.size());
  c.operand_stack.reserve(32);
  c.value_stack.reserve(16);
  c.constant_stack.reserve(16);
  c.expr_stack.reserve(16);
}

void analyze(Checker& c, Allowed allowed) {
  uint32_t effects = 0;
  for (const ir::Function& function : c.module.functions) effects |= function.effects;
  Locator locator(c.tree);
  const analysis::Context context = {
      c.module, c.diagnostics, [&](const ir::Inst& inst, uint32_t argument) { return locator.locate(inst, argument); }};
  if ((effects & ir::kSharesPointers) != 0)
    analysis::check_aliasing(context, allowed.has(ir::Feature::kUnrestrictedPointers));
  if ((effects & ir::kIsCollective) != 0) {
    analysis::check_uniformity(context, {allowed.has(ir::Feature::kSubgroupUniformity), c.filtered_calls});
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
           ir::Module& module, Diagnostics& diagnostics) {
  Checker c = {source, tree, resolution, module, diagnostics, allowed};
  reserve(c);
  check_directives(c);
  for (const DeclId id : resolution.order) {
    if (diagnostics.is_full()) return;
    c.global = id;
    check_declaration(c, id, true);
    if (resolution.visibility[id].is_ambiguous) c.entities[id] = {};
  }
  check_resource_interfaces(c);
  analyze(c, allowed);
  module.enables_f16 = c.enables(ir::Extension::kF16);
}

}  // namespace woad::check
