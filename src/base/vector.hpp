// The growing array that all of woad's tables and stacks are made of.
//
// A small shader takes a microsecond or two, which the hundred allocations of as many std::vectors would double. So a
// SmallVector starts in storage of its own. Items are plain data, so one function grows every vector, with `realloc`.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdlib>
#include <span>
#include <type_traits>
#include <utility>

namespace woad {

class VectorStorage {
 public:
  VectorStorage(const VectorStorage&) = delete;
  VectorStorage& operator=(const VectorStorage&) = delete;

  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  void clear() { size_ = 0; }
  void truncate(size_t count) {
    assert(count <= size_);
    size_ = count;
  }
  void pop_back() { truncate(size_ - 1); }

 protected:
  VectorStorage(void* lent, size_t capacity) : items_(lent), capacity_(capacity) {}
  ~VectorStorage() {
    if (is_on_heap_) std::free(items_);
  }
  // These throw std::bad_alloc.
  [[gnu::cold]] void grow(size_t count, size_t item_size);
  void reallocate(size_t capacity, size_t item_size);
  // Leaves `other` empty.
  void take(VectorStorage& other, size_t item_size);

  void* items_;
  size_t size_ = 0;
  size_t capacity_;
  bool is_on_heap_ = false;
};

template <typename T>
class Vector : public VectorStorage {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Vector() : VectorStorage(nullptr, 0) {}
  Vector(Vector&& other) noexcept : Vector() { take(other, kItemSize); }
  Vector& operator=(Vector&& other) noexcept {
    take(other, kItemSize);
    return *this;
  }

  // NOLINTBEGIN(readability-make-member-function-const): these give the items to change.
  T* data() { return static_cast<T*>(items_); }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  // NOLINTEND(readability-make-member-function-const)
  [[nodiscard]] const T* data() const { return static_cast<const T*>(items_); }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size_; }
  T& operator[](size_t index) {
    assert(index < size_);
    return data()[index];
  }
  const T& operator[](size_t index) const {
    assert(index < size_);
    return data()[index];
  }
  T& back() { return (*this)[size_ - 1]; }
  [[nodiscard]] const T& back() const { return (*this)[size_ - 1]; }

  void reserve(size_t count) {
    if (count > capacity_) reallocate(count, kItemSize);
  }
  // Unlike `reserve`, it may be asked for a little at a time.
  [[gnu::always_inline]] void make_room(size_t more) {
    if (size_ + more > capacity_) grow(size_ + more, kItemSize);
  }
  // Adds items without values, and gives the first.
  [[gnu::always_inline]] T* extend(size_t count) {
    make_room(count);
    return data() + std::exchange(size_, size_ + count);
  }
  [[gnu::always_inline]] T& push_back(T item) { return *extend(1) = item; }
  // `items` must not be in this vector.
  void append(std::span<const T> items) { std::copy(items.begin(), items.end(), extend(items.size())); }
  void assign(size_t count, T item) {
    clear();
    std::fill_n(extend(count), count, item);
  }
  void resize(size_t count, T item = {}) {
    if (count <= size_) return truncate(count);
    const size_t added = count - size_;
    std::fill_n(extend(added), added, item);
  }

 protected:
  static constexpr size_t kItemSize = sizeof(T);  // NOLINT(bugprone-sizeof-expression): an item may be a pointer.

  Vector(void* lent, size_t capacity) : VectorStorage(lent, capacity) {}
};

template <typename T, size_t kInline>
class SmallVector : public Vector<T> {
 public:
  SmallVector() : Vector<T>(&storage_, kInline) {}
  SmallVector(SmallVector&& other) noexcept : SmallVector() { this->take(other, this->kItemSize); }
  SmallVector& operator=(SmallVector&& other) noexcept {
    this->take(other, this->kItemSize);
    return *this;
  }

 private:
  alignas(T) std::array<std::byte, kInline * Vector<T>::kItemSize> storage_;
};

}  // namespace woad
