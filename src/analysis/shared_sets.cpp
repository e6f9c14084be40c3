#include "analysis/shared_sets.hpp"

namespace woad::analysis {

bool SharedSets::contains(SetId set, uint32_t number) const {
  for (uint32_t height = height_; height > 0; --height) set = half(set, side_of(number, height));
  return (nodes_[set] >> (number % kLeafBits) & 1) != 0;
}

SetId SharedSets::add(Node node) {
  steps_ += 2;
  first_unions_.add({});
  return nodes_.add(node);
}

SetId SharedSets::with(SetId set, uint32_t number, uint32_t height) {
  if (height == 0) return add(nodes_[set] | Node{1} << (number % kLeafBits));
  std::array halves = {half(set, 0), half(set, 1)};
  SetId& changed = halves[side_of(number, height)];
  changed = with(changed, number, height - 1);
  return add(pair_key(halves[0], halves[1]));
}

SetId SharedSets::unite(SetId a, SetId b, uint32_t height) {
  if (a > b) std::swap(a, b);
  if (a == b || a == SetId::kEmpty) return b;
  // Preferring the older of two equal sets lets paths that part and meet again come to share it.
  const auto reuse_or_add = [&](Node node) { return node == nodes_[a] ? a : node == nodes_[b] ? b : add(node); };
  if (height == 0) return reuse_or_add(nodes_[a] | nodes_[b]);
  const auto unite_halves = [&] {
    steps_ += 16;
    const SetId low = unite(half(a, 0), half(b, 0), height - 1);
    return reuse_or_add(pair_key(low, unite(half(a, 1), half(b, 1), height - 1)));
  };
  if (first_unions_[b].older == SetId::kEmpty) {
    const SetId result = unite_halves();
    first_unions_[b] = {a, result};
  }
  return first_unions_[b].older == a ? first_unions_[b].result : other_unions_.memoize(pair_key(a, b), unite_halves);
}

uint32_t SharedSets::extreme(SetId set, uint32_t height, uint32_t side) const {
  if (height == 0) return side == 0 ? std::countr_zero(nodes_[set]) : std::bit_width(nodes_[set]) - 1;
  const uint32_t taken = half(set, side) == SetId::kEmpty ? 1 - side : side;
  return taken * (kLeafBits << (height - 1)) + extreme(half(set, taken), height - 1, side);
}

void SharedSets::add_neighbors(SetId set, uint32_t height, uint32_t start, Pairs& pairs) {
  if (set == SetId::kEmpty || is_seen_[raw(set)]) return;
  is_seen_[raw(set)] = true;
  if (height == 0) {
    for (Node bits = nodes_[set]; !std::has_single_bit(bits); bits &= bits - 1) {
      pairs.emplace_back(start + std::countr_zero(bits), start + std::countr_zero(bits & (bits - 1)));
    }
    return;
  }
  const SetId low = half(set, 0);
  const SetId high = half(set, 1);
  const uint32_t middle = start + (kLeafBits << (height - 1));
  add_neighbors(low, height - 1, start, pairs);
  if (low != SetId::kEmpty && high != SetId::kEmpty) {
    pairs.emplace_back(start + extreme(low, height - 1, 1), middle + extreme(high, height - 1, 0));
  }
  add_neighbors(high, height - 1, middle, pairs);
}

SharedSets::Pairs SharedSets::new_neighbors(SetId set) {
  is_seen_.resize(nodes_.size());
  Pairs pairs;
  add_neighbors(set, height_, 0, pairs);
  return pairs;
}

}  // namespace woad::analysis
