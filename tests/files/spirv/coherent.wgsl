// woad compile --strip
// Only the kind of memory that a barrier orders is `Coherent`.
@group(0) @binding(0) var<storage, read_write> buffer: u32;
@group(0) @binding(1) var image: texture_storage_1d<r32uint, read_write>;
@compute @workgroup_size(2) fn main() {
  buffer = textureLoad(image, 0).x;
  storageBarrier();
}
//= OpCapability Shader
//= OpCapability Image1D
//= OpMemoryModel Logical GLSL450
//= OpEntryPoint GLCompute %1 "main"
//= OpExecutionMode %1 LocalSize 2 1 1
//= OpDecorate %5 DescriptorSet 0
//= OpDecorate %5 Binding 1
//= OpMemberDecorate %_struct_15 0 Offset 0
//= OpDecorate %_struct_15 Block
//= OpDecorate %14 DescriptorSet 0
//= OpDecorate %14 Binding 0
//= OpDecorate %14 Coherent
//= %void = OpTypeVoid
//= %3 = OpTypeFunction %void
//= %uint = OpTypeInt 32 0
//= %7 = OpTypeImage %uint 1D 0 0 0 2 R32ui
//= %_ptr_UniformConstant_7 = OpTypePointer UniformConstant %7
//= %5 = OpVariable %_ptr_UniformConstant_7 UniformConstant
//= %uint_0 = OpConstant %uint 0
//= %v4uint = OpTypeVector %uint 4
//= %_struct_15 = OpTypeStruct %uint
//= %_ptr_StorageBuffer__struct_15 = OpTypePointer StorageBuffer %_struct_15
//= %14 = OpVariable %_ptr_StorageBuffer__struct_15 StorageBuffer
//= %_ptr_StorageBuffer_uint = OpTypePointer StorageBuffer %uint
//= %uint_2 = OpConstant %uint 2
//= %uint_72 = OpConstant %uint 72
//= %1 = OpFunction %void None %3
//= %4 = OpLabel
//= %9 = OpLoad %7 %5
//= %12 = OpImageRead %v4uint %9 %uint_0
//= %13 = OpCompositeExtract %uint %12 0
//= %18 = OpAccessChain %_ptr_StorageBuffer_uint %14 %uint_0
//= OpStore %18 %13
//= OpControlBarrier %uint_2 %uint_2 %uint_72
//= OpReturn
//= OpFunctionEnd
