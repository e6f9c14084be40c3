// Hashing, and the open-addressing tables that interning is built on.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include "base/ids.hpp"

namespace woad {

inline constexpr uint64_t kFixedKey = 0x9E3779B97F4A7C15U;

// The loader places each process elsewhere, so a shader cannot be written to make its names or constants collide.
// Tables are only searched, and never walked, so the key does not show in any output.
inline uint64_t process_key() { return kFixedKey ^ (reinterpret_cast<uintptr_t>(&kFixedKey) << 1); }

constexpr uint32_t hash_mix(uint32_t seed, uint64_t value, uint64_t key = process_key()) {
  value = (value ^ (value >> 29) ^ (uint64_t{seed} << 32)) * key;
  return static_cast<uint32_t>(((value ^ (value >> 32)) * 0xD6E8FEB86659FD93U) >> 32);
}

namespace detail {
template <typename Word>
constexpr uint64_t load_word(const char* bytes) {
  Word word = 0;
  if (std::is_constant_evaluated() || std::endian::native != std::endian::little) {
    for (size_t i = 0; i < sizeof word; ++i) word |= Word{static_cast<uint8_t>(bytes[i])} << (8 * i);
  } else {
    std::memcpy(&word, bytes, sizeof word);
  }
  return word;
}
}  // namespace detail

// Reads overlapping words from both ends, so that most names take no loop.
[[gnu::always_inline]] constexpr uint32_t hash_text(std::string_view text, uint64_t key = process_key()) {
  const char* bytes = text.data();
  const size_t size = text.size();
  uint32_t hash = size32(text);
  if (size > 8) {
    for (size_t at = 0; at + 8 < size; at += 8) hash = hash_mix(hash, detail::load_word<uint64_t>(bytes + at), key);
    return hash_mix(hash, detail::load_word<uint64_t>(bytes + size - 8), key);
  }
  if (size >= 4) {
    return hash_mix(hash, detail::load_word<uint32_t>(bytes) << 32 | detail::load_word<uint32_t>(bytes + size - 4),
                    key);
  }
  if (size == 0) return 0;
  const auto byte = [&](size_t at) { return uint64_t{static_cast<uint8_t>(bytes[at])}; };
  return hash_mix(hash, byte(0) | byte(size / 2) << 8 | byte(size - 1) << 16, key);
}

// As `==`, but without a call for the short texts that names are.
[[gnu::always_inline]] constexpr bool is_same_text(std::string_view a, std::string_view b) {
  const size_t size = a.size();
  if (size != b.size()) return false;
  const auto has_same = [&]<typename Word>(Word /*kind*/, size_t at) {
    return detail::load_word<Word>(a.data() + at) == detail::load_word<Word>(b.data() + at);
  };
  if (size >= 8) {
    for (size_t at = 0; at + 8 < size; at += 8) {
      if (!has_same(uint64_t{}, at)) return false;
    }
    return has_same(uint64_t{}, size - 8);
  }
  if (size >= 4) return has_same(uint32_t{}, 0) && has_same(uint32_t{}, size - 4);
  return size == 0 || (a[0] == b[0] && a[size / 2] == b[size / 2] && a[size - 1] == b[size - 1]);
}

// Finds items, which its owner keeps in an array, by their hash.
class HashIndex {
 public:
  // The index for which `matches(index)` holds, or kNoIndex.
  template <typename Matches>
  [[nodiscard, gnu::always_inline]] uint32_t find(uint32_t hash, Matches matches) const {
    if (slots_.empty()) return kNoIndex;
    for (uint32_t at = hash & mask_;; at = (at + 1) & mask_) {
      const Slot slot = slots_[at];
      if (slot.index == kNoIndex || (slot.hash == hash && matches(slot.index))) return slot.index;
    }
  }
  void insert(uint32_t hash, uint32_t index);
  void reserve(uint32_t count);

 private:
  struct Slot {
    uint32_t hash;
    uint32_t index;  // kNoIndex if it is free.
  };
  void place(Slot slot) {
    uint32_t at = slot.hash & mask_;
    while (slots_[at].index != kNoIndex) at = (at + 1) & mask_;
    slots_[at] = slot;
  }

