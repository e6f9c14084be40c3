#include "ide/conditions.hpp"

namespace woad::ide {

using syntax::Condition;
using syntax::ExprId;
using syntax::ExprKind;

Conditions::Conditions(const syntax::Tree& tree, const Names& names, const LinkOptions& link)
    : tree_(tree), names_(names) {
  if (tree.wesl == nullptr || !tree.can_be_checked) return;
  conditions_ = tree.wesl->conditions;
  is_on_.assign(names.size(), link.other_features.value_or(false));
  for (const Feature& feature : link.features) {
    if (const NameId name = names.find(feature.name); name != NameId::kNone) is_on_[raw(name)] = feature.is_enabled;
  }
  for (const Condition& condition : conditions_) {
    uint32_t parent = size32(nodes_) - 1;
    while (parent != kNoIndex && conditions_[parent].subject.last_token() < condition.subject.first_token()) {
      parent = nodes_[parent].parent;
    }
    const bool is_late = condition.previous != kNoIndex && nodes_[condition.previous].ends_chain;
    const bool holds = is_true(condition.value, {});
    nodes_.push_back({parent, holds && !is_late && (parent == kNoIndex || nodes_[parent].is_active), holds || is_late});
  }
}

uint32_t Conditions::around(TokenId token) const {
  const auto next = std::partition_point(conditions_.begin(), conditions_.end(), [&](const Condition& condition) {
    return condition.subject.first_token() <= token;
  });
  auto index = static_cast<uint32_t>(next - conditions_.begin()) - 1;
  while (index != kNoIndex && conditions_[index].subject.last_token() < token) index = nodes_[index].parent;
  return index;
}

bool Conditions::is_active(TokenId token) const {
  const uint32_t index = around(token);
  return index == kNoIndex || nodes_[index].is_active;
}

bool Conditions::is_block(TokenId token) const {
  const uint32_t index = around(token);
  if (index == kNoIndex || tree_[token].kind != TokenKind::kLeftBrace) return false;
  const Condition& condition = conditions_[index];
  return condition.attribute.first_token() == condition.subject.first_token() &&
         condition.attribute.last_token() + 1 == token;
}

bool Conditions::ends_block(TokenId token) const {
  const uint32_t index = around(token);
  return index != kNoIndex && conditions_[index].subject.last_token() == token &&
         is_block(conditions_[index].attribute.last_token() + 1);
}

std::vector<Span> Conditions::inactive_spans() const {
  std::vector<Span> spans;
  for (size_t i = 0; i < nodes_.size(); ++i) {
    if (nodes_[i].is_active || (nodes_[i].parent != kNoIndex && !nodes_[nodes_[i].parent].is_active)) continue;
    const syntax::Extent& subject = conditions_[i].subject;
    spans.push_back({tree_[subject.first_token()].span.begin, tree_[subject.last_token()].span.end});
  }
  return spans;
}

bool Conditions::is_true(ExprId id, const Trial& trial) const {
  if (id == ExprId::kNone) return true;
  // A chain has one operator, and any operand that has its deciding value decides it.
  for (; tree_[id].kind == ExprKind::kBinary; id = tree_[id].left) {
    const bool decider = tree_[tree_[id].token].kind == TokenKind::kOrOr;
    if (is_true(tree_[id].right(), trial) == decider) return decider;
  }
  const syntax::Token& token = tree_[tree_[id].token];
  switch (tree_[id].kind) {
    case ExprKind::kParen: return is_true(tree_[id].left, trial);
    case ExprKind::kUnary: return !is_true(tree_[id].left, trial);
    case ExprKind::kName: {
      const auto index = std::find(trial.features.begin(), trial.features.end(), token.name()) - trial.features.begin();
      return is_on_[raw(token.name())] != ((trial.flips >> index & 1) != 0);
    }
    default: return token.kind == TokenKind::kTrue;
  }
}

bool Conditions::keeps(TokenId token, const Trial& trial) const {
  for (uint32_t index = around(token); index != kNoIndex; index = nodes_[index].parent) {
    for (uint32_t link = index; link != kNoIndex; link = conditions_[link].previous) {
      if (is_true(conditions_[link].value, trial) != (link == index)) return false;
    }
  }
  return true;
}

bool Conditions::gather_features(TokenId token, Trial& trial) const {
  constexpr size_t kMostFeatures = 12;
  std::vector<NameId>& features = trial.features;
  for (uint32_t index = around(token); index != kNoIndex; index = nodes_[index].parent) {
    for (uint32_t link = index; link != kNoIndex; link = conditions_[link].previous) {
      const syntax::Extent& attribute = conditions_[link].attribute;
      for (TokenId at = attribute.first_token() + 2; at <= attribute.last_token(); ++at) {
        if (tree_[at].kind != TokenKind::kIdentifier) continue;
        if (std::find(features.begin(), features.end(), tree_[at].name()) != features.end()) continue;
        if (features.size() == kMostFeatures) return false;
        features.push_back(tree_[at].name());
      }
    }
  }
  return true;
}

bool Conditions::search(TokenId kept, std::span<const TokenId> left_out, Trial& trial) const {
  for (trial.flips = 0; trial.flips >> trial.features.size() == 0; ++trial.flips) {
    const auto is_kept = [&](TokenId token) { return keeps(token, trial); };
    if (is_kept(kept) && std::none_of(left_out.begin(), left_out.end(), is_kept)) return true;
  }
  return false;
}

bool Conditions::can_keep(TokenId kept, std::span<const TokenId> left_out) const {
  for (const TokenId token : left_out) {
    const uint32_t index = around(token);
    if (index == kNoIndex) return false;
    const syntax::Extent& subject = conditions_[index].subject;
    if (subject.first_token() <= kept && kept <= subject.last_token()) return false;
  }
  Trial trial;
  const auto gather = [&](TokenId token) { return gather_features(token, trial); };
  return !gather(kept) || !std::all_of(left_out.begin(), left_out.end(), gather) || search(kept, left_out, trial);
}

std::vector<Feature> Conditions::features_for(TokenId token) const {
  Trial trial;
  gather_features(token, trial);
  std::vector<Feature> features;
  if (!search(token, {}, trial)) return features;
  for (size_t i = 0; i < trial.features.size(); ++i) {
    const NameId name = trial.features[i];
    if ((trial.flips >> i & 1) != 0) features.push_back({std::string(names_[name]), !is_on_[raw(name)]});
  }
  return features;
}

}  // namespace woad::ide
