// A swizzle on the left writes the components that it names, and keeps the rest.
// storage 0: 1 2 3 4
@group(0) @binding(0) var<storage> in: vec4u;
// storage 1: 1 2 3 _
// -> 20 2 10 _
@group(0) @binding(1) var<storage, read_write> stored: vec3u;

// storage 2:
@group(0) @binding(2) var<storage, read_write> out: array<u32>;
var<private> count: u32;
fn put(value: u32) { out[count] = value; count++; }
fn put4(v: vec4u) { for (var i = 0; i < 4; i++) { put(v[i]); } }

var<workgroup> shared_vector: vec4u;
var<private> vectors: array<vec4u, 2>;

fn swap_ends(p: ptr<function, vec4u>) { p.xw = p.wx; }
fn scale(p: ptr<workgroup, vec4u>) { (*p).gb *= 10; }

fn change_and_index() -> u32 {
  vectors[1] += vec4(2, 4, 8, 10);
  return in.x;
}

fn change_and_pair() -> vec2u {
  vectors[1].x = 900;
  vectors[1].z = 100;
  return vec2(55, 66);
}

@compute @workgroup_size(1)
fn main() {
  stored.zx = in.xy * 10;

  var v = in;
  v.zx = vec2(7, 8);          put4(v);  // -> 8 2 7 4
  v.wzyx = v;                 put4(v);  // -> 4 7 2 8
  v.yw += in.xy;              put4(v);  // -> 4 8 2 10
  v.xyz <<= in.zyx;           put4(v);  // -> 32 32 4 10
  v = in;
  v.wzy.zx = vec2(20, 40);    put4(v);  // -> 1 20 3 40
  v.zw.x = 30;                put4(v);  // -> 1 20 30 40
  v.wxz[in.x] = 10;           put4(v);  // -> 10 20 30 40
  v.wzyx.yzw[in.x] += 5;      put4(v);  // -> 10 25 30 40
  v.zy[0]++;                  put4(v);  // -> 10 25 31 40
  swap_ends(&v);              put4(v);  // -> 40 25 31 10

  shared_vector = in;
  scale(&shared_vector);
  put4(shared_vector);  // -> 1 20 30 4

  // The specification's examples: the left side is first, and what the right side does to other components survives.
  vectors[change_and_index()].yx = change_and_pair();
  put4(vectors[1]);  // -> 66 55 100 10
  vectors[1] = vec4(0);
  vectors[change_and_index()].yx += change_and_pair();
  put4(vectors[1]);  // -> 68 59 100 10
}
