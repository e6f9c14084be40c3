// woad compile --format hlsl --fragment-inputs 0,3 --remap 0:2=4:5
// Locations come first and in order, the output at location 1 is dropped, and the indices get the draw's first.
enable clip_distances;
@group(0) @binding(0) var<uniform> view: mat4x4f;
@group(0) @binding(1) var albedo: texture_2d_array<f32>;
@group(0) @binding(2) var linear: sampler;
var<immediate> tint: vec4f;

struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @builtin(clip_distances) clip: array<f32, 2>,
  @location(3) @interpolate(flat) layer: u32,
  @location(1) normal: vec3f,
  @location(0) @interpolate(linear, centroid) uv: vec2f,
}
@vertex fn place(@builtin(instance_index) instance: u32, @location(0) point: vec3f) -> Varyings {
  return Varyings(view * vec4(point, 1), array(point.x, 1), instance, point, point.xy);
}

@fragment fn shade(
  @builtin(position) position: vec4f,
  @location(3) @interpolate(flat) layer: u32,
  @location(0) @interpolate(linear, centroid) uv: vec2f,
) -> @location(0) vec4f {
  if position.w < 0.5 { discard; }
  return tint * textureSample(albedo, linear, uv, layer, vec2(1, -1));
}
//= // dxc -E place -T vs_6_0 -HV 2021
//= // dxc -E shade -T ps_6_0 -HV 2021
//=
//= #pragma pack_matrix(row_major)
//=
//= struct place_output {
//= noperspective centroid float2 uv : TEXCOORD0;
//= nointerpolation uint layer : TEXCOORD3;
//= precise float4 position : SV_Position;
//= float woad_clip_distance0 : SV_ClipDistance0;
//= float woad_clip_distance1 : SV_ClipDistance1;
//= };
//=
//= cbuffer woad_draw : register(b1, space100) {
//= uint woad_first_vertex;
//= uint woad_first_instance;
//= };
//=
//= typedef float float_array2[2];
//=
//= cbuffer view_buffer : register(b0, space0) {
//= float4x4 view;
//= };
//=
//= struct shade_output {
//= float4 result : SV_Target0;
//= };
//=
//= cbuffer tint_buffer : register(b0, space100) {
//= float4 tint;
//= };
//=
//= Texture2DArray<float4> albedo : register(t1, space0);
//= SamplerState linear_1 : register(s5, space4);
//=
//= place_output place(
//= float3 point_1 : TEXCOORD0,
//= uint instance_index : SV_InstanceID) {
//= instance_index += woad_first_instance;
//= place_output output;
//= float3 normal;  // The fragment shader lacks it.
//= uint instance = instance_index;
//= float_array2 value = {point_1.x, 1.0f};
//= output.position = mul(float4(point_1, 1.0f), view);
//= output.woad_clip_distance0 = value[0];
//= output.woad_clip_distance1 = value[1];
//= output.layer = instance;
//= normal = point_1;
//= output.uv = point_1.xy;
//= return output;
//= }
//=
//= shade_output shade(
//= noperspective centroid float2 uv : TEXCOORD0,
//= nointerpolation uint layer : TEXCOORD3,
//= float4 position : SV_Position) {
//= position.w = 1.0f / position.w;
//= shade_output output;
//= if (position.w < 0.5f) {
//= discard;
//= }
//= output.result = tint * albedo.Sample(linear_1, float3(uv, float(layer)), int2(1, -1));
//= return output;
//= }
