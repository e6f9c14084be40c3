// Storage for the C structs of one result, which point into its C++ values and at each other.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace woad::c {

// Not std::pmr, which libc++ lacks before version 16.
class Arena {
 public:
  template <typename T>
  const T* keep(const T& value) {
    return new (allocate<T>(1)) T(value);
  }
  // An array of `convert(item)`.
  template <typename Item, typename Convert>
  const auto* values(const std::vector<Item>& items, Convert convert) {
    using T = decltype(convert(items[0]));
    T* const array = allocate<T>(items.size());
    for (size_t i = 0; i < items.size(); ++i) new (array + i) T(convert(items[i]));
    return array;
  }
  // An array of pointers to them.
  template <typename Item, typename Convert>
  const auto* pointers(const std::vector<Item>& items, Convert convert) {
    return values(items, [&](const Item& item) { return keep(convert(item)); });
  }

 private:
  using Unit = std::max_align_t;
  static constexpr size_t kBlockUnits = 8192 / sizeof(Unit);

  template <typename T>
  T* allocate(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignof(Unit));
    const size_t units = (sizeof(T) * count + sizeof(Unit) - 1) / sizeof(Unit);  // NOLINT(bugprone-sizeof-expression)
    if (count == 0) return nullptr;
    if (units > left_) next_ = blocks_.emplace_back(left_ = std::max(units, kBlockUnits)).data();
    left_ -= units;
    return reinterpret_cast<T*>(std::exchange(next_, next_ + units));
  }

  std::vector<std::vector<Unit>> blocks_;
  Unit* next_ = nullptr;
  size_t left_ = 0;
};

}  // namespace woad::c
