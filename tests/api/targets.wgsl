// What every target can express, with something for each of their options to change.
override gain = 1.5;

@group(0) @binding(0) var<storage, read_write> levels: array<f32>;
@group(1) @binding(2) var image: texture_2d<f32>;
@group(1) @binding(3) var smoothly: sampler;
var<workgroup> tile: array<f32, 4>;

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(2) shade: f32,
}

@vertex fn place(@builtin(instance_index) instance: u32, @location(0) corner: vec2f) -> Varyings {
  return Varyings(vec4(corner, 0, 1), corner, f32(instance));
}

@fragment fn paint(@location(0) uv: vec2f) -> @location(0) vec4f { return textureSample(image, smoothly, uv) * gain; }

@compute @workgroup_size(4, 2) fn main(@builtin(global_invocation_id) id: vec3u) {
  tile[id.x] += levels[id.y];
  workgroupBarrier();
  levels[id.x] = tile[id.y];
}
