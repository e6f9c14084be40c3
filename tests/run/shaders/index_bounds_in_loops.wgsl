// Indices that look safe, and are not: their checks must survive.
struct Fenced { items: array<u32, 4>, fence: array<u32, 4> }

// storage 0: 1 2 3 4  99*4
@group(0) @binding(0) var<storage> in: Fenced;
// storage 1: 5 -3
@group(0) @binding(1) var<storage> bad: vec2i;

// storage 2:
@group(0) @binding(2) var<storage, read_write> out: array<u32>;
var<private> count: u32;
fn put(value: u32) { out[count] = value; count++; }

fn skip(p: ptr<function, u32>) { *p += 5; }

@compute @workgroup_size(1)
fn main() {
  for (var i = 3; i <= 4; i++) { put(in.items[i]); }            // -> 4 4
  for (var i = -1; i < 1; i++) { put(in.items[i]); }            // -> 4 1
  for (var i = 2u; i < 4; i++) { put(in.items[i + 1]); }        // -> 4 4
  for (var i = 0u; i < 2; i++) { put(in.items[i - 1]); }        // -> 4 1
  for (var i = 0u; i < 4; i++) { i += 5; put(in.items[i]); }    // -> 4
  for (var i = 0u; i < 4; i++) { skip(&i); put(in.items[i]); }  // -> 4
  for (var i = bad.y; i < -2; i++) { put(in.items[i]); }        // -> 4

  put(in.items[bad.x & 7]);       // -> 4
  put(in.items[u32(bad.x) % 6]);  // -> 4
  put(in.items[bad.y % 4]);       // -> 4
  put(in.items[min(bad.y, 3)]);   // -> 4
  put(in.items[bad.y >> 30]);     // -> 4
}
