// A Clifford attractor. `trace` counts where its orbits land, and `develop` turns the counts into light.

struct Scene {
  size: vec2u,    // In pixels.
  center: vec2f,  // The picture shows `center - reach` to `center + reach`.
  reach: vec2f,
  shape: vec4f,   // The attractor's four constants.
  slow: vec3f,    // The colors of short jumps and of long ones.
  fast: vec3f,
}

struct Pixel {
  hits: atomic<u32>,
  speed: atomic<u32>,  // The sum over the hits, in 256ths.
}

override jumps: u32;

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var<storage, read_write> pixels: array<Pixel>;
var<immediate> exposure: f32;

fn pixel_index(at: vec2f) -> u32 { return u32(at.y) * scene.size.x + u32(at.x); }

fn jump(p: vec2f) -> vec2f { return sin(scene.shape.xy * p.yx) + scene.shape.zw * cos(scene.shape.xy * p); }

@compute @workgroup_size(64)
fn trace(@builtin(global_invocation_id) id: vec3u) {
  var p = fract(f32(id.x) * vec2(0.7548777, 0.5698403));
  for (var i = 0; i < 32; i++) { p = jump(p); }  // Any start has reached the attractor by now.

  for (var i = 0u; i < jumps; i++) {
    let next = jump(p);
    let uv = 0.5 + 0.5 * (next - scene.center) / scene.reach;
    let pixel = &pixels[pixel_index(uv * vec2f(scene.size))];
    atomicAdd(&pixel.hits, 1);
    atomicAdd(&pixel.speed, u32(256 * distance(next, p)));
    p = next;
  }
}

// One triangle that covers the picture.
@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
  return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[corner], 0, 1);
}

@fragment
fn develop(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let pixel = &pixels[pixel_index(at.xy)];
  let hits = f32(atomicLoad(&pixel.hits));
  let speed = f32(atomicLoad(&pixel.speed)) / 256 / max(hits, 1);
  let light = exposure * hits * mix(scene.slow, scene.fast, smoothstep(0.55, 2.6, speed));
  let night = vec3(0.001, 0.002, 0.006);
  return vec4(night + 1 - exp(-light), 1);
}
