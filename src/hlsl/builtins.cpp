// The operations that are one call: of an intrinsic, or of a helper where HLSL lacks one or defines it otherwise.
#include "hlsl/printer.hpp"

namespace woad::hlsl {
namespace {

struct Builtin {
  Op op = Op::kNothing;
  std::string_view call{};   // The name of a function that takes the operands in order, or else a pattern.
  std::string_view body{};   // For a helper, its definition.
  bool is_unsigned = false;  // It takes and gives only `uint`.
};

constexpr Builtin on_unsigned(Op op, std::string_view name) { return {op, name, {}, true}; }

constexpr auto kIntrinsics = std::to_array<Builtin>({
    {Op::kConvert, "$T($0)"},
    {Op::kMultiply, "mul($1, $0)"},
    {Op::kAnd, "and"},
    {Op::kOr, "or"},
    on_unsigned(Op::kCountOneBits, "countbits"),
    {Op::kFaceForward, "faceforward"},
    {Op::kFirstLeadingBit, "$T(firstbithigh($0))"},
    {Op::kFma, "mad"},
    {Op::kInverseSqrt, "rsqrt"},
    {Op::kMix, "lerp"},
    {Op::kQuantizeToF16, "f16tof32(f32tof16($0))"},
    {Op::kSign, "$T(sign($0))"},
    on_unsigned(Op::kFirstTrailingBit, "firstbitlow"),
    on_unsigned(Op::kReverseBits, "reversebits"),

    {Op::kDpdx, "ddx"},
    {Op::kDpdxCoarse, "ddx_coarse"},
    {Op::kDpdxFine, "ddx_fine"},
    {Op::kDpdy, "ddy"},
    {Op::kDpdyCoarse, "ddy_coarse"},
    {Op::kDpdyFine, "ddy_fine"},

    {Op::kStorageBarrier, "DeviceMemoryBarrierWithGroupSync"},
    {Op::kTextureBarrier, "DeviceMemoryBarrierWithGroupSync"},
    {Op::kWorkgroupBarrier, "GroupMemoryBarrierWithGroupSync"},

    {Op::kSubgroupAdd, "WaveActiveSum"},
    {Op::kSubgroupExclusiveAdd, "WavePrefixSum"},
    {Op::kSubgroupMul, "WaveActiveProduct"},
    {Op::kSubgroupExclusiveMul, "WavePrefixProduct"},
    {Op::kSubgroupMax, "WaveActiveMax"},
    {Op::kSubgroupMin, "WaveActiveMin"},
    on_unsigned(Op::kSubgroupAnd, "WaveActiveBitAnd"),
    on_unsigned(Op::kSubgroupOr, "WaveActiveBitOr"),
    on_unsigned(Op::kSubgroupXor, "WaveActiveBitXor"),
    {Op::kSubgroupAll, "WaveActiveAllTrue"},
    {Op::kSubgroupAny, "WaveActiveAnyTrue"},
    {Op::kSubgroupBallot, "WaveActiveBallot"},
    {Op::kSubgroupElect, "WaveIsFirstLane"},
    {Op::kSubgroupBroadcastFirst, "WaveReadLaneFirst"},
    {Op::kSubgroupBroadcast, "WaveReadLaneAt"},
    {Op::kSubgroupShuffle, "WaveReadLaneAt"},
    {Op::kSubgroupShuffleDown, "WaveReadLaneAt($T($0), WaveGetLaneIndex() + #1)"},
    {Op::kSubgroupShuffleUp, "WaveReadLaneAt($T($0), WaveGetLaneIndex() - #1)"},
    {Op::kSubgroupShuffleXor, "WaveReadLaneAt($T($0), WaveGetLaneIndex() ^ #1)"},
    {Op::kQuadBroadcast, "QuadReadLaneAt"},
    {Op::kQuadSwapX, "QuadReadAcrossX"},
    {Op::kQuadSwapY, "QuadReadAcrossY"},
    {Op::kQuadSwapDiagonal, "QuadReadAcrossDiagonal"},
});

constexpr auto kHelpers = std::to_array<Builtin>({
    {Op::kRemainder, "woad_mod", R"($T woad_mod($T x, $T y) {
    return x - y * trunc(x / y);
}
)"},
    // DXC folds `frac` of a negative number wrongly.
    {Op::kFract, "woad_fract", R"($T woad_fract($T x) {
    return x - floor(x);
}
)"},
    {Op::kAcosh, "woad_acosh", R"($T woad_acosh($T x) {
    return log(x + sqrt(x * x - 1));
}
)"},
    {Op::kAsinh, "woad_asinh", R"($T woad_asinh($T x) {
    return log(x + sqrt(x * x + 1));
}
)"},
    {Op::kAtanh, "woad_atanh", R"($T woad_atanh($T x) {
    return log((1 + x) / (1 - x)) / 2;
}
)"},
    // In two steps, since the power may be out of range where the product is not.
    {Op::kLdexp, "woad_ldexp", R"($T woad_ldexp($T x, $I exponent) {
    $I first = exponent >> 1;
    precise $F halfway = x * exp2($F(first));
    return $T(halfway * exp2($F(exponent - first)));
}
)"},
    {Op::kExtractBits, "woad_extract_bits", R"($T woad_extract_bits($T bits, uint offset, uint count) {
    if (count == 0u) return ($T)0;
    return $T($U(bits) << (32u - offset - count)) >> (32u - count);
}
)"},
    {Op::kInsertBits, "woad_insert_bits", R"($T woad_insert_bits($T bits, $T field, uint offset, uint count) {
    if (count == 0u) return bits;
    uint mask = 0xffffffffu >> (32u - count) << offset;
    return $T(($U(bits) & ~mask) | (($U(field) << offset) & mask));
}
)"},
    {Op::kFwidthCoarse, "woad_fwidth_coarse", R"($T woad_fwidth_coarse($T x) {
    return abs(ddx_coarse(x)) + abs(ddy_coarse(x));
}
)"},
    {Op::kFwidthFine, "woad_fwidth_fine", R"($T woad_fwidth_fine($T x) {
    return abs(ddx_fine(x)) + abs(ddy_fine(x));
}
)"},
    {Op::kSubgroupInclusiveAdd, "woad_inclusive_sum", R"($T woad_inclusive_sum($T x) {
    return WavePrefixSum(x) + x;
}
)"},
    {Op::kSubgroupInclusiveMul, "woad_inclusive_product", R"($T woad_inclusive_product($T x) {
    return WavePrefixProduct(x) * x;
}
)"},

    {Op::kPack4x8Snorm, "woad_pack4x8snorm", R"(uint woad_pack4x8snorm(float4 v) {
    uint4 bytes = uint4(int4(round(clamp(v, -1.0f, 1.0f) * 127.0f))) & 0xffu;
    return bytes.x | bytes.y << 8u | bytes.z << 16u | bytes.w << 24u;
}
)"},
    {Op::kPack4x8Unorm, "woad_pack4x8unorm", R"(uint woad_pack4x8unorm(float4 v) {
    uint4 bytes = uint4(round(saturate(v) * 255.0f));
    return bytes.x | bytes.y << 8u | bytes.z << 16u | bytes.w << 24u;
}
)"},
    {Op::kPack2x16Snorm, "woad_pack2x16snorm", R"(uint woad_pack2x16snorm(float2 v) {
    uint2 halves = uint2(int2(round(clamp(v, -1.0f, 1.0f) * 32767.0f))) & 0xffffu;
    return halves.x | halves.y << 16u;
}
)"},
    {Op::kPack2x16Unorm, "woad_pack2x16unorm", R"(uint woad_pack2x16unorm(float2 v) {
    uint2 halves = uint2(round(saturate(v) * 65535.0f));
    return halves.x | halves.y << 16u;
}
)"},
    {Op::kPack2x16Float, "woad_pack2x16float", R"(uint woad_pack2x16float(float2 v) {
    uint2 halves = f32tof16(v);
    return halves.x | halves.y << 16u;
}
)"},
    {Op::kUnpack4x8Snorm, "woad_unpack4x8snorm", R"(float4 woad_unpack4x8snorm(uint word) {
    return max(float4(int4((uint4)word << uint4(24u, 16u, 8u, 0u)) >> 24) / 127.0f, -1.0f);
}
)"},
    {Op::kUnpack4x8Unorm, "woad_unpack4x8unorm", R"(float4 woad_unpack4x8unorm(uint word) {
    return float4(((uint4)word >> uint4(0u, 8u, 16u, 24u)) & 0xffu) / 255.0f;
}
)"},
    {Op::kUnpack2x16Snorm, "woad_unpack2x16snorm", R"(float2 woad_unpack2x16snorm(uint word) {
    return max(float2(int2(uint2(word << 16u, word)) >> 16) / 32767.0f, -1.0f);
}
)"},
    {Op::kUnpack2x16Unorm, "woad_unpack2x16unorm", R"(float2 woad_unpack2x16unorm(uint word) {
    return float2(uint2(word & 0xffffu, word >> 16u)) / 65535.0f;
}
)"},
    {Op::kUnpack2x16Float, "woad_unpack2x16float", R"(float2 woad_unpack2x16float(uint word) {
    return f16tof32(uint2(word & 0xffffu, word >> 16u));
}
)"},
});

