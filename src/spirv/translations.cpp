#include "spirv/translations.hpp"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>

#include "base/ids.hpp"

namespace woad::spirv {
namespace {

using namespace spv;  // NOLINT(google-build-using-namespace): this file is a table of its opcodes.
using ir::Op;

class Table {
 public:
  constexpr Table() {
    operators();
    numeric_functions();
    bit_functions();
    collective_functions();
  }
  constexpr const Translation& operator[](Op op) const { return rows_[raw(op)]; }

 private:
  using Form = Translation::Form;

  // A code that is left out is the same as the one before it.
  constexpr Translation& row(Op op, Form form, std::initializer_list<uint32_t> codes) {
    Translation& translation = rows_[raw(op)];
    translation.form = form;
    for (size_t i = 0; i < 4; ++i) {
      translation.codes[i] = static_cast<uint16_t>(codes.begin()[std::min(i, codes.size() - 1)]);
    }
    return translation;
  }
  constexpr void core(Op op, std::initializer_list<uint32_t> codes, Capability capability = CapabilityShader) {
    row(op, Form::kCore, codes).capability = capability;
  }
  constexpr void glsl(Op op, std::initializer_list<uint32_t> codes) { row(op, Form::kGlsl, codes); }
  constexpr void atomic(Op op, std::initializer_list<uint32_t> codes) { row(op, Form::kAtomic, codes); }
  constexpr void subgroup(Op op, spv::Op code, Capability capability) {
    row(op, Form::kSubgroup, {code}).capability = capability;
  }
  constexpr void reduction(Op op, std::initializer_list<uint32_t> codes, GroupOperation scan = GroupOperationReduce) {
    row(op, Form::kSubgroup, codes).capability = CapabilityGroupNonUniformArithmetic;
    rows_[raw(op)].scan = scan;
  }

  constexpr void operators() {
    core(Op::kNegate, {OpFNegate, OpSNegate});
    core(Op::kNot, {OpLogicalNot});
    core(Op::kComplement, {OpNot});
    core(Op::kAdd, {OpFAdd, OpIAdd});
    core(Op::kSubtract, {OpFSub, OpISub});
    core(Op::kDivide, {OpFDiv, OpSDiv, OpUDiv});
    core(Op::kRemainder, {OpFRem, OpSRem, OpUMod});
    core(Op::kAnd, {OpNop, OpBitwiseAnd, OpBitwiseAnd, OpLogicalAnd});
    core(Op::kOr, {OpNop, OpBitwiseOr, OpBitwiseOr, OpLogicalOr});
    core(Op::kXor, {OpBitwiseXor});
    core(Op::kShiftLeft, {OpShiftLeftLogical});
    core(Op::kShiftRight, {OpNop, OpShiftRightArithmetic, OpShiftRightLogical});
    core(Op::kEqual, {OpFOrdEqual, OpIEqual, OpIEqual, OpLogicalEqual});
    core(Op::kNotEqual, {OpFUnordNotEqual, OpINotEqual, OpINotEqual, OpLogicalNotEqual});
    core(Op::kLess, {OpFOrdLessThan, OpSLessThan, OpULessThan});
    core(Op::kLessEqual, {OpFOrdLessThanEqual, OpSLessThanEqual, OpULessThanEqual});
    core(Op::kGreater, {OpFOrdGreaterThan, OpSGreaterThan, OpUGreaterThan});
    core(Op::kGreaterEqual, {OpFOrdGreaterThanEqual, OpSGreaterThanEqual, OpUGreaterThanEqual});
    core(Op::kIndex, {OpVectorExtractDynamic});
    core(Op::kBitcast, {OpBitcast});
    core(Op::kAll, {OpAll});
    core(Op::kAny, {OpAny});
  }

