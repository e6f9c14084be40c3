// WGSL packs uniforms more tightly than Vulkan does without `uniformBufferStandardLayout`.
struct Small { a: f32 }
struct Data {
  index: u32,
  floats: array<f32, 3>,
  m: mat3x2f,
  pairs: array<vec2f, 2>,
  small: Small,
  after: f32,
  matrices: array<mat2x2f, 2>,
  wide: mat2x3f,
}

// uniform 0: 1  1f 2f 3f  10f 11f 12f 13f 14f 15f  20f 21f 22f 23f  30f  31f
// uniform 0: 40f 41f 42f 43f 44f 45f 46f 47f  50f 51f 52f _ 53f 54f 55f _
@group(0) @binding(0) var<uniform> data: Data;
// uniform 1: 1f 2f 3f 4f 5f 6f 7f 8f
@group(0) @binding(1) var<uniform> bare: mat4x2f;

// storage 2:
@group(0) @binding(2) var<storage, read_write> out: array<f32>;
var<private> count: u32;
fn put(value: f32) { out[count] = value; count++; }
fn put2(v: vec2f) { for (var i = 0; i < 2; i++) { put(v[i]); } }

fn column(p: ptr<uniform, mat2x2f>, i: u32) -> vec2f { return p[i]; }

@compute @workgroup_size(1)
fn main() {
  let i = data.index;
  put(data.floats[2]);                   // -> 3f
  put(data.floats[i]);                   // -> 2f
  put2(data.m[i + 1]);                   // -> 14f 15f
  put(data.m[i][i]);                     // -> 13f
  put2(data.m * vec3(1, 0, 2));          // -> 38f 41f
  put2(data.pairs[i]);                   // -> 22f 23f
  put2(vec2(data.small.a, data.after));  // -> 30f 31f
  put2(data.matrices[i][i - 1]);         // -> 44f 45f
  put2(column(&data.matrices[i], i));    // -> 46f 47f
  put2(data.wide[i].zx);                 // -> 55f 53f
  put2(bare[i + 2]);                     // -> 7f 8f
  put(transpose(bare)[1][i]);            // -> 4f

  let whole = data;
  put(whole.floats[i + 1]);    // -> 3f
  put2(whole.m[i]);            // -> 12f 13f
  put(whole.after);            // -> 31f
  put2(whole.matrices[i][i]);  // -> 46f 47f
  put(whole.wide[i].y);        // -> 54f
}
