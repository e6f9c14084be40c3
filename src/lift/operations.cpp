// The core instructions that compute a value from values. In SPIR-V the instruction says whether integers are signed;
// in WGSL their type does.
#include <spirv/unified1/GLSL.std.450.h>

#include "lift/reader.hpp"
#include "spirv/translations.hpp"

namespace woad::lift {
namespace {

constexpr uint32_t kExponentBits = 0x7F800000;
constexpr uint32_t kMagnitudeBits = 0x7FFFFFFF;

// The operands that are counts, and so always have one signedness.
std::optional<Scalar> fixed_sign(Op op, size_t operand) {
  switch (op) {
    case Op::kShiftLeft:
    case Op::kShiftRight:
    case Op::kExtractBits: return operand >= 1 ? std::optional(Scalar::kU32) : std::nullopt;
    case Op::kInsertBits: return operand >= 2 ? std::optional(Scalar::kU32) : std::nullopt;
    case Op::kLdexp: return Scalar::kI32;
    default:
      return op >= Op::kUnpack4x8Snorm && op <= Op::kUnpack2x16Float ? std::optional(Scalar::kU32) : std::nullopt;
  }
}

// A row-major matrix is loaded as a transpose, which a product with its operands swapped does not need.
ValueId multiply(Reader& r, ValueId a, ValueId b) {
  const auto untransposed = [&](ValueId value) {
    return ir::is_vector(r.type_of(value)) ? value : operand_of(r, value, Op::kTranspose);
  };
  const ValueId left = untransposed(a);
  const ValueId right = untransposed(b);
  if (left == ValueId::kNone || right == ValueId::kNone) return apply(r, Op::kMultiply, {a, b});
  const ValueId swapped = apply(r, Op::kMultiply, {right, left});
  return ir::is_matrix(r.type_of(swapped)) ? transpose(r, swapped) : swapped;
}

ValueId outer_product(Reader& r, ValueId column, ValueId row, TypeId type) {
  SmallVector<ValueId, 4> columns;
  for (uint32_t i = 0; ir::is_matrix(type) && i < ir::columns_of(type); ++i) {
    columns.push_back(apply(r, Op::kMultiply, {column, member(r, row, i)}));
  }
  return construct(r, type, columns);
}

// The result has the sign of the divisor, where that of `%` has the dividend's.
ValueId signed_modulus(Reader& r, ValueId a, ValueId b) {
  const ValueId rest = apply(r, Op::kRemainder, {a, b});
  const uint32_t divisor = known_integer(r, b).value_or(0);
  if (std::has_single_bit(divisor) && divisor <= INT32_MAX) {
    return apply(r, Op::kAnd, {a, number(r, TypeId::kI32, divisor - 1)});
  }
  const ValueId moved = apply(r, Op::kAdd, {rest, b});
  if (divisor != 0 && divisor <= INT32_MAX / 2) return apply(r, Op::kRemainder, {moved, b});
  const ValueId none = zero(r, r.type_of(rest));
  const ValueId signs_differ = apply(r, Op::kLess, {apply(r, Op::kXor, {rest, b}), none});
  return select(r, apply(r, Op::kAnd, {apply(r, Op::kNotEqual, {rest, none}), signs_differ}), moved, rest);
}

// WGSL evaluates an override when the pipeline is made, even if only a branch that never runs needs it. There a zero
// divisor is an error, as is a shift that is too long or loses a bit. In SPIR-V none is, so the operands are changed.
ValueId safe_divisor(Reader& r, ValueId divisor) {
  if (r.job != 0) return divisor;
  const TypeId type = r.type_of(divisor);
  return select(r, apply(r, Op::kEqual, {divisor, zero(r, type)}), number(r, type, 1), divisor);
}

ValueId safe_shift(Reader& r, Op op, ValueId operand, ValueId count) {
  count = apply(r, Op::kAnd, {count, number(r, r.type_of(count), 31)});
  if (op == Op::kShiftRight) return apply(r, op, {operand, count});
  const ValueId bits = convert(r, operand, Scalar::kU32);
  if (known_integer(r, bits) == 1) return apply(r, op, {bits, count});
  const ValueId kept = apply(r, Op::kShiftRight, {number(r, r.type_of(bits), UINT32_MAX), count});
  return apply(r, op, {apply(r, Op::kAnd, {bits, kept}), count});
}

ValueId float_modulus(Reader& r, ValueId a, ValueId b) {
  const ValueId times = apply(r, Op::kFloor, {apply(r, Op::kDivide, {a, b})});
  return apply(r, Op::kSubtract, {a, apply(r, Op::kMultiply, {b, times})});
}

// By the bits, since a driver may take `x != x` to be false.
ValueId classify(Reader& r, ValueId operand, Op comparison) {
  const ValueId wide = convert(r, operand, Scalar::kF32);
  const TypeId type = ir::with_scalar(r.type_of(wide), Scalar::kU32);
  const ValueId magnitude = apply(r, Op::kAnd, {bitcast(r, wide, type), number(r, type, kMagnitudeBits)});
  return apply(r, comparison, {magnitude, number(r, type, kExponentBits)});
}

// The high word of an unsigned product, from the products of its halves.
ValueId multiply_high(Reader& r, ValueId a, ValueId b) {
  const TypeId type = r.type_of(a);
  const auto low = [&](ValueId x) { return apply(r, Op::kAnd, {x, number(r, type, UINT16_MAX)}); };
  const auto high = [&](ValueId x) { return apply(r, Op::kShiftRight, {x, number(r, type, 16)}); };
  const std::array halves = {low(a), high(a), low(b), high(b)};
  const auto product = [&](size_t i, size_t j) { return apply(r, Op::kMultiply, {halves[i], halves[2 + j]}); };
  const ValueId first = apply(r, Op::kAdd, {product(1, 0), high(product(0, 0))});
  const ValueId second = apply(r, Op::kAdd, {product(0, 1), low(first)});
  return apply(r, Op::kAdd, {apply(r, Op::kAdd, {product(1, 1), high(first)}), high(second)});
}

// These give a struct of the low word, and the carry, the borrow or the high word.
ValueId extended_arithmetic(Reader& r, Instruction instruction, TypeId type) {
  const spv::Op op = instruction.op();
  const ValueId a = integers(r, instruction[2], Scalar::kU32);
  const ValueId b = integers(r, instruction[3], Scalar::kU32);
  if (r[type].kind != TypeKind::kStruct) return wrong_types(r);
  const ValueId low = apply(r,
                            op == spv::OpIAddCarry    ? Op::kAdd
                            : op == spv::OpISubBorrow ? Op::kSubtract
                                                      : Op::kMultiply,
                            {a, b});
  ValueId high = op == spv::OpIAddCarry    ? convert(r, apply(r, Op::kLess, {low, a}), Scalar::kU32)
                 : op == spv::OpISubBorrow ? convert(r, apply(r, Op::kLess, {a, b}), Scalar::kU32)
                                           : multiply_high(r, a, b);
  // A negative factor is 2^32 less than its bits say.
  for (size_t i = 0; i < 2 && op == spv::OpSMulExtended; ++i) {
    const ValueId sign = apply(r, Op::kShiftRight, {i == 0 ? a : b, number(r, r.type_of(a), 31)});
    high = apply(r, Op::kSubtract, {high, apply(r, Op::kMultiply, {sign, i == 0 ? b : a})});
  }
  const TypeId part = r.module.types.part(type, 0);
  return construct(r, type, {retype(r, low, part), retype(r, high, part)});
}

ValueId integer_dot(Reader& r, Instruction instruction) {
  const bool is_signed = instruction.op() == spv::OpSDot;
  const bool is_packed = instruction.size() > 4;
  const Op op = !is_packed ? Op::kDot : is_signed ? Op::kDot4I8Packed : Op::kDot4U8Packed;
  const Scalar sign = is_signed && !is_packed ? Scalar::kI32 : Scalar::kU32;
  return apply(r, op, {integers(r, instruction[2], sign), integers(r, instruction[3], sign)});
}

ValueId lift_conversion(Reader& r, Instruction instruction, TypeId type) {
  const Id operand = instruction[2];
  const Scalar wanted = r[type].scalar;
  switch (instruction.op()) {
    case spv::OpConvertFToU: return convert(r, value(r, operand), Scalar::kU32);
    case spv::OpConvertFToS: return convert(r, value(r, operand), Scalar::kI32);
    case spv::OpConvertSToF: return convert(r, integers(r, operand, Scalar::kI32), wanted);
    case spv::OpConvertUToF: return convert(r, integers(r, operand, Scalar::kU32), wanted);
    case spv::OpBitcast: return bitcast(r, value(r, operand), type);
    default: return convert(r, value(r, operand), wanted);
  }
}

ValueId lift_binary(Reader& r, Instruction instruction, TypeId type) {
  const ValueId a = value(r, instruction[2]);
  const ValueId b = value(r, instruction[3]);
  // An unordered comparison holds where its opposite does not.
  const auto unless = [&](Op opposite) { return apply(r, Op::kNot, {apply(r, opposite, {a, b})}); };
  switch (instruction.op()) {
    case spv::OpFMod: return float_modulus(r, a, b);
    case spv::OpOuterProduct: return outer_product(r, a, b, type);
    case spv::OpFUnordLessThan: return unless(Op::kGreaterEqual);
    case spv::OpFUnordGreaterThan: return unless(Op::kLessEqual);
    case spv::OpFUnordLessThanEqual: return unless(Op::kGreater);
    case spv::OpFUnordGreaterThanEqual: return unless(Op::kLess);
    case spv::OpSelect: return select(r, a, b, value(r, instruction[4]));
    default: return multiply(r, a, b);
  }
}

class Meanings {
 public:
  Meanings() {
    invert_the_writers_table();
    add_the_rest();
  }

