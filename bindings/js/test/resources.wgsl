// Every kind of resource, and of thing that reflection lists.
requires readonly_and_readwrite_storage_textures;
alias Pair = array<vec2f, 2>;
const corners = Pair(vec2(0, 1), vec2(2, 3));
struct Camera { matrix: mat4x4f, zoom: f32 }

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<storage> points: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> count: atomic<u32>;
@group(0) @binding(3) var<uniform> unused: f32;
@group(1) @binding(0) var colors: texture_2d_array<f32>;
@group(1) @binding(1) var depths: texture_depth_2d;
@group(1) @binding(2) var samples: texture_multisampled_2d<f32>;
@group(1) @binding(3) var written: texture_storage_2d<rgba8unorm, write>;
@group(1) @binding(4) var video: texture_external;
@group(1) @binding(5) var blend: sampler;
@group(1) @binding(6) var nearest: sampler;
@group(1) @binding(7) var shadow: sampler_comparison;

fn halve(value: ptr<function, vec4f>) { *value /= 2; }

@vertex fn place(@builtin(vertex_index) i: u32) -> @builtin(position) @invariant vec4f {
  return camera.matrix * points[i];
}

@fragment fn shade() -> @location(0) vec4f {
  atomicAdd(&count, 1);
  var color = textureSample(colors, blend, corners[0], 0) + textureLoad(samples, vec2(0), 0);
  color += textureSample(depths, nearest, corners[1]) + textureSampleCompare(depths, shadow, corners[1], camera.zoom);
  halve(&color);
  textureStore(written, vec2(0), textureLoad(video, vec2(0)));
  return color;
}
