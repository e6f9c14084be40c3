// Rules that give an operation's result without adding it. None changes how a float is rounded.
#pragma once

#include "optimize/builder.hpp"

namespace woad::optimize {

// Each rule gives kNone where it does not apply.
class Folder {
 public:
  Folder(Builder& builder, const Operation& operation)
      : b_(builder), code_(builder.out.code), operation_(operation), first_(operation.operands[0]) {}

  static constexpr bool has_shape_rules(Op op) {
    return op == Op::kMember || op == Op::kSwizzle || op == Op::kInsert || op == Op::kConstruct || op == Op::kSelect ||
           op == Op::kBitcast || op == Op::kNot;
  }
  // From the instructions that made the operands.
  ValueId by_shape();
  // From their ranges.
  ValueId by_range(std::span<const Interval> ranges);

 private:
  ValueId member();
  ValueId swizzle();
  ValueId insert();
  ValueId construct();
  ValueId select();
  ValueId identity(Interval a, Interval b);

  Builder& b_;
  const ir::Code& code_;
  const Operation& operation_;
  ValueId first_;
};

}  // namespace woad::optimize
