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
//= OpName %main "main"
//= OpName %Gr____e "Größe"
//= OpMemberName %Gr____e 0 "幅"
//= OpName %out "out"
//= OpName %doubled "doubled"
//= OpName %amount "amount"
//= OpName %twice "twice"
//= OpMemberDecorate %Gr____e 0 Offset 0
//= OpDecorate %Gr____e Block
//= OpDecorate %out DescriptorSet 0
//= OpDecorate %out Binding 0
//= %void = OpTypeVoid
//= %4 = OpTypeFunction %void
//= %float = OpTypeFloat 32
//= %Gr____e = OpTypeStruct %float
//= %_ptr_StorageBuffer_Gr____e = OpTypePointer StorageBuffer %Gr____e
//= %out = OpVariable %_ptr_StorageBuffer_Gr____e StorageBuffer
//= %_ptr_StorageBuffer_float = OpTypePointer StorageBuffer %float
//= %uint = OpTypeInt 32 0
//= %uint_0 = OpConstant %uint 0
//= %16 = OpTypeFunction %float %float
//= %float_2 = OpConstant %float 2
//= %main = OpFunction %void None %4
//= %5 = OpLabel
//= %11 = OpAccessChain %_ptr_StorageBuffer_float %out %uint_0
//= %14 = OpLoad %float %11
//= %15 = OpFunctionCall %float %doubled %14
//= OpStore %11 %15
//= OpReturn
//= OpFunctionEnd
//= %doubled = OpFunction %float None %16
//= %amount = OpFunctionParameter %float
//= %18 = OpLabel
//= %twice = OpFMul %float %amount %float_2
//= OpReturnValue %twice
//= OpFunctionEnd
