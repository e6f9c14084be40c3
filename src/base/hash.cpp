#include "base/hash.hpp"

#include <algorithm>
#include <utility>

namespace woad {

void HashIndex::reserve(uint32_t count) {
  const uint32_t capacity = std::bit_ceil(std::max(count * 2 + 2, 32U));
  if (capacity <= slots_.size()) return;
  mask_ = capacity - 1;
  const auto make_empty = [&] { std::memset(slots_.extend(capacity), 0xFF, capacity * sizeof(Slot)); };
  if (slots_.empty()) return void(make_empty());
  const decltype(slots_) old = std::move(slots_);
  make_empty();
  for (const Slot slot : old) {
    if (slot.index != kNoIndex) place(slot);
  }
}

void HashIndex::insert(uint32_t hash, uint32_t index) {
  // A small table grows fourfold, since moving it costs more than its room.
  constexpr uint32_t kSmall = 256;
  if (++count_ * 2 > mask_) reserve(count_ > 1 && count_ < kSmall ? count_ * 2 : count_);
  place({hash, index});
}

uint32_t KeyIndex::find(uint64_t key) const {
  return index_.find(hash_mix(0, key), [&](uint32_t index) { return keys_[index] == key; });
}

void KeyIndex::add(uint64_t key) {
  index_.insert(hash_mix(0, key), size32(keys_));
  keys_.push_back(key);
}

SequenceTable::Interned SequenceTable::intern(std::span<const uint32_t> words) {
  uint32_t hash = 0;
  for (const uint32_t word : words) hash = hash_mix(hash, word);
  const uint32_t found = index_.find(hash, [&](uint32_t index) {
    const auto other = (*this)[index];
    return std::equal(words.begin(), words.end(), other.begin(), other.end());
  });
  if (found != kNoIndex) return {found, false};
  index_.insert(hash, size());
  sequences_.push_back({size32(words_), size32(words)});
  words_.append(words);
  return {size() - 1, true};
}

}  // namespace woad
