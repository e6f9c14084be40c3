// woad compile --vulkan-memory-model --disable-robustness --disable-workgroup-init
@group(0) @binding(0) var<storage> input: u32;
@group(0) @binding(1) var<storage, read_write> output: u32;
@group(0) @binding(2) var image: texture_storage_1d<r32uint, read_write>;
var<workgroup> tile: u32;
@compute @workgroup_size(2) fn main() {
  tile = input;
  workgroupBarrier();
  output = tile;
  storageBarrier();
  textureStore(image, 0, textureLoad(image, 1));
  textureBarrier();
}
//= OpCapability Shader
//= OpCapability VulkanMemoryModel
//= OpCapability VulkanMemoryModelDeviceScope
//= OpCapability Image1D
//= OpExtension "SPV_KHR_vulkan_memory_model"
//= OpMemoryModel Logical Vulkan
//= OpEntryPoint GLCompute %main "main"
//= OpExecutionMode %main LocalSize 2 1 1
//= OpName %main "main"
//= OpName %input "input"
//= OpName %tile "tile"
//= OpName %output "output"
//= OpName %image "image"
//= OpMemberDecorate %_struct_7 0 Offset 0
//= OpDecorate %_struct_7 Block
//= OpDecorate %input DescriptorSet 0
//= OpDecorate %input Binding 0
//= OpDecorate %input NonWritable
//= OpDecorate %output DescriptorSet 0
//= OpDecorate %output Binding 1
//= OpDecorate %image DescriptorSet 0
//= OpDecorate %image Binding 2
//= %void = OpTypeVoid
//= %3 = OpTypeFunction %void
//= %uint = OpTypeInt 32 0
//= %_struct_7 = OpTypeStruct %uint
//= %_ptr_StorageBuffer__struct_7 = OpTypePointer StorageBuffer %_struct_7
//= %input = OpVariable %_ptr_StorageBuffer__struct_7 StorageBuffer
//= %_ptr_StorageBuffer_uint = OpTypePointer StorageBuffer %uint
//= %uint_0 = OpConstant %uint 0
//= %_ptr_Workgroup_uint = OpTypePointer Workgroup %uint
//= %tile = OpVariable %_ptr_Workgroup_uint Workgroup
//= %uint_2 = OpConstant %uint 2
//= %uint_24840 = OpConstant %uint 24840
//= %output = OpVariable %_ptr_StorageBuffer__struct_7 StorageBuffer
//= %uint_24648 = OpConstant %uint 24648
//= %22 = OpTypeImage %uint 1D 0 0 0 2 R32ui
//= %_ptr_UniformConstant_22 = OpTypePointer UniformConstant %22
//= %image = OpVariable %_ptr_UniformConstant_22 UniformConstant
//= %int = OpTypeInt 32 1
//= %int_1 = OpConstant %int 1
//= %v4uint = OpTypeVector %uint 4
//= %int_0 = OpConstant %int 0
//= %uint_26632 = OpConstant %uint 26632
//= %main = OpFunction %void None %3
//= %4 = OpLabel
//= %10 = OpAccessChain %_ptr_StorageBuffer_uint %input %uint_0
//= %12 = OpLoad %uint %10
//= OpStore %tile %12 NonPrivatePointer
//= OpControlBarrier %uint_2 %uint_2 %uint_24840
//= %17 = OpLoad %uint %tile NonPrivatePointer
//= %19 = OpAccessChain %_ptr_StorageBuffer_uint %output %uint_0
//= OpStore %19 %17 NonPrivatePointer
//= OpControlBarrier %uint_2 %uint_2 %uint_24648
//= %24 = OpLoad %22 %image
//= %28 = OpImageRead %v4uint %24 %int_1 NonPrivateTexel
//= OpImageWrite %24 %int_0 %28 NonPrivateTexel
//= OpControlBarrier %uint_2 %uint_2 %uint_26632
//= OpReturn
//= OpFunctionEnd