  constexpr void numeric_functions() {
    glsl(Op::kAbs, {GLSLstd450FAbs, GLSLstd450SAbs});
    glsl(Op::kAcos, {GLSLstd450Acos});
    glsl(Op::kAcosh, {GLSLstd450Acosh});
    glsl(Op::kAsin, {GLSLstd450Asin});
    glsl(Op::kAsinh, {GLSLstd450Asinh});
    glsl(Op::kAtan, {GLSLstd450Atan});
    glsl(Op::kAtanh, {GLSLstd450Atanh});
    glsl(Op::kAtan2, {GLSLstd450Atan2});
    glsl(Op::kCeil, {GLSLstd450Ceil});
    glsl(Op::kClamp, {GLSLstd450NClamp, GLSLstd450SClamp, GLSLstd450UClamp});
    glsl(Op::kCos, {GLSLstd450Cos});
    glsl(Op::kCosh, {GLSLstd450Cosh});
    glsl(Op::kCross, {GLSLstd450Cross});
    glsl(Op::kDegrees, {GLSLstd450Degrees});
    glsl(Op::kDeterminant, {GLSLstd450Determinant});
    glsl(Op::kDistance, {GLSLstd450Distance});
    core(Op::kDot, {OpDot});
    glsl(Op::kExp, {GLSLstd450Exp});
    glsl(Op::kExp2, {GLSLstd450Exp2});
    glsl(Op::kFaceForward, {GLSLstd450FaceForward});
    glsl(Op::kFloor, {GLSLstd450Floor});
    glsl(Op::kFma, {GLSLstd450Fma});
    glsl(Op::kFract, {GLSLstd450Fract});
    glsl(Op::kFrexp, {GLSLstd450FrexpStruct});
    glsl(Op::kInverseSqrt, {GLSLstd450InverseSqrt});
    glsl(Op::kLdexp, {GLSLstd450Ldexp});
    glsl(Op::kLength, {GLSLstd450Length});
    glsl(Op::kLog, {GLSLstd450Log});
    glsl(Op::kLog2, {GLSLstd450Log2});
    glsl(Op::kMax, {GLSLstd450FMax, GLSLstd450SMax, GLSLstd450UMax});
    glsl(Op::kMin, {GLSLstd450FMin, GLSLstd450SMin, GLSLstd450UMin});
    glsl(Op::kMix, {GLSLstd450FMix});
    glsl(Op::kModf, {GLSLstd450ModfStruct});
    glsl(Op::kNormalize, {GLSLstd450Normalize});
    glsl(Op::kPow, {GLSLstd450Pow});
    core(Op::kQuantizeToF16, {OpQuantizeToF16});
    glsl(Op::kRadians, {GLSLstd450Radians});
    glsl(Op::kReflect, {GLSLstd450Reflect});
    glsl(Op::kRefract, {GLSLstd450Refract});
    glsl(Op::kRound, {GLSLstd450RoundEven});
    glsl(Op::kSign, {GLSLstd450FSign, GLSLstd450SSign});
    glsl(Op::kSin, {GLSLstd450Sin});
    glsl(Op::kSinh, {GLSLstd450Sinh});
    glsl(Op::kSmoothstep, {GLSLstd450SmoothStep});
    glsl(Op::kSqrt, {GLSLstd450Sqrt});
    glsl(Op::kStep, {GLSLstd450Step});
    glsl(Op::kTan, {GLSLstd450Tan});
    glsl(Op::kTanh, {GLSLstd450Tanh});
    core(Op::kTranspose, {OpTranspose});
    glsl(Op::kTrunc, {GLSLstd450Trunc});
  }

  constexpr void bit_functions() {
    core(Op::kCountOneBits, {OpBitCount});
    core(Op::kExtractBits, {OpNop, OpBitFieldSExtract, OpBitFieldUExtract});
    core(Op::kInsertBits, {OpBitFieldInsert});
    core(Op::kReverseBits, {OpBitReverse});
    glsl(Op::kFirstLeadingBit, {GLSLstd450Bad, GLSLstd450FindSMsb, GLSLstd450FindUMsb});
    glsl(Op::kFirstTrailingBit, {GLSLstd450FindILsb});
    glsl(Op::kPack4x8Snorm, {GLSLstd450PackSnorm4x8});
    glsl(Op::kPack4x8Unorm, {GLSLstd450PackUnorm4x8});
    glsl(Op::kPack2x16Snorm, {GLSLstd450PackSnorm2x16});
    glsl(Op::kPack2x16Unorm, {GLSLstd450PackUnorm2x16});
    glsl(Op::kPack2x16Float, {GLSLstd450PackHalf2x16});
    glsl(Op::kUnpack4x8Snorm, {GLSLstd450UnpackSnorm4x8});
    glsl(Op::kUnpack4x8Unorm, {GLSLstd450UnpackUnorm4x8});
    glsl(Op::kUnpack2x16Snorm, {GLSLstd450UnpackSnorm2x16});
    glsl(Op::kUnpack2x16Unorm, {GLSLstd450UnpackUnorm2x16});
    glsl(Op::kUnpack2x16Float, {GLSLstd450UnpackHalf2x16});
  }

