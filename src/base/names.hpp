// Interned identifiers: two names are equal when their ids are.
#pragma once

#include <string_view>

#include "base/hash.hpp"
#include "base/ids.hpp"

namespace woad {

enum class NameId : uint32_t { kNone = kNoIndex };

// Holds views: the text of a name is in the source, or is a literal.
class Names {
 public:
  Names() = default;
  explicit Names(const Names* base) : texts_(&base->texts_), base_(base) {}

  // Ids are given out in sequence, so a new name's is the former `size()`.
  [[gnu::noinline]] NameId intern(std::string_view text) { return intern_inline(text); }
  [[gnu::always_inline]] NameId intern_inline(std::string_view text) {
    const uint32_t hash = hash_text(text);
    const uint32_t index = index_.find(hash, [&](uint32_t other) { return is_same_text(texts_[other], text); });
    return index != kNoIndex ? NameId{index} : add(text, hash);
  }
  // kNone if it has not been interned in this layer.
  [[nodiscard]] NameId find(std::string_view text) const {
    return NameId{index_.find(hash_text(text), [&](uint32_t index) { return texts_[index] == text; })};
  }
  void reserve(uint32_t count) {
    texts_.reserve(count);
    index_.reserve(count);
  }
  std::string_view operator[](NameId id) const { return texts_[raw(id)]; }
  [[nodiscard]] uint32_t size() const { return texts_.size(); }

 private:
  [[gnu::noinline]] NameId add(std::string_view text, uint32_t hash) {
    const NameId known = base_ != nullptr ? base_->find(text) : NameId::kNone;
    if (known != NameId::kNone) return known;
    index_.insert(hash, size());
    return NameId{texts_.add(text)};
  }

  LayeredVector<std::string_view, 32> texts_;
  HashIndex index_;
  const Names* base_ = nullptr;
};

}  // namespace woad
