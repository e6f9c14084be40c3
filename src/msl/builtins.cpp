#include "msl/builtins.hpp"

#include "ir/builtins.hpp"

namespace woad::msl {
namespace {

using ir::Op;

// The least integer has no absolute value.
constexpr std::string_view kAbs = R"($T woad_abs($T x) {
    return $T(metal::select($U(x), 0u - $U(x), x < 0));
}
)";
constexpr std::string_view kFirstLeadingBit = R"($T woad_first_leading_bit($T x) {
    return 31 - metal::clz(metal::select(x, ~x, x < 0));
}
)";
constexpr std::string_view kFirstTrailingBit = R"($T woad_first_trailing_bit($T x) {
    return metal::select(metal::ctz(x), ~$T(0), x == $T(0));
}
)";
// The template stands for the address space.
constexpr std::string_view kCompareExchange = R"(template <typename Pointer>
$T woad_compare_exchange(Pointer object, $S expected, $S desired) {
    bool exchanged = metal::atomic_compare_exchange_weak_explicit(
        object, &expected, desired, metal::memory_order_relaxed, metal::memory_order_relaxed);
    return {expected, exchanged};
}
)";

struct Row {
  Op op;
  std::string_view use;
};

// clang-format off
constexpr auto kRows = std::to_array<Row>({
    {Op::kConvert, "$T($0)"},
    {Op::kDiscard, "metal::discard_fragment()"},
    {Op::kRemainder, "metal::fmod($*)"},
    {Op::kAll, "metal::all($0)"},
    {Op::kAny, "metal::any($0)"},
    {Op::kSelect, "metal::select($*)"},

    {Op::kAbs, "metal::abs($0)"},
    {Op::kAcos, "metal::acos($0)"},
    {Op::kAcosh, "metal::acosh($0)"},
    {Op::kAsin, "metal::asin($0)"},
    {Op::kAsinh, "metal::asinh($0)"},
    {Op::kAtan, "metal::atan($0)"},
    {Op::kAtanh, "metal::atanh($0)"},
    {Op::kAtan2, "metal::atan2($*)"},
    {Op::kCeil, "metal::ceil($0)"},
    {Op::kClamp, "metal::clamp($*)"},
    {Op::kCos, "metal::cos($0)"},
    {Op::kCosh, "metal::cosh($0)"},
    {Op::kCountLeadingZeros, "metal::clz($0)"},
    {Op::kCountOneBits, "metal::popcount($0)"},
    {Op::kCountTrailingZeros, "metal::ctz($0)"},
    {Op::kCross, "metal::cross($*)"},
    {Op::kDeterminant, "metal::determinant($0)"},
    {Op::kDistance, "metal::distance($*)"},
    {Op::kDot, "metal::dot($*)"},
    {Op::kExp, "metal::exp($0)"},
    {Op::kExp2, "metal::exp2($0)"},
    {Op::kExtractBits, "metal::extract_bits($*)"},
    {Op::kFaceForward, "metal::faceforward($*)"},
    {Op::kFirstLeadingBit, "(31u - metal::clz($0))"},
    {Op::kFloor, "metal::floor($0)"},
    {Op::kFma, "metal::fma($*)"},
    {Op::kFract, "metal::fract($0)"},
    {Op::kInsertBits, "metal::insert_bits($*)"},
    {Op::kInverseSqrt, "metal::rsqrt($0)"},
    {Op::kLdexp, "metal::ldexp($*)"},
    {Op::kLength, "metal::length($0)"},
    {Op::kLog, "metal::log($0)"},
    {Op::kLog2, "metal::log2($0)"},
    {Op::kMax, "metal::max($*)"},
    {Op::kMin, "metal::min($*)"},
    {Op::kMix, "metal::mix($*)"},
    {Op::kNormalize, "metal::normalize($0)"},
    {Op::kPow, "metal::pow($*)"},
    {Op::kReflect, "metal::reflect($*)"},
    {Op::kRefract, "metal::refract($*)"},
    {Op::kReverseBits, "metal::reverse_bits($0)"},
    {Op::kRound, "metal::rint($0)"},
    {Op::kSaturate, "metal::saturate($0)"},
    {Op::kSign, "metal::sign($0)"},
    {Op::kSin, "metal::sin($0)"},
    {Op::kSinh, "metal::sinh($0)"},
    {Op::kSmoothstep, "metal::smoothstep($*)"},
    {Op::kSqrt, "metal::sqrt($0)"},
    {Op::kStep, "metal::step($*)"},
    {Op::kTan, "metal::tan($0)"},
    {Op::kTanh, "metal::tanh($0)"},
    {Op::kTranspose, "metal::transpose($0)"},
    {Op::kTrunc, "metal::trunc($0)"},

    {Op::kPack4x8Snorm, "metal::pack_float_to_snorm4x8($0)"},
    {Op::kPack4x8Unorm, "metal::pack_float_to_unorm4x8($0)"},
    {Op::kPack2x16Snorm, "metal::pack_float_to_snorm2x16($0)"},
    {Op::kPack2x16Unorm, "metal::pack_float_to_unorm2x16($0)"},
    {Op::kPack2x16Float, "as_type<uint>(half2($0))"},
    {Op::kUnpack4x8Snorm, "metal::unpack_snorm4x8_to_float($0)"},
    {Op::kUnpack4x8Unorm, "metal::unpack_unorm4x8_to_float($0)"},
    {Op::kUnpack2x16Snorm, "metal::unpack_snorm2x16_to_float($0)"},
    {Op::kUnpack2x16Unorm, "metal::unpack_unorm2x16_to_float($0)"},
    {Op::kUnpack2x16Float, "float2(as_type<half2>($0))"},

    {Op::kDpdx, "metal::dfdx($0)"},
    {Op::kDpdxCoarse, "metal::dfdx($0)"},
    {Op::kDpdxFine, "metal::dfdx($0)"},
    {Op::kDpdy, "metal::dfdy($0)"},
    {Op::kDpdyCoarse, "metal::dfdy($0)"},
    {Op::kDpdyFine, "metal::dfdy($0)"},
    {Op::kFwidth, "metal::fwidth($0)"},
    {Op::kFwidthCoarse, "metal::fwidth($0)"},
    {Op::kFwidthFine, "metal::fwidth($0)"},

    {Op::kAtomicLoad, "metal::atomic_load_explicit(&$*, metal::memory_order_relaxed)"},
    {Op::kAtomicStore, "metal::atomic_store_explicit(&$*, metal::memory_order_relaxed)"},
    {Op::kAtomicAdd, "metal::atomic_fetch_add_explicit(&$*, metal::memory_order_relaxed)"},
    {Op::kAtomicSub, "metal::atomic_fetch_sub_explicit(&$*, metal::memory_order_relaxed)"},
    {Op::kAtomicMax, "metal::atomic_fetch_max_explicit(&$*, metal::memory_order_relaxed)"},
    {Op::kAtomicMin, "metal::atomic_fetch_min_explicit(&$*, metal::memory_order_relaxed)"},
    {Op::kAtomicAnd, "metal::atomic_fetch_and_explicit(&$*, metal::memory_order_relaxed)"},
    {Op::kAtomicOr, "metal::atomic_fetch_or_explicit(&$*, metal::memory_order_relaxed)"},
    {Op::kAtomicXor, "metal::atomic_fetch_xor_explicit(&$*, metal::memory_order_relaxed)"},
    {Op::kAtomicExchange, "metal::atomic_exchange_explicit(&$*, metal::memory_order_relaxed)"},
    {Op::kAtomicStoreMax, "metal::atomic_max_explicit(&$0, as_type<ulong>($1), metal::memory_order_relaxed)"},
    {Op::kAtomicStoreMin, "metal::atomic_min_explicit(&$0, as_type<ulong>($1), metal::memory_order_relaxed)"},

    {Op::kStorageBarrier, "metal::threadgroup_barrier(metal::mem_flags::mem_device)"},
    {Op::kTextureBarrier, "metal::threadgroup_barrier(metal::mem_flags::mem_texture)"},
    {Op::kWorkgroupBarrier, "metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup)"},

    {Op::kSubgroupAdd, "metal::simd_sum($0)"},
    {Op::kSubgroupExclusiveAdd, "metal::simd_prefix_exclusive_sum($0)"},
    {Op::kSubgroupInclusiveAdd, "metal::simd_prefix_inclusive_sum($0)"},
    {Op::kSubgroupMul, "metal::simd_product($0)"},
    {Op::kSubgroupExclusiveMul, "metal::simd_prefix_exclusive_product($0)"},
    {Op::kSubgroupInclusiveMul, "metal::simd_prefix_inclusive_product($0)"},
    {Op::kSubgroupMax, "metal::simd_max($0)"},
    {Op::kSubgroupMin, "metal::simd_min($0)"},
    {Op::kSubgroupAnd, "metal::simd_and($0)"},
    {Op::kSubgroupOr, "metal::simd_or($0)"},
    {Op::kSubgroupXor, "metal::simd_xor($0)"},
    {Op::kSubgroupAll, "metal::simd_all($0)"},
    {Op::kSubgroupAny, "metal::simd_any($0)"},
    {Op::kSubgroupElect, "metal::simd_is_first()"},
    {Op::kSubgroupBroadcastFirst, "metal::simd_broadcast_first($0)"},
    {Op::kSubgroupBroadcast, "metal::simd_broadcast($0, ushort($1))"},
    {Op::kSubgroupShuffle, "metal::simd_shuffle($0, ushort($1))"},
    {Op::kSubgroupShuffleDown, "metal::simd_shuffle_down($0, ushort($1))"},
    {Op::kSubgroupShuffleUp, "metal::simd_shuffle_up($0, ushort($1))"},
    {Op::kSubgroupShuffleXor, "metal::simd_shuffle_xor($0, ushort($1))"},
    {Op::kQuadBroadcast, "metal::quad_broadcast($0, ushort($1))"},
    {Op::kQuadSwapX, "metal::quad_shuffle_xor($0, 1)"},
    {Op::kQuadSwapY, "metal::quad_shuffle_xor($0, 2)"},
    {Op::kQuadSwapDiagonal, "metal::quad_shuffle_xor($0, 3)"},
});
// clang-format on

