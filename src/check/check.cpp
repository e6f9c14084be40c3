#include "check/check.hpp"

#include "check/attributes.hpp"

namespace woad::check {
namespace {

// WGSL "Language Extensions". woad has them all, so `requires` only has to name one.
constexpr std::array<std::string_view, 14> kLanguageExtensions = {
    "readonly_and_readwrite_storage_textures",
    "packed_4x8_integer_dot_product",
    "unrestricted_pointer_parameters",
    "pointer_composite_access",
    "uniform_buffer_standard_layout",
    "subgroup_id",
    "subgroup_uniformity",
    "texture_and_sampler_let",
    "texture_formats_tier1",
    "linear_indexing",
    "immediate_address_space",
    "fragment_depth",
    "buffer_view",
    "swizzle_assignment",
};

void check_directives(Checker& c) {
  DiagnosticFilters filters;
  for (const syntax::Directive& directive : c.tree.directives) {
    const TokenKind keyword = c.tree[directive.keyword].kind;
    if (keyword == TokenKind::kDiagnostic) {
      filters.add(c, directive.words, true);
      continue;
    }
    for (const TokenId word : c.tree[directive.words]) {
      if (keyword == TokenKind::kRequires) {
        check_word<uint8_t>(c, word, kLanguageExtensions, "a language extension");
      } else if (const auto extension =
                     check_word<ir::Extension>(c, word, ir::kExtensionNames, "an extension to enable")) {
        c.extensions |= 1U << raw(*extension);
      }
    }
  }
  if (c.enables(ir::Extension::kSubgroupSizeControl)) c.extensions |= 1U << raw(ir::Extension::kSubgroups);
}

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

}  // namespace

void Checker::require(ir::Extension extension, TokenId use) {
  if (((extensions | missing_extensions) >> raw(extension) & 1) != 0) return;
  error(use, "`{}` needs `enable {};`", text(use), ir::kExtensionNames[raw(extension)]);
  missing_extensions |= 1U << raw(extension);
}

void Checker::forbid(uint32_t stages, Restriction restriction) {
  for (size_t stage = 0; stage < facts.forbidden.size(); ++stage) {
    if ((stages >> stage & 1) != 0 && facts.forbidden[stage].cause == TokenId::kNone) {
      facts.forbidden[stage] = restriction;
    }
  }
}

void check(const Source& source, const syntax::Tree& tree, const resolve::Resolution& resolution, ir::Module& module,
           Diagnostics& diagnostics) {
  Checker c = {source, tree, resolution, module, diagnostics};
  reserve(c);
  check_directives(c);
  for (const DeclId id : resolution.order) check_declaration(c, id, true);
  if (!diagnostics.has_errors()) check_resource_interfaces(c);
  module.enables_f16 = c.enables(ir::Extension::kF16);
}

}  // namespace woad::check
