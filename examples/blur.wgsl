// Blurs each row of a picture with a box filter, through a tile in workgroup memory.

override radius = 4;
const width = 64;

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var blurred: texture_storage_2d<rgba8unorm, write>;

var<workgroup> tile: array<vec4f, width + 2 * radius>;

@compute @workgroup_size(width)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let pixel = vec2i(id.xy);
  let last = vec2i(textureDimensions(source)) - 1;
  let tile_start = pixel.x - i32(lane) - radius;
  for (var i = i32(lane); i < width + 2 * radius; i += width) {
    tile[i] = textureLoad(source, clamp(vec2(tile_start + i, pixel.y), vec2(0), last), 0);
  }
  workgroupBarrier();

  var sum = vec4f();
  for (var i = 0; i <= 2 * radius; i++) {
    sum += tile[i32(lane) + i];
  }
  textureStore(blurred, pixel, sum / f32(2 * radius + 1));
}
