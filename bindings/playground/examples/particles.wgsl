// Moves particles, and counts those that hit the floor.
// The C, Rust and TypeScript outputs declare these structs.

struct Particle {
  position: vec3f,
  age: f32,
  velocity: vec3f,
}

struct Step {
  gravity: vec3f,
  seconds: f32,
}

@group(0) @binding(0) var<uniform> now: Step;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(2) var<storage, read_write> bounces: atomic<u32>;

override group_size = 64u;
override springiness = 0.75;

@compute @workgroup_size(group_size)
fn advance(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&particles) {
    return;
  }
  var particle = particles[id.x];
  particle.age += now.seconds;
  particle.velocity += now.gravity * now.seconds;
  particle.position += particle.velocity * now.seconds;
  if particle.position.y < 0 {
    particle.position.y = 0;
    particle.velocity.y *= -springiness;
    atomicAdd(&bounces, 1);
  }
  particles[id.x] = particle;
}
