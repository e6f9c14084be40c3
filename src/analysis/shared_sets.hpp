// Immutable sets of small numbers, in which a set that is made from others costs only where it differs from them.
//
// Each is a binary tree of one fixed height, with 64 bits in a leaf, that shares its unchanged branches.
#pragma once

#include <utility>

#include "base/hash.hpp"

namespace woad::analysis {

enum class SetId : uint32_t { kEmpty };

class SharedSets {
 public:
  using Pairs = std::vector<std::pair<uint32_t, uint32_t>>;

  // For the numbers up to `largest`.
  explicit SharedSets(uint32_t largest) : height_(std::bit_width(largest / kLeafBits)) {}

  [[nodiscard]] bool contains(SetId set, uint32_t number) const;
  SetId with(SetId set, uint32_t number) { return contains(set, number) ? set : with(set, number, height_); }
  SetId unite(SetId a, SetId b) { return unite(a, b, height_); }
  // The pairs of numbers that follow one another in the set, but for those in branches that an earlier call has seen.
  Pairs new_neighbors(SetId set);

  // The work so far, weighted so that it bounds memory too.
  [[nodiscard]] uint64_t steps() const { return steps_; }

 private:
  static constexpr uint32_t kLeafBits = 64;
  using Node = uint64_t;  // A leaf's bits, or the ids of two halves.

  struct Union {
    SetId older = SetId::kEmpty;
    SetId result = SetId::kEmpty;
  };

  static uint32_t side_of(uint32_t number, uint32_t height) { return (number / kLeafBits) >> (height - 1) & 1; }
  [[nodiscard]] SetId half(SetId set, uint32_t side) const {
    return static_cast<SetId>(nodes_[set] >> (side == 0 ? 32 : 0));
  }
  SetId add(Node node);
  SetId with(SetId set, uint32_t number, uint32_t height);
  SetId unite(SetId a, SetId b, uint32_t height);
  // The least number in a branch that is not empty if `side` is 0, else the greatest, counted from its start.
  [[nodiscard]] uint32_t extreme(SetId set, uint32_t height, uint32_t side) const;
  void add_neighbors(SetId set, uint32_t height, uint32_t start, Pairs& pairs);

  uint32_t height_;
  IdVector<SetId, Node> nodes_{1};  // The empty set is a leaf without bits, and is both of its own halves.
  // Most sets are in one union with an older set, so the first is kept by the newer one's id, which is in the cache.
  IdVector<SetId, Union> first_unions_{1};
  IdMap<SetId> other_unions_;
  std::vector<bool> is_seen_;  // By SetId.
  uint64_t steps_ = 0;
};

}  // namespace woad::analysis
