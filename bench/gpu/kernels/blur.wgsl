// A Gaussian blur in two dispatches: along the rows through a tile in workgroup memory, then down the columns.

struct Settings {
  width: i32,
  height: i32,
  radius: i32,
}

const LANES = 128;
const MAX_RADIUS = 32;

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage> weights: array<f32>;
@group(0) @binding(2) var<storage> picture: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> halfway: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> blurred: array<vec4f>;

var<workgroup> tile: array<vec4f, LANES + 2 * MAX_RADIUS>;

fn nearest_index(x: i32, y: i32) -> i32 {
  return clamp(y, 0, settings.height - 1) * settings.width + clamp(x, 0, settings.width - 1);
}

@compute @workgroup_size(LANES)
fn blur_rows(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let pixel = vec2i(id.xy);
  let lane = i32(local.x);
  let radius = settings.radius;
  for (var i = lane; i < LANES + 2 * radius; i += LANES) {
    tile[i] = picture[nearest_index(pixel.x - lane - radius + i, pixel.y)];
  }
  workgroupBarrier();
  if pixel.x >= settings.width {
    return;
  }
  var sum = vec4f();
  for (var offset = -radius; offset <= radius; offset++) {
    sum += tile[lane + radius + offset] * weights[abs(offset)];
  }
  halfway[pixel.y * settings.width + pixel.x] = sum;
}

@compute @workgroup_size(16, 16)
fn blur_columns(@builtin(global_invocation_id) id: vec3u) {
  let pixel = vec2i(id.xy);
  if pixel.x >= settings.width || pixel.y >= settings.height {
    return;
  }
  var sum = vec4f();
  for (var offset = -settings.radius; offset <= settings.radius; offset++) {
    sum += halfway[nearest_index(pixel.x, pixel.y + offset)] * weights[abs(offset)];
  }
  blurred[pixel.y * settings.width + pixel.x] = sum;
}
