// One section of a SPIR-V binary.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <string_view>

namespace woad::spirv {

using Id = uint32_t;

// Operands are passed in braces, because those are evaluated in order: ids are then the same with every compiler.
class Words {
 public:
  void add(spv::Op op, std::initializer_list<uint32_t> operands = {}) {
    uint32_t* next = extend(operands.size() + 1);
    *next++ = static_cast<uint32_t>(operands.size() + 1) << spv::WordCountShift | op;
    for (const uint32_t operand : operands) *next++ = operand;
    last_ = size() - operands.size() - 1;
  }
  // These lengthen the last instruction.
  void push(uint32_t word) {
    *extend(1) = word;
    words_[last_] += 1U << spv::WordCountShift;
  }
  void push(std::span<const uint32_t> words) {
    for (const uint32_t word : words) push(word);
  }
  void push(std::string_view text) {
    for (size_t at = 0; at <= text.size(); at += 4) {
      uint32_t word = 0;
      for (size_t i = at; i < std::min(at + 4, text.size()); ++i) {
        word |= uint32_t{static_cast<uint8_t>(text[i])} << (8 * (i - at));
      }
      push(word);
    }
  }

  void append(const Words& other) { std::copy_n(other.words_.get(), other.size(), extend(other.size())); }
  void reserve(size_t count) {
    auto words = std::make_unique_for_overwrite<uint32_t[]>(count);  // NOLINT(modernize-avoid-c-arrays)
    std::copy_n(words_.get(), size_, words.get());
    words_ = std::move(words);
    capacity_ = count;
  }
  void clear() { size_ = 0; }
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] std::span<const uint32_t> all() const { return {words_.get(), size_}; }
  uint32_t& operator[](size_t index) { return words_[index]; }

 private:
  uint32_t* extend(size_t count) {
    if (size_ + count > capacity_) reserve(std::max<size_t>(2 * (size_ + count), 128));
    size_ += count;
    return words_.get() + size_ - count;
  }

  std::unique_ptr<uint32_t[]> words_;  // NOLINT(modernize-avoid-c-arrays): a vector would zero them first.
  size_t size_ = 0;
  size_t capacity_ = 0;
  size_t last_ = 0;
};

}  // namespace woad::spirv
