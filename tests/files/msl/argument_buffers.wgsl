// woad compile --format msl --argument-buffers
requires sized_binding_array;

@group(0) @binding(0) var<uniform> tint: vec4f;
@group(0) @binding(3) var<storage> choices: array<u32>;
@group(2) @binding(0) var materials: binding_array<texture_2d<f32>, 4>;
@group(2) @binding(4) var linear: sampler;
var<immediate> first: u32;

fn material(uv: vec2f) -> vec4f { return textureSample(materials[choices[first]], linear, uv); }

@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { return material(uv) * tint; }
//= #include <metal_stdlib>
//=
//= struct main_in {
//= float2 uv [[user(locn0)]];
//= };
//=
//= struct main_group0 {
//= constant float4* tint [[id(0)]];
//= metal::array<uint2, 2> woad_unused_1 [[id(1)]];
//= const device uint* choices [[id(3)]];
//= };
//=
//= struct main_group2 {
//= metal::array<metal::texture2d<float>, 4> materials [[id(0)]];
//= metal::sampler linear [[id(4)]];
//= };
//=
//= struct main_out {
//= float4 result [[color(0)]];
//= };
//=
//= float4 material(float2 uv, constant uint& first, const device uint* choices, constant metal::array<metal::texture2d<float>, 4>& materials, metal::sampler linear, uint choices_length) {
//= return materials[metal::min(choices[metal::min(first, choices_length - 1u)], 3u)].sample(linear, uv);
//= }
//=
//= fragment main_out main_1(
//= main_in in [[stage_in]],
//= constant main_group0& group0 [[buffer(0)]],
//= constant main_group2& group2 [[buffer(2)]],
//= constant uint& first [[buffer(29)]],
//= constant uint* buffer_sizes [[buffer(30)]]) {
//= constant float4& tint = *group0.tint;
//= const device uint* choices = group0.choices;
//= constant metal::array<metal::texture2d<float>, 4>& materials = group2.materials;
//= metal::sampler linear = group2.linear;
//= uint choices_length = buffer_sizes[0] / 4u;
//= main_out out = {};
//= out.result = material(in.uv, first, choices, materials, linear, choices_length) * tint;
//= return out;
//= }
