// Operators and conversions, where C's own will not do.
#include "hlsl/printer.hpp"

namespace woad::hlsl {
namespace {

constexpr std::string_view kWordToHalves = R"(float16_t2 woad_as_halves(uint word) {
    return asfloat16(uint16_t2(uint2(word, word >> 16u)));
}
)";
constexpr std::string_view kWordsToHalves = R"(float16_t4 woad_as_halves(uint2 words) {
    return asfloat16(uint16_t4(words.xxyy >> uint4(0u, 16u, 0u, 16u)));
}
)";
constexpr std::string_view kHalvesToWord = R"(uint woad_as_words(float16_t2 halves) {
    uint2 bits = uint2(asuint16(halves));
    return bits.x | bits.y << 16u;
}
)";
constexpr std::string_view kHalvesToWords = R"(uint2 woad_as_words(float16_t4 halves) {
    uint4 bits = uint4(asuint16(halves));
    return bits.xz | bits.yw << 16u;
}
)";

}  // namespace

// Whether the value is a constant with that number in each component.
bool Printer::is_all(ValueId value, double number) const {
  if (!ir::is_constant(value) || module.constants[ir::as_constant(value)].form == ir::Constant::Form::kList) {
    return false;
  }
  const ConstId component = module.constants.element(ir::as_constant(value), 0);
  return ir::is_float(ir::scalar_of(type_of(value)))
             ? module.constants[component].bits == std::bit_cast<uint64_t>(number)
             : module.constants.as_integer(component) == static_cast<int64_t>(number);
}

// A literal without a suffix takes its type from what is around it. Where nothing has one, DXC makes it 64 bits wide.
void Printer::typed(ValueId value) {
  is_int_literal(value) ? pattern("int($0)", TypeId::kI32, {&value, 1}) : expression(value);
}

bool Printer::is_plain(const Inst& inst) const {
  const auto values = operands(inst);
  switch (inst.op) {
    case Op::kSelect:
      return ir::is_scalar(type_of(values[2])) && !(is_int_literal(values[0]) && is_int_literal(values[1]));
    case Op::kAnd:
    case Op::kOr: return ir::is_scalar(inst.type) || ir::scalar_of(inst.type) != Scalar::kBool;
    case Op::kRemainder: return !ir::is_float(ir::scalar_of(inst.type));
    case Op::kShiftRight: return !is_int_literal(values[0]);
    case Op::kMultiply: {
      const TypeId left = type_of(values[0]);
      const TypeId right = type_of(values[1]);
      if (ir::is_matrix(left) || ir::is_matrix(right)) return ir::is_scalar(left) || ir::is_scalar(right);
      return !must_wrap(inst);
    }
    default: return !must_wrap(inst);
  }
}

void Printer::select(const Inst& inst, Binds context) {
  const auto values = operands(inst);
  if (is_all(values[0], 0) && is_all(values[1], 1)) return pattern("$T($2)", inst);
  if (ir::is_vector(inst.type)) return pattern("select($2, $1, $0)", inst);
  parenthesize(Binds::kAny, context, [&] {
    expression(values[2], Binds::kOr);
    pattern(" ? int($1) : int($0)", inst);
  });
}

void Printer::bitcast(const Inst& inst, Binds context) {
  const ValueId value = operands(inst)[0];
  const TypeId whole = type_of(value);
  const Scalar from = ir::scalar_of(whole);
  const Scalar to = ir::scalar_of(inst.type);
  if (from == to) return expression(value, context);
  if (to == Scalar::kF16) {
    require_16_bit_types();
    helper(ir::is_scalar(whole) ? kWordToHalves : kWordsToHalves);
    pattern(from == Scalar::kU32 ? "woad_as_halves($0)" : "woad_as_halves(asuint($0))", inst);
  } else if (from == Scalar::kF16) {
    helper(ir::is_scalar(inst.type) ? kHalvesToWord : kHalvesToWords);
    pattern(to == Scalar::kU32   ? "woad_as_words($0)"
            : to == Scalar::kI32 ? "asint(woad_as_words($0))"
                                 : "asfloat(woad_as_words($0))",
            inst);
  } else if (from == Scalar::kF32) {
    pattern(to == Scalar::kU32 ? "asuint($0)" : "asint($0)", inst);
  } else if (to == Scalar::kU32) {
    as_unsigned(value, context);
  } else {
    pattern(to == Scalar::kF32 ? "asfloat($0)" : "$T($0)", inst);
  }
}

void Printer::operation(const Inst& inst, Binds context) {
  if (must_wrap(inst)) return wrapping_operation(inst);
  const auto values = operands(inst);
  switch (inst.op) {
    case Op::kShiftRight: return parenthesize(Binds::kBitwise, context, [&] { pattern("int($0) >> #1", inst); });
    case Op::kSelect: return select(inst, context);
    case Op::kBitcast: return bitcast(inst, context);
    case Op::kArrayLength: return array_length(values[0], context);
    case Op::kClamp:
      if (ir::is_float(ir::scalar_of(inst.type)) && is_all(values[1], 0) && is_all(values[2], 1)) {
        return pattern("saturate($0)", inst);
      }
      break;
    case Op::kDiscard: out << "discard"; return;
    case Op::kPrint: unsupported("`print`", "HLSL"); return;
    default: break;
  }
  const ir::OpInfo& row = ir::info(inst.op);
  if (row.has(ir::kSubgroupMatrix)) {
    unsupported("a subgroup matrix", "HLSL");
  } else if (row.has(ir::kTexture)) {
    texture_operation(inst);
  } else {
    builtin(inst);
  }
}

}  // namespace woad::hlsl
