#include "base/vector.hpp"

#include <cstring>
#include <new>

namespace woad {

void VectorStorage::grow(size_t count, size_t item_size) {
  constexpr size_t kLeastBytes = 256;
  constexpr size_t kLargeBytes = 16384;
  const size_t more = capacity_ * item_size < kLargeBytes ? capacity_ : capacity_ / 2;
  reallocate(std::max({count, capacity_ + more, kLeastBytes / item_size}), item_size);
}

void VectorStorage::reallocate(size_t capacity, size_t item_size) {
  void* const items = is_on_heap_ ? std::realloc(items_, capacity * item_size) : std::malloc(capacity * item_size);
  if (items == nullptr) throw std::bad_alloc();
  if (!is_on_heap_ && size_ != 0) std::memcpy(items, items_, size_ * item_size);
  items_ = items;
  capacity_ = capacity;
  is_on_heap_ = true;
}

void VectorStorage::take(VectorStorage& other, size_t item_size) {
  size_ = 0;
  if (other.is_on_heap_) {
    if (is_on_heap_) std::free(items_);
    items_ = std::exchange(other.items_, nullptr);
    capacity_ = std::exchange(other.capacity_, 0);
    is_on_heap_ = std::exchange(other.is_on_heap_, false);
  } else if (other.size_ != 0) {
    if (other.size_ > capacity_) grow(other.size_, item_size);
    std::memcpy(items_, other.items_, other.size_ * item_size);
  }
  size_ = std::exchange(other.size_, 0);
}

}  // namespace woad
