// woad compile --format glsl --entry shade
struct Light { position: vec3f, @size(20) distance: f32, color: vec3f }
struct Varyings { @builtin(position) position: vec4f, @location(0) world: vec3f, @location(2) uv: vec2f }

@group(0) @binding(0) var<uniform> transform: mat4x4f;
@group(0) @binding(1) var<uniform> lights: array<Light, 4>;
@group(1) @binding(0) var albedo: texture_2d<f32>;
@group(1) @binding(1) var linear: sampler;

@vertex fn place(@location(0) world: vec3f) -> Varyings { return Varyings(transform * vec4(world, 1), world, world.xy); }

@fragment fn shade(in: Varyings) -> @location(0) vec4f {
  let base = textureSample(albedo, linear, in.uv);
  if base.a < 0.5 { discard; }
  var sum = vec3f();
  for (var i = 0; i < 4; i++) {
    sum += lights[i].color * saturate(1 - distance(in.world, lights[i].position) / lights[i].distance);
  }
  return vec4(base.rgb * sum, 1);
}
//= #version 310 es
//=
//= precision highp float;
//= precision highp int;
//=
//= layout(location = 0) in vec3 woad_varying0;
//= layout(location = 2) in vec2 woad_varying2;
//= layout(location = 0) out vec4 out_result;
//= layout(binding = 0) uniform highp sampler2D albedo_linear;
//= bool is_discarded = false;
//=
//= struct Light_std140 {
//= vec3 position;
//= float distance;
//= uvec4 woad_padding0;
//= vec3 color;
//= uint woad_padding1;
//= };
//=
//= layout(std140, binding = 1) uniform lights_block {
//= Light_std140 lights[4];
//= };
//=
//= void main() {
//= vec3 in_world = woad_varying0;
//= vec2 in_uv = woad_varying2;
//= vec4 base = texture(albedo_linear, in_uv);
//= if (base.w < 0.5) {
//= is_discarded = true;
//= }
//= vec3 sum = vec3(0.0);
//= for (int i = 0; i < 4; i++) {
//= sum += lights[i].color * clamp(1.0 - distance(in_world, lights[i].position) / lights[i].distance, 0.0, 1.0);
//= }
//= vec4 value = vec4(base.xyz * sum, 1.0);
//= if (is_discarded) {
//= discard;
//= }
//= out_result = value;
//= }