  std::array<Meaning, spv::OpGroupNonUniformQuadSwap + 1> core;
  std::array<Meaning, GLSLstd450Count> glsl;

 private:
  // Where two ops have one instruction, the first is kept.
  void invert_the_writers_table() {
    using enum spirv::Translation::Form;
    for (uint32_t index = raw(Op::kCount); index-- > 0;) {
      const auto op = static_cast<Op>(index);
      const spirv::Translation& row = spirv::translation(op);
      if (row.form == kSpecial || ir::is_wide_atomic(op)) continue;
      Meaning* const table = row.form == kGlsl ? glsl.data() : core.data();
      for (const Scalar scalar : {Scalar::kF32, Scalar::kBool, Scalar::kI32, Scalar::kU32}) {
        const bool needs_sign = ir::is_integer(scalar) && row.code(Scalar::kI32) != row.code(Scalar::kU32);
        if (row.code(scalar) != 0) table[row.code(scalar)] = {op, needs_sign ? std::optional(scalar) : std::nullopt};
      }
    }
  }

  // The instructions that woad never writes, or whose operands need more than that table says.
  void add_the_rest() {
    for (const spv::Op code : {spv::OpIMul, spv::OpFMul, spv::OpVectorTimesScalar, spv::OpMatrixTimesScalar}) {
      core[code] = {Op::kMultiply};
    }
    for (const spv::Op code : {spv::OpBitcast, spv::OpTranspose, spv::OpVectorExtractDynamic}) core[code] = {};
    core[spv::OpSNegate].sign = Scalar::kI32;
    core[spv::OpFOrdNotEqual] = {Op::kNotEqual};
    core[spv::OpFUnordEqual] = {Op::kEqual};
    glsl[GLSLstd450SAbs].sign = glsl[GLSLstd450SSign].sign = Scalar::kI32;
    glsl[GLSLstd450Round] = {Op::kRound};
    glsl[GLSLstd450FClamp] = {Op::kClamp};
    glsl[GLSLstd450NMin] = {Op::kMin};
    glsl[GLSLstd450NMax] = {Op::kMax};
  }
};

const Meanings& meanings() {
  static const Meanings kMeanings;
  return kMeanings;
}

}  // namespace

Meaning core_meaning(uint32_t opcode) { return opcode < meanings().core.size() ? meanings().core[opcode] : Meaning(); }
Meaning glsl_meaning(uint32_t number) { return number < meanings().glsl.size() ? meanings().glsl[number] : Meaning(); }

ValueId apply_meaning(Reader& r, Meaning meaning, std::span<const Id> operands, TypeId result) {
  std::array<ValueId, ir::kMostOverloadParameters> values{};
  if (operands.size() > values.size()) return wrong_types(r);
  if (!meaning.sign && holds_integers(result) && meaning.op != Op::kCountOneBits) meaning.sign = ir::scalar_of(result);
  for (size_t i = 0; i < operands.size(); ++i) {
    values[i] = value(r, operands[i]);
    const TypeId type = r.type_of(values[i]);
    if (!holds_integers(type)) continue;
    if (!meaning.sign) meaning.sign = ir::scalar_of(type);
    values[i] = convert(r, values[i], fixed_sign(meaning.op, i).value_or(*meaning.sign));
  }
  // Compilers change the signedness of a specialization constant so.
  const bool is_sum = meaning.op == Op::kAdd || meaning.op == Op::kSubtract;
  if (is_sum && operands.size() == 2 && known_integer(r, values[1]) == 0) return values[0];
  if (r.job == 0 && operands.size() == 2) {
    const Op op = meaning.op;
    if (op == Op::kShiftLeft || op == Op::kShiftRight) return safe_shift(r, op, values[0], values[1]);
    if (op == Op::kDivide || op == Op::kRemainder) values[1] = safe_divisor(r, values[1]);
  }
  return apply(r, meaning.op, std::span(values).first(operands.size()));
}

ValueId lift_operation(Reader& r, Instruction instruction) {
  const spv::Op op = instruction.op();
  const Meaning meaning = core_meaning(op);
  const auto type = [&] { return value_type(r, instruction.type()); };
  if (meaning.op != Op::kNothing && !ir::info(meaning.op).has(ir::kAtomic | ir::kSubgroup)) {
    return apply_meaning(r, meaning, instruction.from(2), type());
  }
  if ((op >= spv::OpVectorExtractDynamic && op <= spv::OpTranspose) || op == spv::OpCopyLogical) {
    return lift_composite_operation(r, instruction);
  }
  if ((op >= spv::OpConvertFToU && op <= spv::OpFConvert) || op == spv::OpBitcast) {
    return lift_conversion(r, instruction, type());
  }
  if (op >= spv::OpIAddCarry && op <= spv::OpSMulExtended) return extended_arithmetic(r, instruction, type());
  switch (op) {
    case spv::OpUndef: return zero(r, type());
    case spv::OpIsNan: return classify(r, value(r, instruction[2]), Op::kGreater);
    case spv::OpIsInf: return classify(r, value(r, instruction[2]), Op::kEqual);
    case spv::OpSDot:
    case spv::OpUDot: return integer_dot(r, instruction);
    case spv::OpSMod: {
      const ValueId dividend = integers(r, instruction[2], Scalar::kI32);
      return signed_modulus(r, dividend, safe_divisor(r, integers(r, instruction[3], Scalar::kI32)));
    }
    case spv::OpFMod:
    case spv::OpVectorTimesMatrix:
    case spv::OpMatrixTimesVector:
    case spv::OpMatrixTimesMatrix:
    case spv::OpOuterProduct:
    case spv::OpFUnordLessThan:
    case spv::OpFUnordGreaterThan:
    case spv::OpFUnordLessThanEqual:
    case spv::OpFUnordGreaterThanEqual:
    case spv::OpSelect: return lift_binary(r, instruction, type());
    default: return unsupported(r, feature_of(op));
  }
}

}  // namespace woad::lift
