// Text that is only appended to.
#pragma once

#include <charconv>
#include <concepts>
#include <cstring>
#include <string_view>

#include "base/vector.hpp"

namespace woad::text {

class Text {
 public:
  Text& operator<<(std::string_view piece) {
    if (!piece.empty()) std::memcpy(letters_.extend(piece.size()), piece.data(), piece.size());
    return *this;
  }
  Text& operator<<(char letter) {
    letters_.push_back(letter);
    return *this;
  }
  template <std::integral Integer>
  Text& operator<<(Integer number) {
    constexpr size_t kMostDigits = 20;
    char* const first = letters_.extend(kMostDigits);
    truncate(static_cast<size_t>(std::to_chars(first, first + kMostDigits, number).ptr - letters_.data()));
    return *this;
  }

  // Of a finite f32 or f16: with a point or an exponent, and no suffix.
  Text& float_literal(double value);
  void repeat(char letter, size_t count) { std::memset(letters_.extend(count), letter, count); }
  void truncate(size_t size) { letters_.truncate(size); }
  void reserve(size_t size) { letters_.reserve(size); }
  [[nodiscard]] size_t size() const { return letters_.size(); }
  [[nodiscard]] bool empty() const { return letters_.empty(); }
  // Valid until the next append.
  [[nodiscard]] std::string_view view() const { return {letters_.data(), letters_.size()}; }

 private:
  SmallVector<char, 256> letters_;
};

}  // namespace woad::text
