// Something for each field of the reflection, and for each option to change.
enable f16, dual_source_blending, subgroups, subgroup_size_control;
requires pointer_composite_access;

alias Color = vec4f;
const weights = vec3(0.25, 0.5, -1);
const steps = array(1i, -2);
const is_bright = true;
@id(7) override width: u32 = 64;
override gain = 1.5;
override is_lit = true;

struct Light { @align(16) position: vec3f, @size(32) tint: vec2h, turn: mat3x2f }
struct Lights { count: atomic<u32>, all: array<Light> }

@group(0) @binding(0) var<uniform> sun: Light;
@group(0) @binding(1) var<storage, read_write> lights: Lights;
@group(0) @binding(2) var<storage> levels: array<f32>;
@group(1) @binding(0) var linear: sampler;
@group(1) @binding(1) var nearer: sampler_comparison;
@group(1) @binding(2) var shadows: texture_depth_2d_array;
@group(1) @binding(3) var samples: texture_multisampled_2d<u32>;
@group(1) @binding(4) var image: texture_storage_2d<rgba8unorm, write>;
@group(1) @binding(5) var video: texture_external;
var<immediate> shift: vec2f;
var<workgroup> tile: array<f32, width>;

struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @location(3) @interpolate(linear, centroid) uv: vec2f,
}
struct Blend { @location(0) @blend_src(0) color: Color, @location(0) @blend_src(1) weight: Color }

fn brighten(value: ptr<function, f32>, by: f32) { *value *= by; }
fn level(i: u32) -> f32 {
  var value = levels[i];
  brighten(&value, gain);
  return value;
}
fn unused() {}

@vertex fn place(@location(1) corner: vec2f) -> Varyings { return Varyings(vec4(sun.position, 1), corner + shift); }

@fragment fn shade(in: Varyings) -> Blend {
  let light = textureSampleCompare(shadows, nearer, in.uv, 0, sun.turn[1].x);
  if is_lit && light == 0 { discard; }
  return Blend(textureSampleBaseClampToEdge(video, linear, in.uv), Color(weights, light));
}

@fragment fn deepen(in: Varyings) -> @builtin(frag_depth) f32 { return level(u32(in.uv.x)) + shift.y; }

@compute @workgroup_size(width, 2, 3) @subgroup_size(4) fn gather(@builtin(global_invocation_id) id: vec3u) {
  tile[id.x] = level(textureLoad(samples, id.xy, 1).r);
  workgroupBarrier();
  lights.all[atomicAdd(&lights.count, 1)] = sun;
  textureStore(image, id.xy, vec4(subgroupAdd(tile[id.y])));
}
