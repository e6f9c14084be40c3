// Drivers assume that loops end, and may drop bounds checks on that ground. So each loop that is not known to end
// gets a 64-bit counter that ends it.
#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

// Finds `for (...; i < bound; i += step)` and its mirror images, where nothing else in the loop can change `i`.
class CountedLoops {
 public:
  explicit CountedLoops(Lowerer& l)
      : l_(l), code_(l.source.code), first_(l.source_function->body.first), writes_(l.marks.size()) {}

  void mark() {
    std::vector<Loop> loops;
    for (uint32_t at = first_; at < l_.source_function->body.end(); ++at) {
      const ir::Inst& inst = code_.insts[at];
      switch (inst.op) {
        case Op::kLoop: loops.push_back({at}); break;
        case Op::kWhile: loops.back().condition = operand(inst, 0); break;
        case Op::kEndLoop:
          if (is_counted(loops.back(), at)) l_.marks[loops.back().start - first_] |= kIsFinite;
          loops.pop_back();
          break;
        case Op::kStore: note_write(operand(inst, 0), at); break;
        case Op::kCall:
          for (const ValueId argument : code_.operands(inst)) note_write(argument, at);
          break;
        case Op::kLet:
          if (is_variable(operand(inst, 0))) writes(operand(inst, 0)).has_alias = true;
          break;
        default: break;
      }
    }
  }

 private:
  struct Loop {
    uint32_t start;
    ValueId condition = ValueId::kNone;
  };
  struct Writes {
    uint32_t last = 0;
    uint32_t before_last = 0;
    bool has_alias = false;
  };

  [[nodiscard]] ValueId operand(const ir::Inst& inst, size_t index) const { return code_.operands(inst)[index]; }
  [[nodiscard]] bool is(ValueId value, Op op) const {
    return ir::kind_of(value) == ir::ValueKind::kInst && code_[value].op == op;
  }
  [[nodiscard]] bool is_variable(ValueId value) const { return is(value, Op::kVar); }
  Writes& writes(ValueId variable) { return writes_[ir::index_of(variable) - first_]; }
  void note_write(ValueId pointer, uint32_t at) {
    if (is_variable(pointer)) writes(pointer) = {at, writes(pointer).last, writes(pointer).has_alias};
  }

  [[nodiscard]] bool loads(ValueId value, ValueId variable, const Loop& loop) const {
    return is(value, Op::kLoad) && operand(code_[value], 0) == variable && ir::index_of(value) > loop.start;
  }

  [[nodiscard]] std::optional<int64_t> known(ValueId value) const {
    if (is(value, Op::kLet)) value = operand(code_[value], 0);
    value = l_.pipeline.fix(value);
    return ir::is_constant(value) ? std::optional(l_.integer(value)) : std::nullopt;
  }

  // What the store adds to its variable; 0 if it is not of that form.
  [[nodiscard]] int64_t step_of(const ir::Inst& store, const Loop& loop) const {
    const ValueId sum = operand(store, 1);
    if (!is(sum, Op::kAdd) && !is(sum, Op::kSubtract)) return 0;
    if (!loads(operand(code_[sum], 0), operand(store, 0), loop)) return 0;
    const int64_t step = known(operand(code_[sum], 1)).value_or(0);
    return code_[sum].op == Op::kAdd ? step : -step;
  }

  bool is_counted(const Loop& loop, uint32_t end) {
    // A store that is the last instruction of `continuing` is in no branch of it.
    const ir::Inst& store = code_.insts[end - 1];
    if (store.op != Op::kStore || ir::kind_of(loop.condition) != ir::ValueKind::kInst) return false;
    const ValueId counter = operand(store, 0);
    if (!is_variable(counter) || writes(counter).has_alias || writes(counter).before_last > loop.start) return false;
    const TypeId type = ir::store_type(code_[counter].type);
    const ir::Inst& test = code_[loop.condition];
    if ((type != TypeId::kI32 && type != TypeId::kU32) || !ir::is_ordering(test.op)) return false;
    const bool is_on_left = loads(operand(test, 0), counter, loop);
    if (!is_on_left && !loads(operand(test, 1), counter, loop)) return false;

    const bool counts_up = (test.op == Op::kLess || test.op == Op::kLessEqual) == is_on_left;
    const int64_t step = step_of(store, loop);
    if (counts_up ? step <= 0 : step >= 0) return false;
    // The counter must not wrap around from the last value that passes the test, even for the worst bound.
    const int64_t lowest = type == TypeId::kU32 ? 0 : INT32_MIN;
    const int64_t highest = type == TypeId::kU32 ? int64_t{UINT32_MAX} : INT32_MAX;
    int64_t last = known(operand(test, is_on_left ? 1 : 0)).value_or(counts_up ? highest : lowest);
    if (test.op == Op::kLess || test.op == Op::kGreater) last += counts_up ? -1 : 1;
    return last + step >= lowest && last + step <= highest;
  }

  Lowerer& l_;
  const ir::Code& code_;
  uint32_t first_;
  std::vector<Writes> writes_;  // By instruction, for those that are variables.
};

}  // namespace

void mark_finite_loops(Lowerer& l) { CountedLoops(l).mark(); }

void begin_bounded_loop(Lowerer& l) {
  const TypeId type = ir::basic_type(Scalar::kU32, 2);
  const ValueId counter = l.variable(type, l.zero(type));
  l.control(Op::kLoop);
  const ValueId laps = l.load(counter);
  const ValueId low = l.binary(Op::kAdd, l.member(laps, 0), 1);
  const ValueId carry = l.convert(l.compare(Op::kEqual, low, 0), Scalar::kU32);
  const ValueId high = l.binary(Op::kAdd, l.member(laps, 1), carry);
  l.store(counter, l.emit(Op::kConstruct, type, {low, high}));
  l.control(Op::kWhile, {l.compare(Op::kNotEqual, high, UINT32_MAX)});
}

}  // namespace woad::lower
