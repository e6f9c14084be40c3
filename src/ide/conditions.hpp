// Which tokens of a file `@if`, `@elif` and `@else` keep: with the editor's features, and with any others.
#pragma once

#include <optional>

#include "ide/text.hpp"

namespace woad::ide {

class Conditions {
 public:
  // A feature that `link` has no value for is off.
  Conditions(const syntax::Tree& tree, const Names& names, const LinkOptions& link);

  [[nodiscard]] bool has_any(TokenId token) const { return around(token) != kNoIndex; }
  [[nodiscard]] bool is_active(TokenId token) const;
  [[nodiscard]] bool is_on(TokenId feature) const { return !is_on_.empty() && is_on_[raw(tree_[feature].name())]; }
  // Whether it is the `{` of a block that has a condition, and no other attribute.
  [[nodiscard]] bool is_block(TokenId token) const;
  // Whether it is the `}` of such a block.
  [[nodiscard]] bool ends_block(TokenId token) const;
  [[nodiscard]] std::vector<Span> inactive_spans() const;
  // Whether some features keep `kept` and leave out all of `left_out`. It says so, too, if there are too many to try.
  [[nodiscard]] bool can_keep(TokenId kept, std::span<const TokenId> left_out) const;
  // What to add to the features so that they keep the token.
  [[nodiscard]] std::vector<Feature> features_for(TokenId token) const;

 private:
  struct Node {
    uint32_t parent;  // The condition around it.
    bool is_active;
    bool ends_chain;  // It, or one of those that it follows, is true.
  };
  // Features to turn over, a bit for each of `features`.
  struct Trial {
    std::vector<NameId> features;
    uint32_t flips = 0;
  };

  // The innermost, or kNoIndex.
  [[nodiscard]] uint32_t around(TokenId token) const;
  [[nodiscard]] bool is_true(syntax::ExprId id, const Trial& trial) const;
  [[nodiscard]] bool keeps(TokenId token, const Trial& trial) const;
  // False if there come to be too many.
  bool gather_features(TokenId token, Trial& trial) const;
  bool search(TokenId kept, std::span<const TokenId> left_out, Trial& trial) const;

  const syntax::Tree& tree_;
  const Names& names_;
  std::span<const syntax::Condition> conditions_;
  std::vector<Node> nodes_;
  std::vector<bool> is_on_;  // By NameId.
};

}  // namespace woad::ide
