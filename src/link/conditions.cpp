// WESL "Conditional Translation".
#include "base/wording.hpp"
#include "link/linker.hpp"

namespace woad::link {
namespace {

using syntax::Condition;
using syntax::ExprKind;

bool feature_value(Linker& l, const Unit& unit, TokenId token) {
  const std::string_view name = unit.text(token);
  if (const NameId id = l.feature_names.find(name); id != NameId::kNone) return l.feature_values[raw(id)];
  if (l.options.other_features) return *l.options.other_features;
  if (l.missing_features.size() == 0) l.first_missing_feature = unit.span(token);
  l.missing_features.intern(name);
  return false;
}

// Each expression of the attribute comes after its operands, so they are on a stack by then.
bool evaluate(Linker& l, const Unit& unit, const Condition& condition) {
  SmallVector<bool, 16> stack;
  for (uint32_t id = condition.attribute.begin[kExprPool]; id < condition.attribute.end[kExprPool]; ++id) {
    const syntax::Expr& expr = unit.tree[ExprId{id}];
    const TokenKind token = unit.tree[expr.token].kind;
    switch (expr.kind) {
      case ExprKind::kName: stack.push_back(feature_value(l, unit, expr.token)); break;
      case ExprKind::kLiteral: stack.push_back(token == TokenKind::kTrue); break;
      case ExprKind::kUnary: stack.back() = !stack.back(); break;
      case ExprKind::kBinary: {
        const bool right = stack.back();
        stack.pop_back();
        stack.back() = token == TokenKind::kAndAnd ? stack.back() && right : stack.back() || right;
        break;
      }
      default: break;
    }
  }
  return stack.empty() || stack.back();
}

// Or they could come to follow `continuing` or `break if`. In the head of a `for`, a statement has no `;` of its own.
void drop_empty_statements_after(Unit& unit, TokenId last) {
  if (unit.tree[last].kind != TokenKind::kSemicolon && unit.tree[last].kind != TokenKind::kRightBrace) return;
  for (uint32_t next = raw(last) + 1; unit.tree[TokenId{next}].kind == TokenKind::kSemicolon; ++next) {
    unit.drop(TokenId{next});
  }
}

// The conditions are in source order, and with each its whole chain.
void apply(Linker& l, Unit& unit, std::span<const Condition> conditions, bool globals) {
  const size_t first = conditions.data() - unit.wesl.conditions.data();
  SmallVector<bool, 64> is_decided;  // This or an earlier one of its chain holds.
  for (const Condition& condition : conditions) {
    const size_t previous = condition.previous - first;
    const bool was_decided = previous < is_decided.size() && is_decided[previous];
    is_decided.push_back(was_decided);
    if (condition.is_global != globals || !unit.keeps(condition.attribute.first_token())) continue;
    const bool holds = evaluate(l, unit, condition) && !was_decided;
    is_decided.back() |= holds;
    unit.drop(holds ? condition.attribute : condition.subject);
    if (holds || globals) continue;
    drop_empty_statements_after(unit, condition.subject.last_token());
    for (uint32_t id = condition.subject.begin[kDeclPool]; id < condition.subject.end[kDeclPool]; ++id) {
      const Decl& decl = unit.tree[DeclId{id}];
      if (decl.name != TokenId::kNone && decl.kind != DeclKind::kMember) unit.binding(decl.name).left_out = decl.name;
    }
  }
}

}  // namespace

void Unit::drop(const Extent& extent) {
  for (size_t pool = 0; pool < syntax::kPools; ++pool) {
    std::fill(fates[pool].data() + extent.begin[pool], fates[pool].data() + extent.end[pool], Fate::kDropped);
  }
}

void read_features(Linker& l) {
  for (const Feature& feature : l.options.features) {
    const NameId id = l.feature_names.intern(feature.name);
    l.feature_values.resize(l.feature_names.size());
    l.feature_values[raw(id)] = feature.is_enabled;
  }
}

void apply_global_conditions(Linker& l, Unit& unit) {
  apply(l, unit, unit.wesl.conditions, true);
  for (const syntax::RuleFilter& filter : unit.wesl.filters) {
    // It has no expressions, so its tokens can be dropped whether its subject is or not.
    unit.drop(filter.attribute);
  }
}

std::span<const Condition> apply_inner_conditions(Linker& l, Unit& unit, uint32_t global) {
  const auto from = [&](uint32_t token) {
    return std::partition_point(unit.wesl.conditions.begin(), unit.wesl.conditions.end(),
                                [&](const Condition& item) { return item.attribute.begin[kTokenPool] < token; });
  };
  const std::span<const Condition> within = {from(raw(unit.global(global).keyword)),
                                             from(unit.wesl.globals[global].extent.end[kTokenPool])};
  apply(l, unit, within, false);
  return within;
}

// One error names them all, since a large project has many.
void report_missing_features(Linker& l) {
  const uint32_t count = l.missing_features.size();
  if (count == 0) return;
  std::vector<std::string_view> others;
  for (uint32_t i = 1; i < count; ++i) others.push_back(l.missing_features[NameId{i}]);
  const std::string_view first = l.missing_features[NameId{0}];
  const Report report =
      l.diagnostics.error(l.first_missing_feature, Code::kMissingFeature, "the feature `{}` has no value", first);
  ClosestName closest(first);
  for (const Feature& feature : l.options.features) closest.consider(feature.name);
  report.did_you_mean(l.first_missing_feature, closest.best());
  if (count > 1) report.note({}, "nor {} {}", count == 2 ? "has" : "have", quote_list(others));
  l.program.tree.can_be_checked = false;
}

}  // namespace woad::link
