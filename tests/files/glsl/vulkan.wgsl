// woad compile --format glsl --glsl-version vulkan
enable f16, atomic_vec2u_min_max;
requires sized_binding_array, chromium_print;

@group(0) @binding(3) var materials: binding_array<texture_2d<f32>, 16>;
@group(1) @binding(0) var linear: sampler;
@group(2) @binding(0) var<storage, read_write> nearest: atomic<vec2u>;
var<immediate> tint: f32;

@fragment fn main(@location(0) uv: vec2f, @location(1) @interpolate(flat) material: u32) -> @location(0) vec4h {
  print(uv);
  atomicStoreMin(&nearest, vec2(material, bitcast<u32>(uv.x)));
  return vec4h(textureSample(materials[material], linear, uv)) * f16(tint);
}
//= #version 460
//= #extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
//= #extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
//= #extension GL_EXT_shader_atomic_int64 : require
//= #extension GL_EXT_nonuniform_qualifier : require
//= #extension GL_EXT_debug_printf : require
//=
//= layout(location = 0) in vec2 in_uv;
//= layout(location = 1) flat in uint in_material;
//= layout(location = 0) out vec4 out_result;
//=
//= layout(std430, set = 2, binding = 0) buffer nearest_block {
//= uint64_t nearest;
//= };
//=
//= layout(set = 0, binding = 3) uniform texture2D materials[16];
//= layout(set = 1, binding = 0) uniform sampler linear;
//=
//= layout(std430, push_constant) uniform tint_block {
//= float tint;
//= };
//=
//= void main() {
//= debugPrintfEXT("main:11: (%.9g, %.9g)\n", in_uv.x, in_uv.y);
//= atomicMin(nearest, packUint2x32(uvec2(in_material, floatBitsToUint(in_uv.x))));
//= out_result = vec4(f16vec4(texture(nonuniformEXT(sampler2D(materials[nonuniformEXT(min(in_material, 15u))], linear)), in_uv)) * float16_t(tint));
//= }
