// c = a * b, for row-major matrices of m x k and k x n, through tiles in workgroup memory.

struct Shape {
  m: u32,
  k: u32,
  n: u32,
}

const TILE = 16u;

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage> a: array<f32>;
@group(0) @binding(2) var<storage> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;

var<workgroup> a_tile: array<array<f32, TILE>, TILE>;
var<workgroup> b_tile: array<array<f32, TILE>, TILE>;

fn read_a(row: u32, column: u32) -> f32 {
  if row < shape.m && column < shape.k {
    return a[row * shape.k + column];
  }
  return 0.0;
}

fn read_b(row: u32, column: u32) -> f32 {
  if row < shape.k && column < shape.n {
    return b[row * shape.n + column];
  }
  return 0.0;
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let tile_count = (shape.k + TILE - 1u) / TILE;
  var sum = 0.0;
  for (var tile = 0u; tile < tile_count; tile++) {
    a_tile[local.y][local.x] = read_a(id.y, tile * TILE + local.x);
    b_tile[local.y][local.x] = read_b(tile * TILE + local.y, id.x);
    workgroupBarrier();
    for (var i = 0u; i < TILE; i++) {
      sum += a_tile[local.y][i] * b_tile[i][local.x];
    }
    workgroupBarrier();
  }
  if id.y < shape.m && id.x < shape.n {
    c[id.y * shape.n + id.x] = sum;
  }
}
