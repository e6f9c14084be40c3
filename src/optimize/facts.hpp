// The range analysis: what is known of each integer and bool, at the point where the next instruction will go.
//
// A value starts with the range that its operands had where it was made. A condition narrows ranges for as long as it
// holds, and a log undoes that. Nothing here rests on a guard that is yet to come, or on a loop's end.
#pragma once

#include "ir/module.hpp"
#include "optimize/interval.hpp"

namespace woad::optimize {

using ir::Op;
using ir::Scalar;
using ir::Space;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;

class Facts {
 public:
  explicit Facts(const ir::Module& module) : module_(module) {}

  void begin_function();
  void reserve(uint32_t insts) { facts_.reserve(insts); }
  // Follows each new instruction. `range` is unused unless its type has one.
  void add(Interval range) { facts_.push_back({range}); }
  // The latest instruction is equal to `value`.
  void inherit(ValueId value) {
    if (ir::is_inst(value)) facts_.back() = fact(value);
  }

  // The type of `value` has a range.
  [[nodiscard]] Interval range(ValueId value) const {
    return ir::is_inst(value) ? facts_[ir::index_of(value) - first_].range : constant_range(ir::as_constant(value));
  }
  [[nodiscard]] bool is_nonzero(ValueId value) const;
  // Whether `0 <= index < count`, where a count is unsigned, and at least 1.
  [[nodiscard]] bool is_below(ValueId index, ValueId count) const;

  // These hold until they are undone.
  void narrow(ValueId value, Interval range);
  // The comparison of integers or bools gives `truth` in every component.
  void learn_comparison(Op op, ValueId a, ValueId b, bool truth);
  // What the limits of its operands say about the latest value.
  void apply_limits(ValueId value, std::span<const Interval> operands);

  [[nodiscard]] uint32_t checkpoint() const { return size32(undo_); }
  void undo_to(uint32_t checkpoint);

 private:
  // A fact that no range can hold, such as `i < arrayLength(&a)`: unless the value is negative, its bits are at least
  // `gap` below those of `value`.
  struct Limit {
    ValueId value;
    uint32_t gap;
    uint32_t next;
  };
  struct Fact {
    Interval range;
    uint32_t limits = kNoIndex;
    bool is_nonzero = false;
  };
  struct Undo {
    uint32_t index;
    Fact fact;
  };

  [[nodiscard]] const Fact& fact(ValueId value) const { return facts_[ir::index_of(value) - first_]; }
  Fact& change(ValueId value);
  [[nodiscard]] Interval constant_range(ir::ConstId id) const;
  void learn_order(ValueId lesser, ValueId greater, uint32_t gap);
  void learn_difference(ValueId value, Interval other);
  uint32_t add_limit(ValueId limit, uint32_t gap, uint32_t others);
  template <typename Matches>
  [[nodiscard]] const Limit* find_limit(ValueId value, Matches matches) const;
  bool bound_difference(ValueId value, Interval a, Interval b);
  [[nodiscard]] ValueId bits_of(ValueId value) const;
  [[nodiscard]] bool is_same_count(ValueId a, ValueId b) const;
  [[nodiscard]] bool is_at_most(ValueId limit, ValueId count) const;

  const ir::Module& module_;
  uint32_t first_ = 0;
  SmallVector<Fact, 128> facts_;  // By instruction of the function.
  SmallVector<Undo, 32> undo_;
  SmallVector<Limit, 32> limits_;
};

}  // namespace woad::optimize
