// The names that mean something to DXC.
#include "hlsl/printer.hpp"

namespace woad::hlsl {
namespace {

// With those of C++ and of effects files that DXC still knows.
constexpr std::string_view kKeywords =
    "asm asm_fragment auto break case catch cbuffer centroid char class column_major compile compile_fragment const "
    "const_cast constexpr continue decltype default defined delete discard do dynamic_cast else enum explicit export "
    "extern false for friend fxgroup globallycoherent goto groupshared if in indices inline inout interface line "
    "lineadj linear long mutable namespace new nointerpolation noperspective nullptr operator out packoffset pass "
    "payload pixelfragment pixelshader point precise primitives private protected public register reinterpret_cast "
    "reordercoherent return row_major sample sampler sampler1D sampler2D sampler3D samplerCUBE sampler_state shared "
    "short signed sizeof snorm stateblock stateblock_state static static_assert static_cast string struct switch "
    "tbuffer technique technique10 technique11 template texture this throw triangle triangleadj true try typedef "
    "typeid typename typeof uniform union unorm unsigned using vertexfragment vertexshader vertices virtual void "
    "volatile wchar_t while dx hlsl std vk NULL ";

constexpr std::string_view kTypes =
    "matrix vector int8_t4_packed uint8_t4_packed AppendStructuredBuffer BlendState Buffer "
    "BuiltInTriangleIntersectionAttributes BuiltInTrianglePositions ByteAddressBuffer CompileShader ComputeShader "
    "ConstantBuffer ConsumeStructuredBuffer DepthStencilState DepthStencilView DispatchNodeInputRecord DomainShader "
    "EmptyNodeInput EmptyNodeOutput EmptyNodeOutputArray FeedbackTexture2D FeedbackTexture2DArray GeometryShader "
    "GlobalRootSignature GroupNodeInputRecords GroupNodeOutputRecords HullShader InputPatch LineStream "
    "LocalRootSignature NodeOutput NodeOutputArray OutputPatch PixelShader PointStream ProceduralPrimitiveHitGroup "
    "RWBuffer RWByteAddressBuffer RWDispatchNodeInputRecord RWGroupNodeInputRecords RWStructuredBuffer RWTexture1D "
    "RWTexture1DArray RWTexture2D RWTexture2DArray RWTexture2DMS RWTexture2DMSArray RWTexture3D "
    "RWThreadNodeInputRecord RasterizerState RayDesc RayQuery RaytracingAccelerationStructure "
    "RaytracingPipelineConfig RaytracingPipelineConfig1 RaytracingShaderConfig RenderTargetView Sampler "
    "SamplerComparisonState SamplerState StateObjectConfig StructuredBuffer SubobjectToExportsAssociation Technique "
    "Texture Texture1D Texture1DArray Texture2D Texture2DArray Texture2DMS Texture2DMSArray Texture3D TextureBuffer "
    "TextureCube TextureCubeArray ThreadNodeInputRecord ThreadNodeOutputRecords TriangleHitGroup TriangleStream "
    "VertexShader ";

constexpr std::string_view kValues =
    "ALL_MEMORY BARRIER_SEMANTIC_FLAG CANDIDATE_NON_OPAQUE_TRIANGLE CANDIDATE_PROCEDURAL_PRIMITIVE CANDIDATE_TYPE "
    "CLUSTER_ID_INVALID COMMITTED_NOTHING COMMITTED_PROCEDURAL_PRIMITIVE_HIT COMMITTED_STATUS COMMITTED_TRIANGLE_HIT "
    "DEVICE_SCOPE GROUP_SCOPE GROUP_SHARED_MEMORY GROUP_SYNC MEMORY_TYPE_FLAG NODE_INPUT_MEMORY NODE_OUTPUT_MEMORY "
    "REORDER_SCOPE ResourceDescriptorHeap SamplerDescriptorHeap UAV_MEMORY center ";

constexpr std::string_view kFunctions =
    "abort abs acos all and any asdouble asfloat asfloat16 asin asint asint16 asuint asuint16 atan atan2 ceil clamp "
    "clip cos cosh countbits cross ddx ddx_coarse ddx_fine ddy ddy_coarse ddy_fine degrees determinant distance dot "
    "dot2add dot4add_i8packed dot4add_u8packed dst exp exp2 f16tof32 f32tof16 faceforward firstbithigh firstbitlow "
    "floor fma fmod frac frexp fwidth isfinite isinf isnan isnormal ldexp length lerp lit log log10 log2 mad max min "
    "modf msad4 mul noise normalize or pack_clamp_s8 pack_clamp_u8 pack_s8 pack_u8 pow printf radians rcp reflect "
    "refract reversebits round rsqrt saturate select sign sin sincos sinh smoothstep source_mark sqrt step tan tanh "
    "transpose trunc unpack_s8s16 unpack_s8s32 unpack_u8u16 unpack_u8u32 tex1D tex1Dbias tex1Dgrad tex1Dlod tex1Dproj "
    "tex2D tex2Dbias tex2Dgrad tex2Dlod tex2Dproj tex3D tex3Dbias tex3Dgrad tex3Dlod tex3Dproj texCUBE texCUBEbias "
    "texCUBEgrad texCUBElod texCUBEproj AcceptHitAndEndSearch AddUint64 AllMemoryBarrier "
    "AllMemoryBarrierWithGroupSync Barrier CallShader CheckAccessFullyMapped ClusterID D3DCOLORtoUBYTE4 DebugBreak "
    "DeviceMemoryBarrier DeviceMemoryBarrierWithGroupSync DispatchMesh DispatchRaysDimensions DispatchRaysIndex "
    "EvaluateAttributeAtSample EvaluateAttributeCentroid EvaluateAttributeSnapped GeometryIndex GetAttributeAtVertex "
    "GetGroupWaveCount GetGroupWaveIndex GetRemainingRecursionLevels GetRenderTargetSampleCount "
    "GetRenderTargetSamplePosition GroupMemoryBarrier GroupMemoryBarrierWithGroupSync HitKind IgnoreHit InstanceID "
    "InstanceIndex IsHelperLane NonUniformResourceIndex ObjectRayDirection ObjectRayOrigin ObjectToWorld "
    "ObjectToWorld3x4 ObjectToWorld4x3 PrimitiveIndex QuadAll QuadAny RayFlags RayTCurrent RayTMin ReportHit "
    "SetMeshOutputCounts TraceRay TriangleObjectPositions WaveGetLaneCount WaveGetLaneIndex WaveIsFirstLane WaveMatch "
    "WorldRayDirection WorldRayOrigin WorldToObject WorldToObject3x4 WorldToObject4x3 ";

constexpr auto kWords = text::word_set<512>({kKeywords, kTypes});
// A member may have one of these names.
constexpr auto kGlobals = text::word_set<512>({kValues, kFunctions});

// Each is also the stem of vectors and matrices.
constexpr auto kScalars = text::word_set<64>(
    {"bool double dword float float16_t float32_t float64_t half int int16_t int32_t int64_t min10float min12int "
     "min16float min16int min16uint uint uint16_t uint32_t uint64_t "});

// Families of functions, types and constants.
constexpr auto kPrefixes = std::to_array<std::string_view>(
    {"HIT_KIND_", "Interlocked", "Process2DQuadTess", "ProcessIsolineTess", "ProcessQuadTess", "ProcessTriTess",
     "QuadRead", "RAYQUERY_FLAG", "RAYTRACING_PIPELINE_FLAG", "RAY_FLAG", "RasterizerOrdered", "SAMPLER_FEEDBACK_",
     "STATE_OBJECT_FLAG", "WaveActive", "WaveMultiPrefix", "WavePrefix", "WaveReadLane"});

bool is_size(char letter) { return letter >= '1' && letter <= '4'; }

bool is_numeric_type(std::string_view name) {
  if (is_size(name.back())) {
    const size_t size = name.size();
    name.remove_suffix(size > 3 && name[size - 2] == 'x' && is_size(name[size - 3]) ? 3 : 1);
  }
  return !name.empty() && kScalars.find(name);
}

bool is_reserved_member(std::string_view name) { return kWords.find(name) || is_numeric_type(name); }
bool is_reserved(std::string_view name) { return is_reserved_member(name) || kGlobals.find(name); }

}  // namespace

text::Namer::Rules naming_rules() { return {is_reserved, kPrefixes, is_reserved_member}; }

}  // namespace woad::hlsl
