// The directives of every module that is used hold for the linked one. WESL has no rule for them yet.
#include "base/wording.hpp"
#include "link/linker.hpp"

namespace woad::link {
namespace {

void check_severity(Linker& l, const Unit& unit, TokenId severity) {
  if (std::ranges::count(syntax::kSeverities, unit.text(severity)) != 0) return;
  l.diagnostics.error(unit.span(severity), Code::kAttributeValue, "a severity is {}",
                      quote_list(syntax::kSeverities, "or"));
}

}  // namespace

// One that an earlier module has made is dropped, so of two filters for one rule the root's holds.
void read_directives(Linker& l, Unit& unit) {
  for (const syntax::RuleFilter& filter : unit.wesl.filters) check_severity(l, unit, filter.severity);
  for (uint32_t index = 0; index < unit.tree.directives.size(); ++index) {
    const syntax::Directive& directive = unit.tree.directives[index];
    if (!unit.keeps(directive.keyword)) continue;
    const std::span<const TokenId> words = unit.tree[directive.words];
    const bool is_filter = unit.tree[directive.keyword].kind == TokenKind::kDiagnostic;
    std::string key(unit.text(directive.keyword));
    for (const TokenId word : words.subspan(is_filter ? 1 : 0)) key.append(" ").append(unit.text(word));
    const auto rule = is_filter && words.size() == 2 ? syntax::find_wesl_rule(unit.text(words[1])) : std::nullopt;
    if (rule) check_severity(l, unit, unit.severities[raw(*rule)].emplace(words[0]));
    if (rule || l.units_by_directive.emplace(key, &unit).first->second != &unit) {
      unit.drop(unit.wesl.directives[index].extent);
    }
  }
}

}  // namespace woad::link