  SmallVector<Slot, 32> slots_;
  uint32_t mask_ = 0;
  uint32_t count_ = 0;
};

// Numbers distinct keys from 0. It is all of IdMap that does not depend on the value, and so is compiled once.
class KeyIndex {
 public:
  // kNoIndex if it has not been added.
  [[nodiscard]] uint32_t find(uint64_t key) const;
  void add(uint64_t key);

 private:
  HashIndex index_;
  SmallVector<uint64_t, 16> keys_;
};

// A map from an integer, or a pair of ids, to an id.
template <typename Value>
class IdMap {
 public:
  [[nodiscard]] std::optional<Value> find(uint64_t key) const {
    const uint32_t at = values_.empty() ? kNoIndex : keys_.find(key);
    return at == kNoIndex ? std::nullopt : std::make_optional(values_[at]);
  }
  // `key` must be new.
  Value insert(uint64_t key, Value value) {
    keys_.add(key);
    return values_.push_back(value);
  }
  // Adds a value-initialized one if there is none. Valid until the next is added.
  Value& operator[](uint64_t key) {
    if (const uint32_t at = keys_.find(key); at != kNoIndex) return values_[at];
    insert(key, {});
    return values_.back();
  }
  // The value at `key`, from `make()` the first time. `make` may use the map.
  template <typename Make>
  Value memoize(uint64_t key, Make make) {
    if (const auto found = find(key)) return *found;
    return insert(key, make());
  }

 private:
  KeyIndex keys_;
  SmallVector<Value, 16> values_;
};

template <typename High, typename Low>
constexpr uint64_t pair_key(High high, Low low) {
  return uint64_t{raw(high)} << 32 | raw(low);
}

// Numbers distinct sequences of words from 0, in the order of their first appearance.
class SequenceTable {
 public:
  struct Interned {
    uint32_t index;
    bool is_new;
  };
  Interned intern(std::span<const uint32_t> words);
  // Valid until the next `intern`.
  std::span<const uint32_t> operator[](uint32_t index) const { return sequences_[index].in(words_); }
  [[nodiscard]] uint32_t size() const { return size32(sequences_); }

 private:
  HashIndex index_;
  SmallVector<Range<uint32_t>, 16> sequences_;
  SmallVector<uint32_t, 64> words_;
};

// A map from text to values that is built by the C++ compiler, and so needs no set-up.
template <typename Value, size_t kSlots>
class StaticMap {
  static_assert(std::has_single_bit(kSlots));

 public:
  constexpr void insert(std::string_view key, Value value) {
    slots_[slot_of(key)] = {used_, static_cast<uint8_t>(key.size()), value};
    for (const char letter : key) letters_.at(used_++) = letter;
  }
  [[nodiscard]] constexpr std::optional<Value> find(std::string_view key) const {
    const Slot& slot = slots_[slot_of(key)];
    return slot.size == 0 ? std::nullopt : std::optional(slot.value);
  }
  // Calls `visit(key, value)` for each, in no useful order.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (const Slot& slot : slots_) {
      if (slot.size != 0) visit(key_of(slot), slot.value);
    }
  }

 private:
  // It has no pointer, which would take 16 bytes and a relocation.
  struct Slot {
    uint16_t first = 0;
    uint8_t size = 0;
    Value value{};
  };
  [[nodiscard]] constexpr std::string_view key_of(const Slot& slot) const { return {&letters_[slot.first], slot.size}; }
  [[nodiscard]] constexpr size_t slot_of(std::string_view key) const {
    size_t at = hash_text(key, kFixedKey) % kSlots;
    while (slots_[at].size != 0 && !is_same_text(key_of(slots_[at]), key)) at = (at + 1) % kSlots;
    return at;
  }

  std::array<Slot, kSlots> slots_{};
  std::array<char, 6 * kSlots> letters_{};
  uint16_t used_ = 0;
};

}  // namespace woad
