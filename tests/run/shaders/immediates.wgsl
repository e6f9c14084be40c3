// Immediates have WGSL's layout, and may be read whole, by a dynamic index, or through a pointer.
struct Inner { a: i32, b: vec2f }
struct Data { index: u32, inner: Inner, v: vec3f, last: f32, m: mat2x2f }

// immediate: 1 _  -5 _ 1.5f 2.5f  _*2  3f 4f 5f  6f  7f 8f 9f 10f
var<immediate> data: Data;

// storage 0:
@group(0) @binding(0) var<storage, read_write> out: array<f32>;
var<private> count: u32;
fn put(value: f32) { out[count] = value; count++; }
fn put2(v: vec2f) { for (var i = 0; i < 2; i++) { put(v[i]); } }

fn sum(p: ptr<immediate, vec2f>) -> f32 { return p.x + p.y; }
fn inner_of(p: ptr<immediate, Data>) -> Inner { return p.inner; }

@compute @workgroup_size(1)
fn main() {
  let i = data.index;
  put(f32(data.inner.a));  // -> -5f
  put2(data.inner.b);      // -> 1.5f 2.5f
  put(data.last);          // -> 6f
  put(data.v[i]);          // -> 4f
  put2(data.m[i]);         // -> 9f 10f
  put(data.m[i - 1][i]);   // -> 8f

  let whole = data;
  put2(whole.v.zx);            // -> 5f 3f
  put2(whole.m * vec2(1, 2));  // -> 25f 28f

  put(sum(&data.inner.b));   // -> 4f
  put(sum(&data.m[i]));      // -> 19f
  put(inner_of(&data).b.y);  // -> 2.5f
}
