// Subgroup matrices: the bounds of loads and stores, and scalars that must fit in 8 bits.
#include "ir/subgroup_matrix.hpp"
#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

// A load or a store. The offset and the stride count the elements of `array_`.
class Transfer {
 public:
  Transfer(Lowerer& l, const ir::Inst& inst)
      : l_(l),
        inst_(inst),
        operands_(l.source.code.operands(inst)),
        footprint_(l.out.types, inst.detail),
        array_(l.place(operands_[0])),
        offset_(l.as_unsigned(l.value(operands_[1]))),
        stride_(l.as_unsigned(l.value(operands_.back()))) {}

  ValueId lower() {
    if (!l_[array_].is_in_words && ir::rows_of(element()) == 3) report_padding();
    warn_if_misaligned();
    ValueId has_room = confine();
    // A view may be larger than its buffer.
    if (l_[array_].is_in_words) {
      count_in_words();
      const ValueId variable_has_room = confine();
      has_room = l_.binary(Op::kAnd, has_room, variable_has_room);
    }
    if (has_room == l_.zero(TypeId::kBool)) report_no_room();
    if (!needs_test_for_room()) return transfer();
    if (inst_.type != TypeId::kVoid) {
      return l_.choose(
          has_room, inst_.type, [&] { return transfer(); }, [&] { return l_.zero(inst_.type); });
    }
    l_.when(has_room, [&] { transfer(); });
    return ValueId::kNone;
  }

 private:
  [[nodiscard]] TypeId element() const { return l_[l_.type_at(array_)].element; }
  [[nodiscard]] uint32_t element_bytes() const { return l_[element()].stride(); }
  [[nodiscard]] uint32_t least_stride() const { return footprint_.line_elements(element_bytes()); }
  [[nodiscard]] uint32_t least_length() const { return footprint_.lines * least_stride(); }

  // A load relies on the binding's minimum size, as the proposal does: a branch around each would keep a driver from
  // batching them.
  [[nodiscard]] bool needs_test_for_room() const {
    return l_.target.robustness &&
           (inst_.op == Op::kSubgroupMatrixStore || !l_[l_.type_at(array_)].has(ir::kRuntimeSized));
  }

  // The proposal's "minimum required variable size", where only the pipeline or a caller shows it.
  void report_no_room() const {
    l_.diagnostics.error(Span::at(inst_.position), Code::kBadView,
                         "the matrix needs {} bytes, which is more than this array has",
                         uint64_t{least_length()} * element_bytes());
  }

  void report_padding() const {
    l_.diagnostics
        .error(Span::at(inst_.position), Code::kUnsupportedByTarget,
               "a subgroup matrix cannot lie in an array of `vec3` whose variable also holds an atomic or a `bool`")
        .help("use an array of scalars or of `vec4`");
  }

  // Vulkan "Runtime SPIR-V Validation" asks for this, and WGSL does not.
  void warn_if_misaligned() const {
    const uint32_t align = std::min(footprint_.line_bytes, 16U);
    const auto check = [&](std::string_view what, ValueId elements, std::optional<uint32_t> start) {
      if (!ir::is_constant(elements) || !start) return;
      const int64_t bytes = *start + l_.integer(elements) * element_bytes();
      if (bytes % align == 0) return;
      l_.diagnostics
          .report(Level::kWarning, Span::at(inst_.position), Code::kMisalignedMatrix,
                  "{} {} bytes, but Vulkan needs a multiple of {}", what, bytes, align)
          .note({}, "a driver may move the wrong numbers");
    };
    check("this matrix has an offset in its variable of", offset_, known_offset(l_, array_));
    check("the stride of this matrix is", stride_, 0);
  }

  // From here on, the array is the whole variable. A sum that wraps around is confined like any other.
  void count_in_words() {
    const Place view = l_[array_];
    const uint32_t bytes = element_bytes();
    array_ = l_.add_place({view.root, l_.type_of(view.root)});
    const ValueId start = l_.binary(Op::kDivide, byte_offset(l_, view, 0), element_bytes());
    const uint32_t words = bytes / element_bytes();
    offset_ = l_.binary(Op::kAdd, start, l_.binary(Op::kMultiply, offset_, words));
    stride_ = l_.binary(Op::kMultiply, stride_, words);
  }

  // Nothing here can overflow, and only the last step depends on the offset, so a driver can hoist the rest out of a
  // loop. What does not fit is replaced and not clamped, to keep it aligned. Gives whether the array can hold a matrix.
  ValueId confine() {
    const ValueId actual = array_length(l_, array_);
    const ValueId has_room = l_.compare(Op::kGreaterEqual, actual, least_length());
    if (!l_.target.robustness) return has_room;
    const ValueId length = l_.binary(Op::kMax, actual, least_length());
    const uint32_t gaps = footprint_.lines - 1;
    const ValueId least = l_.u32(least_stride());
    const ValueId room = l_.binary(Op::kSubtract, length, least);
    stride_ = l_.binary(Op::kMax, stride_, least);
    if (gaps != 0) stride_ = at_most(stride_, l_.binary(Op::kDivide, room, gaps), least);
    offset_ = at_most(offset_, l_.binary(Op::kSubtract, room, l_.binary(Op::kMultiply, stride_, gaps)), l_.u32(0));
    return has_room;
  }
  ValueId at_most(ValueId value, ValueId limit, ValueId otherwise) {
    return value == otherwise ? value : l_.select(l_.compare(Op::kLessEqual, value, limit), value, otherwise);
  }

  ValueId transfer() {
    const ValueId first = pointer_to(l_, element_place(l_, array_, offset_));
    if (inst_.type != TypeId::kVoid) return l_.emit(inst_.op, inst_.type, {first, stride_}, inst_.detail);
    return l_.emit(inst_.op, inst_.type, {first, l_.value(operands_[2]), stride_}, inst_.detail);
  }

  Lowerer& l_;
  const ir::Inst& inst_;
  std::span<const ValueId> operands_;
  ir::Footprint footprint_;
  PlaceId array_;
  ValueId offset_;
  ValueId stride_;
};

ValueId fit_scalar(Lowerer& l, TypeId matrix, ValueId scalar) {
  if (!l[matrix].shape.is_narrow) return scalar;
  if (l.type_of(scalar) == TypeId::kU32) return l.binary(Op::kMin, scalar, UINT8_MAX);
  return clamp(l, scalar, l.number(TypeId::kI32, INT8_MIN), l.number(TypeId::kI32, INT8_MAX));
}

}  // namespace

ValueId lower_subgroup_matrix_call(Lowerer& l, const ir::Inst& inst) {
  if (ir::transfers_matrix(inst.op)) return Transfer(l, inst).lower();
  const auto operands = l.source.code.operands(inst);
  if (operands.empty()) return l.zero(inst.type);
  std::array<ValueId, 3> values = {ValueId::kNone, ValueId::kNone, l.zero(inst.type)};
  for (size_t i = 0; i < operands.size(); ++i) values[i] = l.value(operands[i]);
  if (inst.op == Op::kSubgroupMatrixMultiply || inst.op == Op::kSubgroupMatrixMultiplyAccumulate) {
    return l.emit(Op::kSubgroupMatrixMultiplyAccumulate, inst.type, values);
  }
  ValueId& scalar = values[operands.size() - 1];
  scalar = fit_scalar(l, inst.type, scalar);
  return l.emit(inst.op, inst.type, std::span(values.data(), operands.size()));
}

}  // namespace woad::lower
