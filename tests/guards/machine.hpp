// One invocation of a SPIR-V module, an instruction at a time. It throws a Trap at whatever is undefined.
#pragma once

#include "guards/binary.hpp"
#include "guards/tree.hpp"
#include "guards/word.hpp"

namespace woad::test::guards {

class Machine {
 public:
  enum class Event : uint8_t { kNone, kLap, kUnknownBranch, kEnd };

  Machine(const Binary& binary, const Input& input);

  // After kLap, `last` is a loop's OpLoopMerge. After kUnknownBranch, it is the branch, which has not been taken.
  Event step();
  void jump(uint32_t label);
  // Forgets the bits in which `other` differs, and so stands for both states. Says whether there were any.
  bool widen(const Machine& other);

  [[nodiscard]] const Instruction& last() const { return binary_->code[position_.next - 1]; }
  [[nodiscard]] uint32_t block() const { return position_.block; }
  [[nodiscard]] size_t depth() const { return callers_.size(); }
  [[nodiscard]] Buffers buffers() const;

 private:
  struct Position {
    uint32_t next = 0;
    uint32_t block = 0;
  };
  struct Part {
    uint32_t type;
    Word offset;
  };

  std::span<Word> value(uint32_t id) { return {cells_.data() + binary_->ids[id].cell, binary_->ids[id].words}; }
  void set(uint32_t id, std::span<const Word> words);
  void declare(const Instruction& inst);
  void enter(uint32_t function, std::span<const uint32_t> arguments);
  Event branch(const Instruction& inst);
  Event leave(const Instruction& inst);
  [[nodiscard]] Part part(Part whole, Word index, uint32_t end) const;
  [[nodiscard]] uint32_t offset(uint32_t composite, std::span<const uint32_t> indices) const;
  void access_memory(const Instruction& inst);
  void access_component(const Instruction& inst);
  void compute_components(const Instruction& inst);
  void compute_value(const Instruction& inst);

  const Binary* binary_;
  const Input* input_;
  std::vector<Word> cells_;
  Position position_;
  std::vector<Position> callers_;
  std::array<uint32_t, kBuffers> buffer_cells_{};  // 0 for a buffer that the module leaves out.
  bool is_exact_ = true;                           // Until it is widened, only what is undefined is unknown.
};

}  // namespace woad::test::guards