constexpr auto kUses = [] {
  std::array<std::string_view, raw(Op::kCount)> uses{};
  for (const Row& row : kRows) uses[raw(row.op)] = row.use;
  return uses;
}();

}  // namespace

Spelling spelling_of(Op op, ir::TypeId result, ir::TypeId operand) {
  const bool is_signed = ir::is_basic(result) && ir::scalar_of(result) == ir::Scalar::kI32;
  if (op == Op::kAbs && is_signed) return {"woad_abs($0)", kAbs};
  if (op == Op::kSign && is_signed) return {"metal::clamp($0, $T(-1), $T(1))"};
  if (op == Op::kFirstLeadingBit && is_signed) return {"woad_first_leading_bit($0)", kFirstLeadingBit};
  if (op == Op::kFirstTrailingBit) return {"woad_first_trailing_bit($0)", kFirstTrailingBit};
  if (op == Op::kLength && ir::is_scalar(operand)) return {"metal::abs($0)"};
  if (op == Op::kDistance && ir::is_scalar(operand)) return {"metal::abs(#0 - #1)"};
  if (op == Op::kAtomicCompareExchangeWeak) return {"woad_compare_exchange(&$*)", kCompareExchange};
  if (op == Op::kBitcast) {
    const bool keeps_bits = ir::is_integer(ir::scalar_of(result)) && ir::is_integer(ir::scalar_of(operand));
    return {keeps_bits ? "$T($0)" : "as_type<$T>($0)"};
  }
  return {kUses[raw(op)]};
}

}  // namespace woad::msl
