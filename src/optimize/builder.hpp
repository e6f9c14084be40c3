// Makes lowered functions, and optimises them on the way, so that there is no pass of its own to pay for.
//
// An instruction is added only if it cannot be evaluated, folded, or shared with an earlier one. Guards need no rules
// of their own: lowering always asks for `min(i, 15)`, and gets `i` where its range shows that to be the same.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>

#include "eval/eval.hpp"
#include "optimize/numbering.hpp"
#include "optimize/variables.hpp"

namespace woad::optimize {

enum class Style : uint8_t {
  kLean,
  kNamed,  // Values keep the names of the source.
  // For people to read. Each variable and `let` stays, and no phi is left. SSA values are still kept beside the
  // variables, for their ranges, and only what has a range is shared.
  kText,
};

// No two arguments of one C++ call may both add instructions: compilers evaluate them in different orders.
class Builder {
 public:
  Builder(ir::Module& module, Style style) : out(module), style_(style) {}

  [[nodiscard]] bool is_text() const { return style_ == Style::kText; }

  [[nodiscard]] TypeId type_of(ValueId value) const { return out.type_of(value); }
  const ir::Type& operator[](TypeId type) const { return out.types[type]; }

  // builder.cpp: values.

  // Takes any op but those for control flow and variables, which follow. The result may be any kind of value.
  ValueId emit(Op op, TypeId type, std::span<const ValueId> operands, uint32_t detail = 0);
  ValueId emit(Op op, TypeId type, std::initializer_list<ValueId> operands = {}, uint32_t detail = 0) {
    return emit(op, type, std::span(operands.begin(), operands.size()), detail);
  }
  // The result has the type of `a`.
  ValueId binary(Op op, ValueId a, ValueId b) { return emit(op, type_of(a), {a, b}); }
  ValueId binary(Op op, ValueId a, double b) { return binary(op, a, number(type_of(a), b)); }
  ValueId compare(Op op, ValueId a, ValueId b) { return emit(op, ir::with_scalar(type_of(a), Scalar::kBool), {a, b}); }
  ValueId compare(Op op, ValueId a, double b) { return compare(op, a, number(type_of(a), b)); }
  ValueId select(ValueId condition, ValueId if_true, ValueId if_false);
  // `min(u32(index), count - 1)`, for a count of at least 1; or `index` itself, of either signedness.
  ValueId below(ValueId index, ValueId count);
  ValueId below(ValueId index, uint32_t count);
  ValueId member(ValueId whole, uint32_t index);
  ValueId with_member(ValueId whole, uint32_t index, ValueId part);
  // `index` is in bounds. Unless `whole` is a vector, or this is for text, it is a constant.
  ValueId component(ValueId whole, ValueId index);
  ValueId swizzle(ValueId vector, std::initializer_list<uint32_t> components);
  // A scalar repeated to the size of the vector `like`; a vector as it is.
  ValueId widen(ValueId value, TypeId like);
  // A float must be in the range of an integer that it is converted to.
  ValueId convert(ValueId value, Scalar scalar);
  ValueId bitcast(ValueId value, Scalar scalar);
  ValueId as_unsigned(ValueId value) { return bitcast(value, Scalar::kU32); }
  // A value keeps the first name that it is given in its own block.
  void name(ValueId value, NameId name);
  // For text: a value of its own, with what is known of the original.
  ValueId copy(ValueId value, NameId name) {
    return append_equal({Op::kCopy, type_of(value), {&value, 1}, raw(name)}, value);
  }

  // A scalar, or a vector of equal components. The type must be able to hold the value.
  ValueId number(TypeId type, double value);
  ValueId u32(uint32_t value) { return ir::make_value(out.constants.integer(TypeId::kU32, value)); }
  ValueId zero(TypeId type) { return ir::make_value(out.constants.zero(out.types, type)); }
  [[nodiscard]] int64_t integer(ValueId constant) const {
    assert(ir::is_constant(constant));
    return out.constants.as_integer(ir::as_constant(constant));
  }

