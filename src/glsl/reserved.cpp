#include "glsl/reserved.hpp"

#include <algorithm>

namespace woad::glsl {
namespace {

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a list is longer than a line.
constexpr auto kKeywords = text::word_set<256>({
    "atomic_uint attribute bool break buffer case centroid coherent const continue default discard do double else "
    "false "
    "flat float for highp if in inout int invariant layout lowp mediump noperspective out patch precise precision "
    "readonly restrict return sample shared smooth struct subroutine switch true uint uniform varying void volatile "
    "while writeonly ",
    // For the future.
    "active asm cast class common enum extern external filter fixed goto half inline input interface long namespace "
    "noinline output packed partition public resource row_major short sizeof static superp template this typedef union "
    "unsigned using ",
    // Of extensions.
    "coopmat demote devicecoherent nonprivate nontemporal queuefamilycoherent shadercallcoherent subgroupcoherent "
    "terminateInvocation workgroupcoherent bfloat16_t float16_t float32_t float64_t int8_t int16_t int32_t int64_t "
    "uint8_t uint16_t uint32_t uint64_t ",
    // A macro, an operator of the preprocessor, and the methods.
    "VULKAN defined length length64 ",
});

// The name of a type is one of these after one of kComponents.
constexpr auto kShapes = text::word_set<256>({
    "vec2 vec3 vec4 mat2 mat3 mat4 mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4 ",
    "sampler samplerShadow sampler1D sampler1DArray sampler1DArrayShadow sampler1DShadow sampler2D sampler2DArray "
    "sampler2DArrayShadow sampler2DMS sampler2DMSArray sampler2DRect sampler2DRectShadow sampler2DShadow sampler3D "
    "sampler3DRect samplerBuffer samplerCube samplerCubeArray samplerCubeArrayShadow samplerCubeShadow ",
    "texture1D texture1DArray texture2D texture2DArray texture2DMS texture2DMSArray texture2DRect texture3D "
    "textureBuffer textureCube textureCubeArray subpassInput subpassInputMS ",
    "image1D image1DArray image1DArrayShadow image1DShadow image2D image2DArray image2DArrayShadow image2DMS "
    "image2DMSArray image2DRect image2DShadow image3D imageBuffer imageCube imageCubeArray ",
});
constexpr std::array<std::string_view, 19> kComponents = {"",    "b",   "d",   "f",   "h",   "i",   "u",
                                                          "i8",  "u8",  "f16", "i16", "u16", "f32", "i32",
                                                          "u32", "f64", "i64", "u64", "bf16"};

// GLSL ES forbids declaring these again.
constexpr auto kFunctions = text::word_set<1024>({
    "main abs acos acosh all any asin asinh atan atanh ceil clamp cos cosh cross degrees determinant distance dot "
    "equal "
    "exp exp2 faceforward floor fma fract frexp ftransform greaterThan greaterThanEqual inverse inversesqrt isinf "
    "isnan "
    "ldexp lessThan lessThanEqual log log2 matrixCompMult max max3 mid3 min min3 mix mod modf noise1 noise2 noise3 "
    "noise4 normalize not notEqual outerProduct pow radians reflect refract round roundEven sign sin sinh smoothstep "
    "sqrt step tan tanh transpose trunc ",
    "absoluteDifference addSaturate average averageRounded bitCount bitfieldExtract bitfieldInsert bitfieldReverse "
    "countLeadingZeros countTrailingZeros findLSB findMSB imulExtended multiply32x16 subtractSaturate uaddCarry "
    "umulExtended usubBorrow ",
    "doubleBitsToInt64 doubleBitsToUint64 float16BitsToInt16 float16BitsToUint16 floatBitsToInt floatBitsToUint "
    "halfBitsToInt16 halfBitsToUint16 int16BitsToFloat16 int16BitsToHalf int64BitsToDouble intBitsToFloat "
    "uint16BitsToFloat16 uint16BitsToHalf uint64BitsToDouble uintBitsToFloat ",
    "halhBitsToInt16 ",  // glslang has this slip.
    "pack16 pack32 pack64 packDouble2x32 packFloat2x16 packHalf2x16 packInt2x16 packInt2x32 packInt4x16 packSnorm2x16 "
    "packSnorm4x8 packUint2x16 packUint2x32 packUint4x16 packUnorm2x16 packUnorm4x8 unpack8 unpack16 unpack32 "
    "unpackDouble2x32 unpackFloat2x16 unpackHalf2x16 unpackInt2x16 unpackInt2x32 unpackInt4x16 unpackSnorm2x16 "
    "unpackSnorm4x8 unpackUint2x16 unpackUint2x32 unpackUint4x16 unpackUnorm2x16 unpackUnorm4x8 ",
    "dFdx dFdxCoarse dFdxFine dFdy dFdyCoarse dFdyFine fwidth fwidthCoarse fwidthFine interpolateAtCentroid "
    "interpolateAtOffset interpolateAtSample EmitStreamVertex EmitVertex EndPrimitive EndStreamPrimitive ",
    "shadow1D shadow1DLod shadow1DProj shadow1DProjLod shadow2D shadow2DLod shadow2DProj shadow2DProjLod subpassLoad "
    "texelFetch texelFetchOffset texelGradFetch texelGradFetchOffset texelProjFetch texelProjFetchOffset "
    "texelProjGradFetch texture texture1DLod texture1DProj texture1DProjLod texture2DLod texture2DProj "
    "texture2DProjLod "
    "texture3DLod texture3DProj texture3DProjLod textureCubeLod textureGather textureGatherOffset textureGatherOffsets "
    "textureGrad textureGradOffset textureLod textureLodOffset textureOffset textureProj textureProjGrad "
    "textureProjGradOffset textureProjLod textureProjLodOffset textureProjOffset textureQueryLOD textureQueryLevels "
    "textureQueryLod textureSamples textureSize ",
    "imageAtomicAdd imageAtomicAnd imageAtomicCompSwap imageAtomicExchange imageAtomicLoad imageAtomicMax "
    "imageAtomicMin "
    "imageAtomicOr imageAtomicStore imageAtomicXor imageLoad imageSamples imageSize imageStore ",
    "atomicAdd atomicAnd atomicCompSwap atomicCounter atomicCounterAdd atomicCounterAnd atomicCounterCompSwap "
    "atomicCounterDecrement atomicCounterExchange atomicCounterIncrement atomicCounterMax atomicCounterMin "
    "atomicCounterOr atomicCounterSubtract atomicCounterXor atomicExchange atomicLoad atomicMax atomicMin atomicOr "
    "atomicStore atomicXor ",
    "barrier controlBarrier controlBarrierArrive controlBarrierWait groupMemoryBarrier memoryBarrier "
    "memoryBarrierAtomicCounter memoryBarrierBuffer memoryBarrierImage memoryBarrierShared allInvocations "
    "allInvocationsEqual anyInvocation coopMatLoad coopMatMulAdd coopMatStore ",
    "subgroupAdd subgroupAll subgroupAllEqual subgroupAnd subgroupAny subgroupBallot subgroupBallotBitCount "
    "subgroupBallotBitExtract subgroupBallotExclusiveBitCount subgroupBallotFindLSB subgroupBallotFindMSB "
    "subgroupBallotInclusiveBitCount subgroupBarrier subgroupBroadcast subgroupBroadcastFirst subgroupClusteredAdd "
    "subgroupClusteredAnd subgroupClusteredMax subgroupClusteredMin subgroupClusteredMul subgroupClusteredOr "
    "subgroupClusteredRotate subgroupClusteredXor subgroupElect subgroupExclusiveAdd subgroupExclusiveAnd "
    "subgroupExclusiveMax subgroupExclusiveMin subgroupExclusiveMul subgroupExclusiveOr subgroupExclusiveXor "
    "subgroupInclusiveAdd subgroupInclusiveAnd subgroupInclusiveMax subgroupInclusiveMin subgroupInclusiveMul "
    "subgroupInclusiveOr subgroupInclusiveXor subgroupInverseBallot subgroupMax subgroupMemoryBarrier "
    "subgroupMemoryBarrierBuffer subgroupMemoryBarrierImage subgroupMemoryBarrierShared subgroupMin subgroupMul "
    "subgroupOr subgroupQuadAll subgroupQuadAny subgroupQuadBroadcast subgroupQuadSwapDiagonal "
    "subgroupQuadSwapHorizontal subgroupQuadSwapVertical subgroupRotate subgroupShuffle subgroupShuffleDown "
    "subgroupShuffleUp subgroupShuffleXor subgroupXor ",
});
// NOLINTEND(bugprone-suspicious-missing-comma)

// What an extension adds starts in lower case, and ends in its vendor.
bool is_of_a_vendor(std::string_view name) {
  constexpr std::array<std::string_view, 10> kVendors = {"AMD",   "ARB", "ARM", "EXT", "HUAWEI",
                                                         "INTEL", "KHR", "NV",  "OES", "QCOM"};
  return name.front() >= 'a' && name.back() >= 'A' && name.back() <= 'Z' &&
         std::ranges::any_of(kVendors, [&](std::string_view vendor) { return name.ends_with(vendor); });
}

bool is_keyword(std::string_view name) {
  const auto is_type_of = [&](std::string_view component) {
    return (component.empty() || (component[0] == name[0] && name.starts_with(component))) &&
           kShapes.find(name.substr(component.size()));
  };
  return kKeywords.find(name) || std::ranges::any_of(kComponents, is_type_of) || is_of_a_vendor(name);
}

bool is_reserved(std::string_view name) { return kFunctions.find(name) || is_keyword(name); }

constexpr std::array<std::string_view, 2> kPrefixes = {"gl_", "GL_"};

}  // namespace

text::Namer::Rules naming_rules() {
  return {.is_reserved = is_reserved, .prefixes = kPrefixes, .is_reserved_member = is_keyword};
}

}  // namespace woad::glsl