  constexpr void collective_functions() {
    core(Op::kDpdx, {OpDPdx});
    core(Op::kDpdy, {OpDPdy});
    core(Op::kFwidth, {OpFwidth});
    core(Op::kDpdxCoarse, {OpDPdxCoarse}, CapabilityDerivativeControl);
    core(Op::kDpdxFine, {OpDPdxFine}, CapabilityDerivativeControl);
    core(Op::kDpdyCoarse, {OpDPdyCoarse}, CapabilityDerivativeControl);
    core(Op::kDpdyFine, {OpDPdyFine}, CapabilityDerivativeControl);
    core(Op::kFwidthCoarse, {OpFwidthCoarse}, CapabilityDerivativeControl);
    core(Op::kFwidthFine, {OpFwidthFine}, CapabilityDerivativeControl);

    atomic(Op::kAtomicLoad, {OpAtomicLoad});
    atomic(Op::kAtomicStore, {OpAtomicStore});
    atomic(Op::kAtomicAdd, {OpAtomicIAdd});
    atomic(Op::kAtomicSub, {OpAtomicISub});
    atomic(Op::kAtomicMax, {OpNop, OpAtomicSMax, OpAtomicUMax});
    atomic(Op::kAtomicMin, {OpNop, OpAtomicSMin, OpAtomicUMin});
    atomic(Op::kAtomicAnd, {OpAtomicAnd});
    atomic(Op::kAtomicOr, {OpAtomicOr});
    atomic(Op::kAtomicXor, {OpAtomicXor});
    atomic(Op::kAtomicExchange, {OpAtomicExchange});
    atomic(Op::kAtomicCompareExchangeWeak, {OpAtomicCompareExchange});
    atomic(Op::kAtomicStoreMax, {OpAtomicUMax});
    atomic(Op::kAtomicStoreMin, {OpAtomicUMin});

    reduction(Op::kSubgroupAdd, {OpGroupNonUniformFAdd, OpGroupNonUniformIAdd});
    reduction(Op::kSubgroupExclusiveAdd, {OpGroupNonUniformFAdd, OpGroupNonUniformIAdd}, GroupOperationExclusiveScan);
    reduction(Op::kSubgroupInclusiveAdd, {OpGroupNonUniformFAdd, OpGroupNonUniformIAdd}, GroupOperationInclusiveScan);
    reduction(Op::kSubgroupMul, {OpGroupNonUniformFMul, OpGroupNonUniformIMul});
    reduction(Op::kSubgroupExclusiveMul, {OpGroupNonUniformFMul, OpGroupNonUniformIMul}, GroupOperationExclusiveScan);
    reduction(Op::kSubgroupInclusiveMul, {OpGroupNonUniformFMul, OpGroupNonUniformIMul}, GroupOperationInclusiveScan);
    reduction(Op::kSubgroupMax, {OpGroupNonUniformFMax, OpGroupNonUniformSMax, OpGroupNonUniformUMax});
    reduction(Op::kSubgroupMin, {OpGroupNonUniformFMin, OpGroupNonUniformSMin, OpGroupNonUniformUMin});
    reduction(Op::kSubgroupAnd, {OpGroupNonUniformBitwiseAnd});
    reduction(Op::kSubgroupOr, {OpGroupNonUniformBitwiseOr});
    reduction(Op::kSubgroupXor, {OpGroupNonUniformBitwiseXor});
    subgroup(Op::kSubgroupAll, OpGroupNonUniformAll, CapabilityGroupNonUniformVote);
    subgroup(Op::kSubgroupAny, OpGroupNonUniformAny, CapabilityGroupNonUniformVote);
    subgroup(Op::kSubgroupBallot, OpGroupNonUniformBallot, CapabilityGroupNonUniformBallot);
    subgroup(Op::kSubgroupElect, OpGroupNonUniformElect, CapabilityGroupNonUniform);
    subgroup(Op::kSubgroupBroadcast, OpGroupNonUniformBroadcast, CapabilityGroupNonUniformBallot);
    subgroup(Op::kSubgroupBroadcastFirst, OpGroupNonUniformBroadcastFirst, CapabilityGroupNonUniformBallot);
    subgroup(Op::kSubgroupShuffle, OpGroupNonUniformShuffle, CapabilityGroupNonUniformShuffle);
    subgroup(Op::kSubgroupShuffleXor, OpGroupNonUniformShuffleXor, CapabilityGroupNonUniformShuffle);
    subgroup(Op::kSubgroupShuffleUp, OpGroupNonUniformShuffleUp, CapabilityGroupNonUniformShuffleRelative);
    subgroup(Op::kSubgroupShuffleDown, OpGroupNonUniformShuffleDown, CapabilityGroupNonUniformShuffleRelative);
    subgroup(Op::kQuadBroadcast, OpGroupNonUniformQuadBroadcast, CapabilityGroupNonUniformQuad);
    subgroup(Op::kQuadSwapX, OpGroupNonUniformQuadSwap, CapabilityGroupNonUniformQuad);
    subgroup(Op::kQuadSwapY, OpGroupNonUniformQuadSwap, CapabilityGroupNonUniformQuad);
    subgroup(Op::kQuadSwapDiagonal, OpGroupNonUniformQuadSwap, CapabilityGroupNonUniformQuad);
  }

  std::array<Translation, raw(Op::kCount)> rows_{};
};

constexpr Table kTable;

}  // namespace

const Translation& translation(Op op) { return kTable[op]; }

const DescriptorIndexing& descriptor_indexing(const ir::Texture& texture) {
  static constexpr std::array<DescriptorIndexing, 3> kKinds = {{
      {CapabilitySampledImageArrayDynamicIndexing, CapabilitySampledImageArrayNonUniformIndexing, "SampledImage"},
      {CapabilityStorageImageArrayDynamicIndexing, CapabilityStorageImageArrayNonUniformIndexing, "StorageImage"},
      {CapabilityStorageTexelBufferArrayDynamicIndexing, CapabilityStorageTexelBufferArrayNonUniformIndexing,
       "StorageTexelBuffer"},
  }};
  return kKinds[texture.dimension == ir::Dimension::kBuffer ? 2 : texture.kind == ir::TextureKind::kStorage ? 1 : 0];
}

}  // namespace woad::spirv
