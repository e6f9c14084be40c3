// The errors that WGSL finds from some operands alone, while others are known only when the shader runs.
#include "eval/arithmetic.hpp"
#include "eval/eval.hpp"
#include "ir/builtins.hpp"
#include "ir/subgroup_matrix.hpp"

namespace woad::eval {
namespace {

using ir::ConstId;
using ir::Op;
using ir::Scalar;
using ir::TypeId;

class OperandRules {
 public:
  OperandRules(const ir::Module& module, const Operation& operation, TypeId first_type, Arithmetic& math)
      : module_(module), operation_(operation), first_type_(first_type), math_(math) {}

  void check() {
    switch (operation_.op) {
      case Op::kIndex: return index();
      case Op::kDivide:
      case Op::kRemainder: return divisor();
      case Op::kShiftLeft:
      case Op::kShiftRight: return shift_count();
      case Op::kClamp: return clamp_bounds();
      case Op::kSmoothstep: return smoothstep_edges();
      case Op::kExtractBits: return bit_field(1);
      case Op::kInsertBits: return bit_field(2);
      case Op::kLdexp: return exponent();
      case Op::kBufferView:
      case Op::kBufferArrayView: return view();
      case Op::kSubgroupMatrixLoad:
      case Op::kSubgroupMatrixStore: return matrix_transfer();
      default: return lane();
    }
  }

 private:
  [[nodiscard]] bool is_known(size_t operand) const {
    return operand < operation_.operands.size() && operation_.operands[operand] != ConstId::kNone;
  }
  [[nodiscard]] Number number(size_t operand, uint32_t component = 0) const {
    return read_number(module_.constants, module_.constants.element(operation_.operands[operand], component));
  }
  [[nodiscard]] uint32_t known_components(size_t operand) const {
    return is_known(operand) ? ir::rows_of(module_.constants.type(operation_.operands[operand])) : 0;
  }

  void index() {
    if (!is_known(1)) return;
    const TypeId type = ir::store_type(first_type_);
    const int64_t index = number(1).integer;
    const bool is_past_end = module_.types[type].has_creation_fixed_size() && index >= module_.types[type].count;
    if (index < 0 || is_past_end) {
      math_.fail("the index {} is out of the bounds of `{}`", index, module_.spell_as_source(type));
    }
  }

  void divisor() {
    for (uint32_t i = 0; i < known_components(1); ++i) {
      if (!number(1, i).is_float() && number(1, i).is_zero()) math_.fail("division by zero");
    }
  }

  void shift_count() {
    for (uint32_t i = 0; i < known_components(1) && !ir::is_abstract(ir::scalar_of(first_type_)); ++i) {
      if (number(1, i).integer >= 32) math_.fail("a 32-bit value cannot be shifted by {} bits", number(1, i).integer);
    }
  }

  void clamp_bounds() {
    for (uint32_t i = 0; i < known_components(1) && is_known(2); ++i) {
      if (number(2, i) < number(1, i)) {
        math_.fail("the low bound of `clamp`, {}, is above the high bound, {}", number(1, i).text(),
                   number(2, i).text());
      }
    }
  }

  void smoothstep_edges() {
    for (uint32_t i = 0; i < known_components(0) && is_known(1); ++i) {
      if (number(0, i) == number(1, i)) math_.fail("both edges of `smoothstep` are {}", number(0, i).text());
    }
  }

  void bit_field(size_t offset) {
    if (is_known(offset) && is_known(offset + 1) && number(offset).integer + number(offset + 1).integer > 32) {
      math_.fail("{} bits from offset {} do not fit in 32", number(offset + 1).integer, number(offset).integer);
    }
  }

  void exponent() {
    const Scalar type = ir::scalar_of(first_type_);
    const int64_t highest = type == Scalar::kF16 ? 16 : type == Scalar::kF32 ? 128 : 1024;
    for (uint32_t i = 0; i < known_components(1); ++i) {
      if (number(1, i).integer > highest) math_.fail("the exponent {} is above {}", number(1, i).integer, highest);
    }
  }

  void lane() {
    constexpr int64_t kMostLanes = 128;
    if (is_known(1) && (number(1).integer < 0 || number(1).integer >= kMostLanes)) {
      math_.fail("`{}` takes a value from 0 to {}, not {}", ir::info(operation_.op).name, kMostLanes - 1,
                 number(1).integer);
    }
  }

  // WGSL "bufferView" and "bufferArrayView".
  void view() {
    const TypeId type = ir::store_type(operation_.result);
    const ir::Type& buffer = module_.types[ir::store_type(first_type_)];
    const auto least = static_cast<int64_t>(ir::min_type_size(module_.types, type));
    const int64_t offset = is_known(1) ? number(1).integer : 0;
    const int64_t size = is_known(2) ? number(2).integer : least;
    const uint32_t align = operation_.detail;
    if (offset < 0) math_.fail("the offset {} is negative", offset);
    if (offset % align != 0) {
      math_.fail("the offset {} is not a multiple of {}, the alignment that `{}` needs", offset, align,
                 module_.spell_as_source(type));
    }
    if (size < least) math_.fail("`{}` needs at least {} bytes, not {}", module_.spell_as_source(type), least, size);
    if (is_known(2) && (size - least) % ir::runtime_array_layout(module_.types, type).stride != 0) {
      math_.fail("{} bytes do not hold a whole number of the elements of `{}`", size, module_.spell_as_source(type));
    }
    if (buffer.has_creation_fixed_size() && offset + size > buffer.size) {
      math_.fail("{} bytes from offset {} do not fit in a buffer of {}", size, offset, buffer.size);
    }
  }

  // The proposal for subgroup matrices, "Load/Store functions".
  void matrix_transfer() {
    const ir::Type& array = module_.types[ir::store_type(first_type_)];
    const ir::Footprint footprint(module_.types, operation_.detail);
    const int64_t line = footprint.line_elements(module_.types[array.element].stride());
    const size_t last = operation_.operands.size() - 1;
    const int64_t offset = is_known(1) ? number(1).integer : 0;
    const int64_t stride = is_known(last) ? number(last).integer : line;
    const int64_t end = offset + stride * (footprint.lines - 1) + line;
    if (offset < 0) math_.fail("the offset {} is negative", offset);
    if (stride < line) {
      math_.fail("the stride is {}, but each {} of the matrix takes {} elements of the array", stride,
                 ir::majorness_of(operation_.detail) == ir::Majorness::kRow ? "row" : "column", line);
    }
    if (array.has_creation_fixed_size() && end > array.count) {
      math_.fail("at offset {} and stride {} the matrix needs {} elements, but the array has {}", offset, stride, end,
                 array.count);
    }
  }

  const ir::Module& module_;
  const Operation& operation_;
  TypeId first_type_;
  Arithmetic& math_;
};

}  // namespace

bool Evaluator::check_operands(const Operation& operation, TypeId first_type) {
  Arithmetic math(error_);
  OperandRules(module_, operation, first_type, math).check();
  return !math.failed();
}

}  // namespace woad::eval
