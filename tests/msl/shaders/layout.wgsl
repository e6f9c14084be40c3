// Metal's vectors of three have the size of four, and it has no `@size` or `@align`.
enable f16;

struct Particle { position: vec3f, mass: f32, velocity: vec3f }
struct Halves { a: vec3h, b: f16, c: f16 }
struct Spaced { @size(12) a: u32, @align(32) inner: Halves, b: u32 }
struct Out { spaced: array<Spaced, 2>, flags: vec3i, tail: array<i32> }

// storage 0: 1f 2f 3f 4f 5f 6f 7f _  _*8
@group(0) @binding(0) var<storage, read_write> particles: array<Particle>;
// -> 1f 2f 3f 4f 5f 6f 7f _  2f 14f 6f 4f 6f 8f 10f _

// uniform 1: 9 _*7 1h 2h 3h 4h 5h _h _ 6 _*3
@group(0) @binding(1) var<uniform> spaced: Spaced;
// storage 2: 100 1 2
@group(0) @binding(2) var<storage> lone: vec3u;
// storage 5:
@group(0) @binding(5) var<storage, read_write> out: Out;

@compute @workgroup_size(1)
fn main() {
  var particle = particles[0];
  particle.velocity += particle.position;
  particles[lone.x] = particle;
  particles[1].position = mat3x3f(2, 0, 0, 0, 2, 0, 0, 0, 2) * particles[0].position;
  particles[1].position[lone.y] += 10;

  out.spaced = array(spaced, Spaced(8, Halves(spaced.inner.a.zyx, 7, 8), 3));
  // -> 9 _*7 1h 2h 3h 4h 5h _h _ 6 _*3  8 _*7 3h 2h 1h 7h 8h _h _ 3 _*3
  out.flags = bitcast<vec3i>(lone);            // -> 100 1 2
  out.tail[0] = i32(arrayLength(&particles));  // -> 2
  out.tail[9] = i32(arrayLength(&out.tail));   // -> _ 3
}