  // The range of an integer or a bool, here.
  [[nodiscard]] Interval range(ValueId value) const { return facts_.range(value); }
  // What a bool, or each of a vector of them, is sure to be here.
  [[nodiscard]] std::optional<bool> truth(ValueId condition) const {
    return range(condition).is_single() ? std::optional(range(condition).low != 0) : std::nullopt;
  }
  [[nodiscard]] bool is_nonzero(ValueId value) const { return facts_.is_nonzero(value); }
  // Tells what the instructions do not show. It must hold from here to the end of the block.
  ValueId assume(ValueId value, Interval range) {
    facts_.narrow(value, range);
    return value;
  }

  // memory.cpp

  // `initial` may be kNone.
  ValueId variable(TypeId type, ValueId initial, NameId name = NameId::kNone);
  // One that is only ever loaded and stored whole, and is named to each loop that stores to it.
  ValueId ssa_variable(ValueId initial, Outlook outlook = {}, NameId name = NameId::kNone);
  [[nodiscard]] bool is_in_ssa(ValueId pointer) const { return ssa_id(pointer) != VariableId::kNone; }
  // The value of an SSA variable, only to ask about. It adds no instruction.
  [[nodiscard]] ValueId peek(ValueId pointer) const { return variables_[ssa_id(pointer)].value; }
  ValueId load(ValueId pointer);
  void store(ValueId pointer, ValueId value);
  // Keeps a value, or all stores to a variable, for a debugger. The rest of the code stays as it would be without.
  void describe(ValueId value, NameId name);

  // control.cpp

  void begin_function();
  // Makes room, to save growing by steps.
  void expect(uint32_t insts);
  void end_function();
  // See `Outlook::last_read`.
  void set_time(uint32_t time) { variables_.now = time; }
  [[nodiscard]] bool is_reachable() const { return is_reachable_; }

  void begin_if(ValueId condition);
  void begin_else();
  void end_if();
  void begin_switch(ValueId selector, uint32_t constants);
  void begin_case(std::span<const ValueId> constants, bool is_default);
  void end_switch();
  // `stored` has each SSA variable that a lap may leave changed for the next. Gives the loop's instruction.
  uint32_t begin_loop(std::span<const ValueId> stored);
  void unroll(uint32_t loop);
  // Directly in a loop: leaves it if the condition is `when`. In `continuing` that is true, and it comes last.
  void leave_loop(ValueId condition, bool when);
  void begin_continuing();
  void end_loop();
  // An op for which `ir::is_jump` holds.
  void jump(Op op, ValueId result = ValueId::kNone);

  // Calls `look()` with what would be known if the condition were `truth`. It must add no instruction.
  template <typename Look>
  void suppose(ValueId condition, bool truth, Look look) {
    const uint32_t checkpoint = facts_.checkpoint();
    learn(condition, truth);
    look();
    facts_.undo_to(checkpoint);
  }
  // `if condition { body() }`
  template <typename Body>
  void when(ValueId condition, Body body) {
    if (const auto known = truth(condition)) return *known ? body() : void();
    begin_if(condition);
    body();
    end_if();
  }
  // `if condition { first() } else { second() }`, for two values of the type.
  template <typename First, typename Second>
  ValueId choose(ValueId condition, TypeId type, First first, Second second) {
    if (const auto known = truth(condition)) return *known ? first() : second();
    const ValueId result = ssa_variable(zero(type));
    begin_if(condition);
    store(result, first());
    begin_else();
    store(result, second());
    end_if();
    return release(result);
  }
  // `for (var i = first; i < end; i += step) { body(i) }`
  template <typename Body>
  void count_up(ValueId first, ValueId end, ValueId step, Body body) {
    const ValueId counter = ssa_variable(first, {}, is_text() ? out.names.intern("i") : NameId::kNone);
    begin_loop({&counter, 1});
    const ValueId index = load(counter);
    leave_loop(compare(Op::kLess, index, end), false);
    body(index);
    begin_continuing();
    store(counter, binary(Op::kAdd, index, step));
    end_loop();
    release(counter);
  }
  // The last load of an SSA variable.
  ValueId release(ValueId variable);

