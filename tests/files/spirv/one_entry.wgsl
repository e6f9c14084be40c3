// woad compile --entry wanted --strip --spirv-version 1.6
// From 1.4 the interface lists resources too, and from 1.6 `discard` is an instruction.
@group(1) @binding(2) var<storage, read_write> used: f32;
@group(0) @binding(0) var unused: texture_cube_array<f32>;
@fragment fn other() { _ = textureNumLayers(unused); }
@fragment fn wanted() {
  discard;
  used = 1;
}
//= OpCapability Shader
//= OpCapability DemoteToHelperInvocation
//= OpMemoryModel Logical GLSL450
//= OpEntryPoint Fragment %1 "wanted" %2
//= OpExecutionMode %1 OriginUpperLeft
//= OpMemberDecorate %_struct_4 0 Offset 0
//= OpDecorate %_struct_4 Block
//= OpDecorate %2 DescriptorSet 1
//= OpDecorate %2 Binding 2
//= %float = OpTypeFloat 32
//= %_struct_4 = OpTypeStruct %float
//= %_ptr_StorageBuffer__struct_4 = OpTypePointer StorageBuffer %_struct_4
//= %2 = OpVariable %_ptr_StorageBuffer__struct_4 StorageBuffer
//= %void = OpTypeVoid
//= %7 = OpTypeFunction %void
//= %_ptr_StorageBuffer_float = OpTypePointer StorageBuffer %float
//= %uint = OpTypeInt 32 0
//= %uint_0 = OpConstant %uint 0
//= %float_1 = OpConstant %float 1
//= %1 = OpFunction %void None %7
//= %8 = OpLabel
//= OpDemoteToHelperInvocation
//= %10 = OpAccessChain %_ptr_StorageBuffer_float %2 %uint_0
//= OpStore %10 %float_1
//= OpReturn
//= OpFunctionEnd
