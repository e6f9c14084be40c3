// Value numbering: finds the latest instruction of a function that does the same work as a new one would.
#pragma once

#include "ir/module.hpp"

namespace woad::optimize {

// An instruction that may yet be added.
struct Operation {
  ir::Op op;
  ir::TypeId type;
  std::span<const ir::ValueId> operands;
  uint32_t detail = 0;
};

class Numbering {
 public:
  explicit Numbering(const ir::Code& code) : code_(code) {}

  void forget_all() {
    first_ = size32(code_.insts);
    count_ = 0;
  }
  void reserve(uint32_t insts) {
    if (slots_.size() < std::min(insts, kMostSlots)) resize(insts);
  }

  // Where the index of such an instruction is kept. It is kNoIndex if there is none, and the caller then sets it.
  uint32_t& find(const Operation& operation) {
    if (2 * count_ >= kMostSlots) forget_all();
    if (2 * count_ >= slots_.size()) resize(4 * count_);
    uint64_t key = pair_key(operation.type, operation.detail << 8 ^ raw(operation.op)) * process_key();
    for (const ir::ValueId operand : operation.operands) key = (std::rotl(key, 27) ^ raw(operand)) * process_key();
    const auto hash = static_cast<uint32_t>(key >> 32);
    for (uint32_t at = hash >> shift_;; at = (at + 1) & (size32(slots_) - 1)) {
      Slot& slot = slots_[at];
      if (is_free(slot)) {
        ++count_;
        slot = {hash, kNoIndex};
        return slot.index;
      }
      if (slot.hash == hash && matches(code_.insts[slot.index], operation)) return slot.index;
    }
  }

 private:
  // The table stays in the cache, and a value from so far back is seldom worth a register.
  static constexpr uint32_t kMostSlots = 1 << 15;

  struct Slot {
    uint32_t hash;
    uint32_t index;
  };

  // What is forgotten counts as free, so the table is never cleared.
  [[nodiscard]] bool is_free(Slot slot) const { return slot.index + 1 <= first_; }

  [[nodiscard]] bool matches(const ir::Inst& inst, const Operation& operation) const {
    return inst.op == operation.op && inst.type == operation.type && inst.detail == operation.detail &&
           std::ranges::equal(code_.operands(inst), operation.operands);
  }

  void resize(uint32_t least) {
    const decltype(slots_) old = std::move(slots_);
    const uint32_t size = std::bit_ceil(std::clamp(least, 64U, kMostSlots));
    std::memset(slots_.extend(size), 0xFF, size * sizeof(Slot));
    shift_ = static_cast<uint32_t>(std::countl_zero(size)) + 1;
    for (const Slot slot : old) {
      if (is_free(slot)) continue;
      uint32_t at = slot.hash >> shift_;
      while (!is_free(slots_[at])) at = (at + 1) & (size32(slots_) - 1);
      slots_[at] = slot;
    }
  }

  const ir::Code& code_;
  SmallVector<Slot, 128> slots_;
  uint32_t first_ = 0;
  uint32_t count_ = 0;
  uint32_t shift_ = 0;
};

}  // namespace woad::optimize
