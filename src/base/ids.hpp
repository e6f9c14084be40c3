// Typed 32-bit ids, and the flat arrays that they index.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/vector.hpp"

namespace woad {

// An id is an `enum class : uint32_t` whose `kNone` is this value.
inline constexpr uint32_t kNoIndex = UINT32_MAX;

template <typename Enum>
constexpr uint32_t raw(Enum id) {
  return static_cast<uint32_t>(id);
}

template <typename Container>
constexpr uint32_t size32(const Container& container) {
  return static_cast<uint32_t>(container.size());
}

template <typename Id, typename T, size_t kInline = 8>
class IdVector {
 public:
  IdVector() = default;
  explicit IdVector(size_t count, const T& value = {}) { items_.assign(count, value); }

  [[gnu::always_inline]] Id add(const T& item) {
    items_.push_back(item);
    return static_cast<Id>(items_.size() - 1);
  }
  T& operator[](Id id) { return items_[raw(id)]; }
  const T& operator[](Id id) const { return items_[raw(id)]; }
  void assign(size_t count, const T& value = {}) { items_.assign(count, value); }
  void reserve(size_t count) { items_.reserve(count); }
  void truncate(uint32_t count) { items_.truncate(count); }
  [[nodiscard]] uint32_t size() const { return size32(items_); }
  [[nodiscard]] bool empty() const { return items_.empty(); }
  [[nodiscard]] auto begin() const { return items_.begin(); }
  [[nodiscard]] auto end() const { return items_.end(); }

 private:
  SmallVector<T, kInline> items_;
};

// Consecutive items of a vector that is kept elsewhere.
template <typename T>
struct Range {
  uint32_t first = 0;
  uint32_t count = 0;

  [[nodiscard]] bool empty() const { return count == 0; }
  [[nodiscard]] uint32_t end() const { return first + count; }
  [[nodiscard]] std::span<const T> in(std::span<const T> pool) const { return {pool.data() + first, count}; }
};

// An array that continues another without copying it. A pipeline adds to its module's tables this way.
template <typename T, size_t kInline>
class LayeredVector {
 public:
  LayeredVector() = default;
  // `base` has one layer, and must outlive this and stay unchanged.
  explicit LayeredVector(const LayeredVector* base) : base_(base->own_) { assert(base->base_.empty()); }

  uint32_t add(const T& item) {
    own_.push_back(item);
    return size() - 1;
  }
  uint32_t append(std::span<const T> items) {
    const uint32_t first = size();
    own_.append(items);
    return first;
  }
  const T& operator[](uint32_t index) const {
    assert(index < size());
    return index < base_.size() ? base_[index] : own_[index - base_.size()];
  }
  // Items that one `append` added. Adding more invalidates the result.
  [[nodiscard]] std::span<const T> slice(uint32_t first, uint32_t count) const { return {&(*this)[first], count}; }
  void reserve(size_t count) { own_.reserve(count); }
  [[nodiscard]] uint32_t size() const { return size32(base_) + size32(own_); }

 private:
  std::span<const T> base_;
  SmallVector<T, kInline> own_;
};

// The top of a shared stack, for lists that are built while other lists are: arguments, statements, indices.
template <typename T>
class ScratchList {
 public:
  explicit ScratchList(Vector<T>& stack) : stack_(stack), first_(stack.size()) {}
  ScratchList(const ScratchList&) = delete;
  ScratchList& operator=(const ScratchList&) = delete;
  ~ScratchList() { stack_.truncate(first_); }

  void add(const T& item) { stack_.push_back(item); }
  T& operator[](size_t index) { return stack_[first_ + index]; }
  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(stack_.size() - first_); }
  // Valid until the stack next grows.
  [[nodiscard]] std::span<T> items() const { return {stack_.data() + first_, size()}; }

 private:
  Vector<T>& stack_;
  size_t first_;
};

template <typename Items>
void sort_distinct(Items& items) {
  std::sort(items.begin(), items.end());
  items.resize(static_cast<size_t>(std::unique(items.begin(), items.end()) - items.begin()));
}

constexpr uint64_t round_up(uint64_t value, uint64_t power_of_two) {
  return (value + power_of_two - 1) & ~(power_of_two - 1);
}

}  // namespace woad