  ir::Module& out;
  uint32_t position = 0;  // For new instructions.

 private:
  friend class DeadCode;
  friend class Folder;

  // A stretch of code whose values are all available until it closes. The first is the function's own.
  struct Block {
    uint32_t opener;  // The instruction that begins its construct.
    bool is_open = true;
  };
  // What is kept about each instruction of the function.
  struct Note {
    uint32_t block;                           // For a phi, one of the construct that it follows.
    VariableId variable = VariableId::kNone;  // Of a phi, or of a kVar in SSA.
    bool is_read = false;                     // Of a kVar: from memory.
    bool is_named = false;
    bool is_live = false;
  };
  // An open If, Switch or Loop.
  struct Frame {
    uint32_t opener;
    uint32_t outer_block;
    uint32_t facts_before;
    Variables::JoinId end;
    uint32_t break_frame;
    uint32_t loop_frame;
    // Of an If.
    bool has_else = false;
    bool first_arm_ends = false;
    // Of a loop: its first block lasts until a `continue`, since `continuing` cannot count on what comes after one.
    Variables::JoinId continuing = kNoIndex;
    uint32_t first_block = kNoIndex;
    uint32_t facts_at_continue = kNoIndex;
    bool is_continuing = false;
  };

  [[nodiscard]] uint32_t next_index() const { return size32(out.code.insts); }
  Note& note(uint32_t index) { return notes_[index - first_]; }
  Note& note(ValueId value) { return note(ir::index_of(value)); }
  [[nodiscard]] bool is_available(uint32_t index) const { return blocks_[notes_[index - first_].block].is_open; }

  ValueId append(const Operation& operation, Interval range) {
    facts_.add(range);
    notes_.push_back({block_});
    const auto& [op, type, operands, detail] = operation;
    return ir::make_value(ir::ValueKind::kInst, out.code.add(op, type, operands, detail, position));
  }
  ValueId append(const Operation& operation) { return append(operation, range_of_type(operation.type)); }
  ValueId append_equal(const Operation& operation, ValueId original);
  ValueId share(const Operation& operation, Interval range);
  ValueId evaluate(const Operation& operation);
  ValueId compute(const Operation& operation);
  ValueId compute_as_it_is(const Operation& operation);

  [[nodiscard]] VariableId ssa_id(ValueId pointer) const;
  // The instruction for the variable that a pointer is in; kNone unless that is the function's own.
  [[nodiscard]] ValueId local_root(ValueId pointer) const;
  ValueId reload(VariableId id);
  void note_read(ValueId pointer);
  void note_any_write() { last_writes_.fill(next_index()); }

  uint32_t add_marker(Op op, std::span<const ValueId> operands = {}, uint32_t detail = 0);
  void open(uint32_t opener);
  [[nodiscard]] ValueId condition_of(uint32_t opener) const;
  void begin_second_arm();
  uint32_t add_block(uint32_t opener);
  void end_arm();
  void next_arm();
  void close(Op op);
  void join(uint32_t marker, uint32_t arm);
  ValueId merge(const Variables::Meeting& meeting, uint32_t arm);
  ValueId add_phi(VariableId id, std::span<const ValueId> values, uint32_t arm);
  void complete_loop_phis(uint32_t opener);
  void load_retired_phis();
  void note_continue(uint32_t loop_frame);
  void learn(ValueId condition, bool truth);
  void learn_parts(ValueId condition, bool truth, uint32_t& steps);
  void learn_phi(ValueId phi, bool truth, uint32_t& steps);

  Style style_;
  eval::Evaluator evaluator_{out};
  Numbering numbering_{out.code};
  Facts facts_{out};
  Variables variables_{facts_};

  uint32_t first_ = 0;  // The function's first instruction.
  uint32_t block_ = 0;
  bool is_reachable_ = true;
  std::array<uint32_t, ir::kSpaceNames.size()> last_writes_{};  // By Space: the last instruction that may have written.
  SmallVector<Note, 128> notes_;
  SmallVector<Block, 32> blocks_;
  SmallVector<Frame, 16> frames_;
};

}  // namespace woad::optimize
