// One section of a SPIR-V binary.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <string_view>

#include "base/vector.hpp"

namespace woad::spirv {

using Id = uint32_t;

// Operands are passed in braces, because those are evaluated in order: ids are then the same with every compiler.
class Words {
 public:
  void add(spv::Op op, std::initializer_list<uint32_t> operands = {}) {
    uint32_t* next = begin(op, operands.size());
    for (const uint32_t operand : operands) *next++ = operand;
  }
  // Adds an instruction, and gives its operands to be filled in.
  uint32_t* begin(spv::Op op, size_t operands) {
    last_ = size();
    uint32_t* const first = words_.extend(operands + 1);
    *first = static_cast<uint32_t>(operands + 1) << spv::WordCountShift | op;
    return first + 1;
  }
  // These lengthen the last instruction.
  void push(uint32_t word) {
    assert(size() - last_ < UINT16_MAX);
    words_.push_back(word);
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

  void reserve(size_t count) { words_.reserve(count); }
  [[nodiscard]] size_t size() const { return words_.size(); }
  [[nodiscard]] std::span<const uint32_t> all() const { return words_; }
  uint32_t& operator[](size_t index) { return words_[index]; }

 private:
  SmallVector<uint32_t, 512> words_;
  size_t last_ = 0;
};

}  // namespace woad::spirv
