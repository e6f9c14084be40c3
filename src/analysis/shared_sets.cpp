#include "analysis/shared_sets.hpp"

#include <utility>

namespace woad::analysis {

bool SharedSets::contains(SetId set, uint32_t number) const {
  for (uint32_t height = height_; height > 0; --height) set = half(set, side_of(number, height));
  return (nodes_[set] >> (number % kLeafBits) & 1) != 0;
}

SetId SharedSets::add(Node node) {
  steps_ += 2;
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
  return unions_.memoize(pair_key(a, b), [&] {
    steps_ += 16;
    const SetId low = unite(half(a, 0), half(b, 0), height - 1);
    return reuse_or_add(pair_key(low, unite(half(a, 1), half(b, 1), height - 1)));
  });
}

}  // namespace woad::analysis
