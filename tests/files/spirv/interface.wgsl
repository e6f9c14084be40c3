// woad compile
// Unused inputs stay, f16 is widened, and only what is between the stages is interpolated.
enable f16;
struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @location(0) @interpolate(linear, centroid) tint: f16,
}
@vertex fn vertex(@location(3) @interpolate(flat) unused: u32) -> Varyings { return Varyings(); }
@fragment fn fragment(in: Varyings, @builtin(sample_mask) mask: u32) -> @builtin(frag_depth, less) f32 { return 0; }
//= OpCapability Shader
//= OpMemoryModel Logical GLSL450
//= OpEntryPoint Vertex %vertex "vertex" %unused %position %tint %point_size
//= OpEntryPoint Fragment %fragment "fragment" %position_0 %tint_0 %sample_mask %frag_depth
//= OpExecutionMode %fragment OriginUpperLeft
//= OpExecutionMode %fragment DepthReplacing
//= OpExecutionMode %fragment DepthLess
//= OpName %unused "unused"
//= OpName %position "position"
//= OpName %tint "tint"
//= OpName %point_size "point_size"
//= OpName %position_0 "position"
//= OpName %tint_0 "tint"
//= OpName %sample_mask "sample_mask"
//= OpName %frag_depth "frag_depth"
//= OpName %vertex "vertex"
//= OpName %fragment "fragment"
//= OpDecorate %unused Location 3
//= OpDecorate %position BuiltIn Position
//= OpDecorate %position Invariant
//= OpDecorate %tint Location 0
//= OpDecorate %tint NoPerspective
//= OpDecorate %tint Centroid
//= OpDecorate %point_size BuiltIn PointSize
//= OpDecorate %position_0 BuiltIn FragCoord
//= OpDecorate %tint_0 Location 0
//= OpDecorate %tint_0 NoPerspective
//= OpDecorate %tint_0 Centroid
//= OpDecorate %sample_mask BuiltIn SampleMask
//= OpDecorate %sample_mask Flat
//= OpDecorate %frag_depth BuiltIn FragDepth
//= %uint = OpTypeInt 32 0
//= %_ptr_Input_uint = OpTypePointer Input %uint
//= %unused = OpVariable %_ptr_Input_uint Input
//= %float = OpTypeFloat 32
//= %v4float = OpTypeVector %float 4
//= %_ptr_Output_v4float = OpTypePointer Output %v4float
//= %position = OpVariable %_ptr_Output_v4float Output
//= %_ptr_Output_float = OpTypePointer Output %float
//= %tint = OpVariable %_ptr_Output_float Output
//= %point_size = OpVariable %_ptr_Output_float Output
//= %_ptr_Input_v4float = OpTypePointer Input %v4float
//= %position_0 = OpVariable %_ptr_Input_v4float Input
//= %_ptr_Input_float = OpTypePointer Input %float
//= %tint_0 = OpVariable %_ptr_Input_float Input
//= %uint_1 = OpConstant %uint 1
//= %_arr_uint_uint_1 = OpTypeArray %uint %uint_1
//= %_ptr_Input__arr_uint_uint_1 = OpTypePointer Input %_arr_uint_uint_1
//= %sample_mask = OpVariable %_ptr_Input__arr_uint_uint_1 Input
//= %frag_depth = OpVariable %_ptr_Output_float Output
//= %void = OpTypeVoid
//= %23 = OpTypeFunction %void
//= %float_1 = OpConstant %float 1
//= %26 = OpConstantNull %v4float
//= %float_0 = OpConstant %float 0
//= %vertex = OpFunction %void None %23
//= %24 = OpLabel
//= OpStore %point_size %float_1
//= OpStore %position %26
//= OpStore %tint %float_0
//= OpReturn
//= OpFunctionEnd
//= %fragment = OpFunction %void None %23
//= %28 = OpLabel
//= OpStore %frag_depth %float_0
//= OpReturn
//= OpFunctionEnd