constexpr Builtin kSignedAbs = {Op::kAbs, "woad_abs", R"($T woad_abs($T x) {
    return max(x, $T(0u - $U(x)));
}
)"};

// HLSL's own `frexp` loses the sign. An f16 is a normal f32, whose fraction fits it again.
constexpr std::string_view kFrexpBody = R"($T x) {
    $U bits = asuint($F(x));
    $I biased = $I((bits >> 23u) & 0xffu);
    $T fraction = $T(select(biased == 0, ($F)0, asfloat((bits & 0x807fffffu) | 0x3f000000u)));
    $I exponent = select(biased == 0, ($I)0, biased - 126);
)";

// One more than each op's index in kIntrinsics and then kHelpers. The others have WGSL's name.
constexpr auto kRows = [] {
  std::array<uint8_t, raw(Op::kCount)> rows{};
  uint8_t count = 0;
  for (const Builtin& row : kIntrinsics) rows[raw(row.op)] = ++count;
  for (const Builtin& row : kHelpers) rows[raw(row.op)] = ++count;
  return rows;
}();

Builtin builtin_for(const Inst& inst) {
  if (inst.op == Op::kAbs && ir::scalar_of(inst.type) == Scalar::kI32) return kSignedAbs;
  const size_t row = kRows[raw(inst.op)];
  if (row == 0) return {inst.op, ir::info(inst.op).name};
  return row <= kIntrinsics.size() ? kIntrinsics[row - 1] : kHelpers[row - 1 - kIntrinsics.size()];
}

}  // namespace

