// woad compile --format glsl --glsl-version 460
struct Varyings { @builtin(position) position: vec4f, @location(1) @interpolate(linear, centroid) height: f32 }
struct Instances { scale: f32, offsets: array<vec4f> }

@group(0) @binding(0) var<storage> instances: Instances;
var<immediate> transform: mat4x4f;

@vertex fn main(@location(0) corner: vec4f, @builtin(instance_index) instance: u32) -> Varyings {
  let world = corner * instances.scale + instances.offsets[instance];
  return Varyings(transform * world, world.y);
}
//= #version 460
//=
//= layout(location = 0) in vec4 in_corner;
//= layout(location = 1) noperspective centroid out float woad_varying1;
//=
//= layout(std430, binding = 0) readonly buffer instances_block_vs {
//= float scale;
//= vec4 offsets[];
//= } instances_vs;
//=
//= vec4 woad_to_clip_space(vec4 position) {
//= return vec4(position.x, -position.y, 2.0 * position.z - position.w, position.w);
//= }
//=
//= layout(std140, binding = 0) uniform transform_block_vs {
//= mat4 transform_vs;
//= };
//=
//= void main() {
//= uint instance = uint(gl_InstanceID + gl_BaseInstance);
//= gl_PointSize = 1.0;
//= vec4 world = in_corner * instances_vs.scale + instances_vs.offsets[min(instance, uint(instances_vs.offsets.length()) - 1u)];
//= gl_Position = woad_to_clip_space(transform_vs * world);
//= woad_varying1 = world.y;
//= }
