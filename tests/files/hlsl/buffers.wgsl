// woad compile --format hlsl
// A uniform is a padded struct, or words if it is too tight. A storage buffer is bytes.
enable f16;
struct Light { direction: vec3f, @align(16) power: f16 }
struct Scene { basis: mat3x3f, count: i32, lights: array<Light, 2> }
struct Particle { velocity: vec3f, hits: atomic<i32> }
struct Particles { time: f32, items: array<Particle> }
@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var<uniform> tight: mat2x2f;
@group(1) @binding(0) var<storage, read_write> particles: Particles;

@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  if id.x >= arrayLength(&particles.items) { return; }
  let particle = &particles.items[id.x];
  for (var i = 0; i < 2; i++) {
    particle.velocity += scene.basis * scene.lights[i].direction * f32(scene.lights[i].power);
  }
  particles.time = tight[1].y;
  atomicSub(&particle.hits, scene.count * 3 + i32(groups.x));
}
//= // dxc -E main -T cs_6_2 -HV 2021 -enable-16bit-types
//=
//= #pragma pack_matrix(row_major)
//=
//= cbuffer woad_dispatch : register(b1, space100) {
//= uint3 woad_num_workgroups;
//= };
//=
//= uint woad_byte_count(RWByteAddressBuffer buffer) {
//= uint count;
//= buffer.GetDimensions(count);
//= return count;
//= }
//=
//= RWByteAddressBuffer particles : register(u0, space1);
//=
//= struct Light {
//= float3 direction;
//= uint _pad0;
//= float16_t power;
//= float16_t _pad1;
//= uint3 _pad2;
//= };
//=
//= struct Scene {
//= float3x3 basis;
//= uint _pad0;
//= int count;
//= Light lights[2];
//= };
//=
//= cbuffer scene_buffer : register(b0, space0) {
//= Scene scene;
//= };
//=
//= cbuffer tight_buffer : register(b1, space0) {
//= uint4 tight[1];
//= };
//=
//= [numthreads(64, 1, 1)]
//= void main(uint3 global_invocation_id : SV_DispatchThreadID) {
//= uint3 id = global_invocation_id;
//= uint3 groups = woad_num_workgroups;
//= if (id.x >= (woad_byte_count(particles) - 16u) / 16u) {
//= return;
//= }
//= for (int i = 0; i < 2; i++) {
//= particles.Store<float3>(id.x * 16u + 16u, particles.Load<float3>(id.x * 16u + 16u) + mul(scene.lights[i].direction, scene.basis) * float(scene.lights[i].power));
//= }
//= particles.Store<float>(0u, asfloat(tight[0].w));
//= particles.InterlockedAdd(id.x * 16u + 28u, 0u - (uint(scene.count) * 3u + groups.x));
//= }
