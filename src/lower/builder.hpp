// Adds instructions to a lowered function, and knows whether control can reach the next one.
#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "eval/eval.hpp"
#include "ir/module.hpp"

namespace woad::lower {

using ir::Op;
using ir::Scalar;
using ir::Space;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;

// No two arguments of one C++ call may both add instructions: compilers evaluate them in different orders.
class Builder {
 public:
  explicit Builder(ir::Module& module) : out(module), evaluator_(module) { frames_.reserve(16); }

  [[nodiscard]] TypeId type_of(ValueId value) const { return out.type_of(value); }
  const ir::Type& operator[](TypeId type) const { return out.types[type]; }

  ValueId emit(Op op, TypeId type, std::span<const ValueId> operands, uint32_t detail = 0) {
    return ir::make_value(ir::ValueKind::kInst, out.code.add(op, type, operands, detail, position));
  }
  ValueId emit(Op op, TypeId type, std::initializer_list<ValueId> operands = {}, uint32_t detail = 0) {
    return emit(op, type, std::span(operands.begin(), operands.size()), detail);
  }
  // As `emit`, but gives a constant for constant operands.
  ValueId compute(Op op, TypeId type, std::initializer_list<ValueId> operands, uint32_t detail = 0);
  // The result has the type of `a`.
  ValueId binary(Op op, ValueId a, ValueId b) { return compute(op, type_of(a), {a, b}); }
  ValueId binary(Op op, ValueId a, double b) { return binary(op, a, number(type_of(a), b)); }
  ValueId compare(Op op, ValueId a, ValueId b) {
    return compute(op, ir::with_scalar(type_of(a), Scalar::kBool), {a, b});
  }
  ValueId compare(Op op, ValueId a, double b) { return compare(op, a, number(type_of(a), b)); }
  ValueId select(ValueId condition, ValueId if_true, ValueId if_false);
  // `min(u32(index), count - 1)`
  ValueId below(ValueId index, ValueId count);
  ValueId member(ValueId whole, uint32_t index);
  // `index` is in bounds, and is a constant unless `whole` is a vector.
  ValueId component(ValueId whole, ValueId index);
  ValueId swizzle(ValueId vector, std::initializer_list<uint32_t> components);
  // A scalar repeated to the size of the vector `like`; a vector as it is.
  ValueId widen(ValueId value, TypeId like);
  // A float must be in the range of an integer that it is converted to.
  ValueId convert(ValueId value, Scalar scalar);
  ValueId bitcast(ValueId value, Scalar scalar);
  ValueId as_unsigned(ValueId value) { return bitcast(value, Scalar::kU32); }

  // A scalar, or a vector of equal components. The type must be able to hold the value.
  ValueId number(TypeId type, double value);
  ValueId u32(uint32_t value) { return ir::make_value(out.constants.integer(TypeId::kU32, value)); }
  ValueId zero(TypeId type) { return ir::make_value(out.constants.zero(out.types, type)); }
  [[nodiscard]] int64_t integer(ValueId constant) const { return out.constants.as_integer(ir::as_constant(constant)); }

  ValueId variable(TypeId type, ValueId initial, NameId name = NameId::kNone);
  ValueId load(ValueId pointer) { return emit(Op::kLoad, ir::store_type(type_of(pointer)), {pointer}); }
  void store(ValueId pointer, ValueId value) { emit(Op::kStore, TypeId::kVoid, {pointer, value}); }

  void start_function() {
    is_reachable_ = true;
    ++block_;
  }
  // Adds a control-flow instruction: an op for which `ir::is_control` holds.
  ValueId control(Op op, std::span<const ValueId> operands, TypeId type = TypeId::kVoid, uint32_t detail = 0);
  ValueId control(Op op, std::initializer_list<ValueId> operands = {}, TypeId type = TypeId::kVoid) {
    return control(op, std::span(operands.begin(), operands.size()), type);
  }
  // `if condition { first() } else { second() }`, for two values of one type.
  template <typename First, typename Second>
  ValueId choose(ValueId condition, First first, Second second) {
    control(Op::kIf, {condition});
    control(Op::kElse, {first()});
    const ValueId value = second();
    return control(Op::kEndIf, {value}, type_of(value));
  }
  // `for (var i = first; i < end; i += step) { body(i) }`
  template <typename Body>
  void count_up(ValueId first, uint32_t end, uint32_t step, Body body) {
    const ValueId counter = variable(TypeId::kU32, first);
    control(Op::kLoop);
    const ValueId index = load(counter);
    control(Op::kWhile, {compare(Op::kLess, index, end)});
    body(index);
    control(Op::kContinuing);
    store(counter, binary(Op::kAdd, index, step));
    control(Op::kEndLoop);
  }

  [[nodiscard]] bool is_reachable() const { return is_reachable_; }
  // Changes at each control-flow instruction. A value can be used again for as long as it stays the same.
  [[nodiscard]] uint32_t block() const { return block_; }

  ir::Module& out;
  uint32_t position = 0;  // For new instructions.

 private:
  // An open If, Switch or Loop.
  struct Frame {
    uint32_t break_frame = kNoIndex;
    uint32_t loop_frame = kNoIndex;
    bool reaches_end = false;
    bool reaches_continuing = false;
  };

  void open(Op op);
  void track(Op op);

  eval::Evaluator evaluator_;
  std::vector<Frame> frames_;
  bool is_reachable_ = true;
  uint32_t block_ = 0;
};

}  // namespace woad::lower
