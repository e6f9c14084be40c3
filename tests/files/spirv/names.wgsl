// woad compile
struct Größe { 幅: f32 }
@group(0) @binding(0) var<storage, read_write> out: Größe;
fn doubled(amount: f32) -> f32 {
  let twice = amount * 2;
  return twice;
}
@compute @workgroup_size(1) fn main() {
  var local = out;
  out.幅 = doubled(local.幅);
}
//= OpCapability Shader
//= OpMemoryModel Logical GLSL450
//= OpEntryPoint GLCompute %main "main"
//= OpExecutionMode %main LocalSize 1 1 1
//= OpName %Gr____e "Größe"
//= OpMemberName %Gr____e 0 "幅"
//= OpName %out "out"
//= OpName %main "main"
//= OpName %Gr____e_0 "Größe"
//= OpMemberName %Gr____e_0 0 "幅"
//= OpName %local "local"
//= OpName %doubled "doubled"
//= OpName %amount "amount"
//= OpName %twice "twice"
//= OpMemberDecorate %Gr____e 0 Offset 0
//= OpMemberDecorate %_struct_6 0 Offset 0
//= OpDecorate %_struct_6 Block
//= OpDecorate %out DescriptorSet 0
//= OpDecorate %out Binding 0
//= OpDecorate %out Coherent
//= %float = OpTypeFloat 32
//= %Gr____e = OpTypeStruct %float
//= %_struct_6 = OpTypeStruct %Gr____e
//= %_ptr_StorageBuffer__struct_6 = OpTypePointer StorageBuffer %_struct_6
//= %out = OpVariable %_ptr_StorageBuffer__struct_6 StorageBuffer
//= %void = OpTypeVoid
//= %9 = OpTypeFunction %void
//= %_ptr_StorageBuffer_float = OpTypePointer StorageBuffer %float
//= %uint = OpTypeInt 32 0
//= %uint_0 = OpConstant %uint 0
//= %Gr____e_0 = OpTypeStruct %float
//= %_ptr_Function_Gr____e_0 = OpTypePointer Function %Gr____e_0
//= %_ptr_Function_float = OpTypePointer Function %float
//= %25 = OpTypeFunction %float %float
//= %float_2 = OpConstant %float 2
//= %main = OpFunction %void None %9
//= %10 = OpLabel
//= %local = OpVariable %_ptr_Function_Gr____e_0 Function
//= %12 = OpAccessChain %_ptr_StorageBuffer_float %out %uint_0 %uint_0
//= %15 = OpLoad %float %12
//= %17 = OpCompositeConstruct %Gr____e_0 %15
//= OpStore %local %17
//= %21 = OpAccessChain %_ptr_Function_float %local %uint_0
//= %22 = OpLoad %float %21
//= %23 = OpFunctionCall %float %doubled %22
//= %24 = OpAccessChain %_ptr_StorageBuffer_float %out %uint_0 %uint_0
//= OpStore %24 %23
//= OpReturn
//= OpFunctionEnd
//= %doubled = OpFunction %float None %25
//= %amount = OpFunctionParameter %float
//= %27 = OpLabel
//= %twice = OpFMul %float %amount %float_2
//= OpReturnValue %twice
//= OpFunctionEnd
