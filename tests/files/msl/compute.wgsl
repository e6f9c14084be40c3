// woad compile --format msl
requires chromium_print;

struct Particle { position: vec3f, mass: f32, velocity: vec3f }

@group(0) @binding(0) var<storage, read_write> particles: array<Particle>;
var<workgroup> count: atomic<u32>;
var<private> seed = 1;

fn random() -> f32 {
  seed = seed * 1103515245 + 12345;
  return f32(seed >> 16);
}

fn push(particle: ptr<function, Particle>) {
  for (var i = 0; i < 3; i++) { particle.velocity[i] += random() % particle.mass; }
}

@compute @workgroup_size(64) fn step(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&particles) { return; }
  var particle = particles[id.x];
  push(&particle);
  particles[id.x].velocity = particle.velocity;
  print(vec2(id.x, atomicAdd(&count, 1)));
}
//= #include <metal_stdlib>
//=
//= struct Particle {
//= float3 position;
//= float mass;
//= float3 velocity;
//= };
//=
//= struct Packed_Particle {
//= packed_float3 position;
//= float mass;
//= float3 velocity;
//= };
//=
//= struct step_workgroup {
//= metal::atomic_uint count;
//= };
//=
//= float random(thread int& seed) {
//= seed = int(uint(seed) * 1103515245u + 12345u);
//= return float(seed >> 16u);
//= }
//=
//= void push(thread Particle& particle, thread int& seed) {
//= for (int i = 0; i < 3; i++) {
//= particle.velocity[i] += metal::fmod(random(seed), particle.mass);
//= }
//= }
//=
//= [[max_total_threads_per_threadgroup(64)]]
//= kernel void step(
//= uint3 global_invocation_id [[thread_position_in_grid]],
//= uint local_invocation_index [[thread_index_in_threadgroup]],
//= device Packed_Particle* particles [[buffer(0)]],
//= threadgroup step_workgroup& workgroup [[threadgroup(0)]],
//= constant uint* buffer_sizes [[buffer(30)]]) {
//= threadgroup metal::atomic_uint& count = workgroup.count;
//= uint particles_length = buffer_sizes[0] / 32u;
//= int seed = 1;
//= uint3 id = global_invocation_id;
//= if (local_invocation_index < 1u) {
//= metal::atomic_store_explicit(&count, 0u, metal::memory_order_relaxed);
//= }
//= metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);
//= if (id.x >= particles_length) {
//= return;
//= }
//= Particle particle = Particle{float3(particles[id.x].position), particles[id.x].mass, particles[id.x].velocity};
//= push(particle, seed);
//= *(device packed_float3*)&particles[id.x].velocity = particle.velocity;
//= uint2 value = uint2(id.x, metal::atomic_fetch_add_explicit(&count, 1u, metal::memory_order_relaxed));
//= metal::os_log_default.log("step:24: (%u, %u)", value.x, value.y);
//= }
