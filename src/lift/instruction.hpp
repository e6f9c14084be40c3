// A view of one instruction of a SPIR-V binary.
#pragma once

#define SPV_ENABLE_UTILITY_CODE

#include <cstdint>
#include <span>
#include <spirv/unified1/spirv.hpp>

namespace woad::lift {

using Id = uint32_t;  // 0 is no id.

constexpr bool is_kill(spv::Op op) { return op == spv::OpKill || op == spv::OpTerminateInvocation; }

// Only made where the word count is known to be at least 1, and to stay within the binary.
class Instruction {
 public:
  Instruction() = default;
  explicit Instruction(const uint32_t* words) : words_(words) {}

  [[nodiscard]] spv::Op op() const { return static_cast<spv::Op>(*words_ & spv::OpCodeMask); }
  // The number of operands, with the result's type and id.
  [[nodiscard]] uint32_t size() const { return (*words_ >> spv::WordCountShift) - 1; }
  // An operand that is missing reads as 0.
  uint32_t operator[](uint32_t index) const { return index < size() ? words_[index + 1] : 0; }
  [[nodiscard]] std::span<const uint32_t> from(uint32_t index) const {
    return index < size() ? std::span(words_ + 1 + index, size() - index) : std::span<const uint32_t>();
  }
  // Of an instruction that has both.
  [[nodiscard]] Id type() const { return (*this)[0]; }
  [[nodiscard]] Id result() const { return (*this)[1]; }

  [[nodiscard]] Instruction next() const { return Instruction(words_ + size() + 1); }
  [[nodiscard]] const uint32_t* words() const { return words_; }
  bool operator==(const Instruction&) const = default;

 private:
  static constexpr uint32_t kNop = 1U << spv::WordCountShift | spv::OpNop;

  const uint32_t* words_ = &kNop;
};

}  // namespace woad::lift
