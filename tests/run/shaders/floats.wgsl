// Conversions saturate, remainders truncate, and ties round to even.
enable f16;

// storage 0: 3.9f -3.9f 1e20f -1e20f  0.5f 1.5f 2.5f -3.5f
@group(0) @binding(0) var<storage> in: array<vec4f, 2>;
// storage 1: 2.5h -2.5h 65504h -65504h
@group(0) @binding(1) var<storage> halves: vec4h;

// storage 2:
@group(0) @binding(2) var<storage, read_write> out: array<i32>;
var<private> count: u32;
fn put(value: i32) { out[count] = value; count++; }
fn put4(v: vec4i) { for (var i = 0; i < 4; i++) { put(v[i]); } }

@compute @workgroup_size(1)
fn main() {
  put4(vec4i(in[0]));          // -> 3 -3 2147483520 -2147483648
  put4(vec4i(vec4u(in[0])));   // -> 3 0 4294967040 0
  put(i32(in[0].z));           // -> 2147483520
  put(i32(u32(in[0].y)));      // -> 0
  put4(vec4i(halves));         // -> 2 -2 65504 -65504
  put4(vec4i(vec4u(halves)));  // -> 2 0 65504 0

  let ties = in[1];
  put4(vec4i(round(ties)));                                            // -> 0 2 2 -4
  put4(bitcast<vec4i>(ties % vec4(2, -1, 2, 2)));                      // -> 0.5f 0.5f 0.5f -1.5f
  put4(vec4i(vec4<bool>(ties - 1.5)));                                 // -> 1 0 1 1
  put(bitcast<i32>(smoothstep(ties.z, ties.x, 1)));                    // -> 0.84375f
  put(bitcast<i32>(halves.xy));                                        // -> 2.5h -2.5h
  put(bitcast<i32>(f32(bitcast<vec2h>(0x3e004000 + i32(ties.x)).y)));  // -> 1.5f
}
