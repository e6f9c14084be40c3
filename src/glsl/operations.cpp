// Operators and builtin functions, but for those of textures and subgroups.
#include "glsl/printer.hpp"

namespace woad::glsl {
namespace {

// GLSL's `mod` rounds down.
constexpr std::string_view kRemainder =
    "$T woad_remainder($T x, $T y) {\n"
    "    return x - y * trunc(x / y);\n"
    "}\n";
// By the number of components. The others use the second.
constexpr std::array<std::string_view, 4> kQuantize = {
    "float woad_quantize_to_f16(float x) {\n"
    "    return woad_quantize_to_f16(vec2(x)).x;\n"
    "}\n",
    "vec2 woad_quantize_to_f16(vec2 v) {\n"
    "    return unpackHalf2x16(packHalf2x16(v));\n"
    "}\n",
    "vec3 woad_quantize_to_f16(vec3 v) {\n"
    "    return vec3(woad_quantize_to_f16(v.xy), woad_quantize_to_f16(v.zz).x);\n"
    "}\n",
    "vec4 woad_quantize_to_f16(vec4 v) {\n"
    "    return vec4(woad_quantize_to_f16(v.xy), woad_quantize_to_f16(v.zw));\n"
    "}\n",
};
constexpr std::string_view kPackHalves =
    "uvec2 woad_pack_halves(f16vec4 v) {\n"
    "    return uvec2(packFloat2x16(v.xy), packFloat2x16(v.zw));\n"
    "}\n";
constexpr std::string_view kUnpackHalves =
    "f16vec4 woad_unpack_halves(uvec2 v) {\n"
    "    return f16vec4(unpackFloat2x16(v.x), unpackFloat2x16(v.y));\n"
    "}\n";
constexpr std::string_view kExchangeResult =
    "$T woad_exchange_result($S old, $S expected) {\n"
    "    return $T(old, old == expected);\n"
    "}\n";
constexpr std::string_view kHighPrecision =
    "$T woad_highp($T value) {\n"
    "    return value;\n"
    "}\n";

// Where it is not a call with WGSL's name. The operators are those on vectors.
constexpr std::string_view pattern_of(Op op) {
  switch (op) {
    case Op::kConvert: return "$T($0)";
    case Op::kNot: return "not($0)";
    case Op::kAnd: return "$T($U($0) & $U($1))";
    case Op::kOr: return "$T($U($0) | $U($1))";
    case Op::kEqual: return "equal($*)";
    case Op::kNotEqual: return "notEqual($*)";
    case Op::kLess: return "lessThan($*)";
    case Op::kLessEqual: return "lessThanEqual($*)";
    case Op::kGreater: return "greaterThan($*)";
    case Op::kGreaterEqual: return "greaterThanEqual($*)";
    case Op::kSelect: return "mix($*)";
    case Op::kAtan2: return "atan($*)";
    case Op::kFaceForward: return "faceforward($*)";
    case Op::kInverseSqrt: return "inversesqrt($0)";
    case Op::kReverseBits: return "bitfieldReverse($0)";
    case Op::kRound: return "roundEven($0)";
    case Op::kPack4x8Snorm: return "packSnorm4x8($0)";
    case Op::kPack4x8Unorm: return "packUnorm4x8($0)";
    case Op::kPack2x16Snorm: return "packSnorm2x16($0)";
    case Op::kPack2x16Unorm: return "packUnorm2x16($0)";
    case Op::kPack2x16Float: return "packHalf2x16($0)";
    case Op::kUnpack2x16Snorm: return "unpackSnorm2x16($0)";
    case Op::kUnpack2x16Unorm: return "unpackUnorm2x16($0)";
    case Op::kDpdx: return "dFdx($0)";
    case Op::kDpdxCoarse: return "dFdxCoarse($0)";
    case Op::kDpdxFine: return "dFdxFine($0)";
    case Op::kDpdy: return "dFdy($0)";
    case Op::kDpdyCoarse: return "dFdyCoarse($0)";
    case Op::kDpdyFine: return "dFdyFine($0)";
    case Op::kAtomicStore: return "atomicExchange($*)";
    case Op::kAtomicSub: return "atomicAdd($0, -#1)";
    case Op::kAtomicCompareExchangeWeak: return "woad_exchange_result(atomicCompSwap($*), $1)";
    case Op::kAtomicStoreMax: return "atomicMax($0, packUint2x32($1))";
    case Op::kAtomicStoreMin: return "atomicMin($0, packUint2x32($1))";
    default: return "";
  }
}

// ES has only derivatives that may be coarse.
constexpr Op without_coarseness(Op op) {
  return op == Op::kDpdxCoarse     ? Op::kDpdx
         : op == Op::kDpdyCoarse   ? Op::kDpdy
         : op == Op::kFwidthCoarse ? Op::kFwidth
                                   : op;
}

}  // namespace

bool Printer::is_plain(const Inst& inst) const {
  if (inst.op == Op::kSelect) return ir::is_scalar(type_of(operands(inst)[2]));
  if (ir::scalar_of(inst.type) == Scalar::kBool) return ir::is_scalar(inst.type);
  return inst.op != Op::kRemainder || ir::is_integer(ir::scalar_of(inst.type));
}

uint8_t Printer::demands(const Inst& inst) const {
  if (ir::info(inst.op).has(ir::kBarrier) || inst.op == Op::kSubgroupMatrixLoad) return text::kOwnStatements;
  const bool repeats = inst.op == Op::kAtomicCompareExchangeWeak || inst.op == Op::kPrint ||
                       (inst.op == Op::kTextureSampleCompare && needs_derived_gradients(texture_call(inst)));
  return repeats ? text::kRepeatsOperands : 0;
}

void Printer::statements(const Inst& inst, std::string_view result) {
  if (inst.op == Op::kSubgroupMatrixLoad) return transfer_matrix(inst, result);
  // `barrier` alone does not order the accesses to shared variables in ES 3.1, nor in Mesa.
  if (inst.op == Op::kWorkgroupBarrier && !is_vulkan()) begin_line() << "memoryBarrierShared();\n";
  if (inst.op == Op::kStorageBarrier) begin_line() << "memoryBarrierBuffer();\n";
  if (inst.op == Op::kTextureBarrier) begin_line() << "memoryBarrierImage();\n";
  begin_line() << "barrier();\n";
}

void Printer::as_signed(ValueId value) {
  const TypeId from = type_of(value);
  if (ir::scalar_of(from) == Scalar::kI32) return expression(value);
  if (from == TypeId::kU32 && ir::is_constant(value)) {
    const int64_t number = module.constants.as_integer(ir::as_constant(value));
    if (number <= INT32_MAX) return void(out << number);
  }
  pattern("$I($0)", from, {&value, 1});
}

void Printer::bitcast(const Inst& inst) {
  const ValueId value = operands(inst)[0];
  const Scalar from = ir::scalar_of(type_of(value));
  const Scalar to = ir::scalar_of(inst.type);
  if (from == Scalar::kF16 || to == Scalar::kF16) return bitcast_halves(inst);
  const Inst* const size = inlined(value);
  if (size != nullptr && size->op == Op::kTextureDimensions && to == Scalar::kI32) {
    return signed_size(texture_call(*size));
  }
  call(bitcast_function(from, inst.type), {&value, 1});
}

// Between scalars of 32 bits.
std::string_view Printer::bitcast_function(Scalar from, TypeId to) {
  if (from == Scalar::kF32) return ir::scalar_of(to) == Scalar::kI32 ? "floatBitsToInt" : "floatBitsToUint";
  if (ir::scalar_of(to) != Scalar::kF32) return type(to);
  return from == Scalar::kI32 ? "intBitsToFloat" : "uintBitsToFloat";
}

// Pairs of f16 are packed into `uint` only.
void Printer::bitcast_halves(const Inst& inst) {
  const bool packs = ir::scalar_of(inst.type) != Scalar::kF16;
  const TypeId words = packs ? inst.type : type_of(operands(inst)[0]);
  std::string_view of_halves = packs ? "packFloat2x16" : "unpackFloat2x16";
  if (ir::is_vector(words)) {
    helper(packs ? kPackHalves : kUnpackHalves);
    of_halves = packs ? "woad_pack_halves" : "woad_unpack_halves";
  }
  if (ir::scalar_of(words) == Scalar::kU32) return call(of_halves, operands(inst));
  const std::string_view of_words = packs
                                        ? bitcast_function(Scalar::kU32, words)
                                        : bitcast_function(ir::scalar_of(words), ir::with_scalar(words, Scalar::kU32));
  out << (packs ? of_words : of_halves) << '(';
  call(packs ? of_halves : of_words, operands(inst));
  out << ')';
}

void Printer::array_length(ValueId buffer) {
  const TypeId store = ir::store_type(type_of(buffer));
  out << "uint(";
  place(buffer);
  if ((*this)[store].kind == TypeKind::kStruct) out << '.' << member_names(store).back();
  out << ".length())";
}

void Printer::bit_field(const Inst& inst) {
  const auto values = operands(inst);
  pattern(inst.op == Op::kExtractBits ? "bitfieldExtract($0" : "bitfieldInsert($0, $1", inst);
  for (const ValueId value : values.last(2)) {
    out << ", ";
    as_signed(value);
  }
  out << ')';
}

// `text` has the type `result`. In ES it is `lowp` or `mediump`, and would drag what is computed from it down too.
void Printer::narrow_result(const Inst& inst, std::string_view text, TypeId result) {
  if (result != inst.type) out << type(inst.type) << '(';
  if (is_es()) {
    helper(kHighPrecision, result);
    out << "woad_highp(";
  }
  pattern(text, inst);
  out << (is_es() ? ")" : "") << (result != inst.type ? ")" : "");
}

// `frexp` and `modf` give their second part through a parameter.
void Printer::split_float(const Inst& inst) {
  const std::string_view name = ir::info(inst.op).name;
  declare_once(raw(inst.op), raw(inst.type), [&] {
    const std::string_view result = type(inst.type);
    const std::string_view number = type(module.types.part(inst.type, 0));
    out << result << " woad_" << name << '(' << number << " x) {\n";
    out << "    " << result << " parts;\n";
    out << "    parts." << member_name(inst.type, 0) << " = " << name << "(x, parts." << member_name(inst.type, 1)
        << ");\n";
    out << "    return parts;\n}\n";
  });
  out << "woad_";
  call(name, operands(inst));
}

// As SPIR-V's, with each component as an argument of its own.
void Printer::print_call(const Inst& inst) {
  require(Feature::kPrint);
  if (!lines_) lines_.emplace(source);
  const ValueId value = operands(inst)[0];
  const TypeId printed = type_of(value);
  const Scalar scalar = ir::scalar_of(printed);
  const std::string_view field = scalar == Scalar::kF32 ? "%.9g" : scalar == Scalar::kI32 ? "%d" : "%u";
  const bool is_vector = ir::is_vector(printed);
  out << "debugPrintfEXT(\"" << (current_function_ == entry_.function ? "main" : function_name(current_function_))
      << ':' << lines_->locate(inst.position).line << (is_vector ? ": (" : ": ") << field;
  for (uint32_t i = 1; i < ir::rows_of(printed); ++i) out << ", " << field;
  out << (is_vector ? ")\\n\"" : "\\n\"");
  for (uint32_t i = 0; i < ir::rows_of(printed); ++i) {
    pattern(is_vector ? ", #0." : ", $0", inst);
    if (is_vector) out << "xyzw"[i];
  }
  out << ')';
}

void Printer::operation(const Inst& inst, Binds context) {
  const ir::OpInfo& info = ir::info(inst.op);
  if (info.has(ir::kTexture)) return texture_operation(inst);
  if (info.has(ir::kSubgroupMatrix)) return matrix_operation(inst, context);
  if (info.has(ir::kSubgroup)) return subgroup_operation(inst);
  switch (inst.op) {
    case Op::kArrayLength: return array_length(operands(inst)[0]);
    case Op::kBitcast: return bitcast(inst);
    case Op::kExtractBits:
    case Op::kInsertBits: return bit_field(inst);
    case Op::kFrexp:
    case Op::kModf: return split_float(inst);
    case Op::kPrint: return print_call(inst);
    case Op::kCountOneBits: return narrow_result(inst, "bitCount($0)", ir::with_scalar(inst.type, Scalar::kI32));
    case Op::kFirstLeadingBit: return narrow_result(inst, "findMSB($0)", ir::with_scalar(inst.type, Scalar::kI32));
    case Op::kFirstTrailingBit: return narrow_result(inst, "findLSB($0)", ir::with_scalar(inst.type, Scalar::kI32));
    case Op::kUnpack4x8Snorm: return narrow_result(inst, "unpackSnorm4x8($0)", inst.type);
    case Op::kUnpack4x8Unorm: return narrow_result(inst, "unpackUnorm4x8($0)", inst.type);
    case Op::kUnpack2x16Float: return narrow_result(inst, "unpackHalf2x16($0)", inst.type);
    case Op::kRemainder: helper(kRemainder, inst.type); return call("woad_remainder", operands(inst));
    case Op::kQuantizeToF16:
      helper(kQuantize[1]);
      helper(kQuantize[ir::rows_of(inst.type) - 1]);
      return call("woad_quantize_to_f16", operands(inst));
    case Op::kFma:
      if (!is_es()) break;
      return parenthesize(Binds::kSum, context, [&] { pattern("#0 * #1 + #2", inst); });
    case Op::kDpdxFine:
    case Op::kDpdyFine:
    case Op::kFwidthFine: require(Feature::kFineDerivatives); break;
    case Op::kAtomicLoad: return pattern(inst.type == TypeId::kU32 ? "atomicOr($0, 0u)" : "atomicOr($0, 0)", inst);
    case Op::kAtomicCompareExchangeWeak: helper(kExchangeResult, inst.type); break;
    case Op::kAtomicStoreMax:
    case Op::kAtomicStoreMin: require(Feature::kInt64Atomics); break;
    default: break;
  }
  const Op op = is_es() ? without_coarseness(inst.op) : inst.op;
  const std::string_view text = pattern_of(op);
  text.empty() ? call(ir::info(op).name, operands(inst)) : pattern(text, inst);
}

}  // namespace woad::glsl