// `frexp` and `modf`
void Printer::split_float(const Inst& inst) {
  const bool is_frexp = inst.op == Op::kFrexp;
  const std::string_view result = type(inst.type);
  declare_once(kSplitter, raw(inst.type), [&] {
    out << result << " woad_" << ir::info(inst.op).name << '(';
    pattern(is_frexp ? kFrexpBody : "$T x) {\n", type_of(operands(inst)[0]), {});
    out << "    " << result << " parts = " << (is_frexp ? "{fraction, exponent}" : "{x - trunc(x), trunc(x)}");
    out << ";\n    return parts;\n}\n";
  });
  call(is_frexp ? "woad_frexp" : "woad_modf", operands(inst));
}

void Printer::builtin(const Inst& inst) {
  if (inst.op == Op::kFrexp || inst.op == Op::kModf) return split_float(inst);
  const Builtin row = builtin_for(inst);
  // The inclusive scans end in an addition or a product, which must not overflow.
  const bool is_scan = inst.op == Op::kSubgroupInclusiveAdd || inst.op == Op::kSubgroupInclusiveMul;
  const bool converts = (row.is_unsigned || is_scan) && ir::scalar_of(inst.type) == Scalar::kI32;
  if (!row.body.empty()) helper(row.body, converts ? ir::with_scalar(inst.type, Scalar::kU32) : inst.type);
  if (row.call.back() == ')') return pattern(row.call, inst);
  if (converts) out << type(inst.type) << '(';
  out << row.call << '(';
  const bool is_overloaded = !row.body.empty() || ir::info(inst.op).has(ir::kSubgroup);
  for (std::string_view separator; const ValueId value : operands(inst)) {
    out << std::exchange(separator, ", ");
    converts ? as_unsigned(value) : is_overloaded ? typed(value) : expression(value);
  }
  out << (converts ? "))" : ")");
}

}  // namespace woad::hlsl
