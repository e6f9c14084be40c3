// A buffer's length is the least size that it had on the way through calls. A view keeps its offset and length.
// storage 0: 0 1 2 3 4 5 6 7
@group(0) @binding(0) var<storage> unsized_data: buffer;
// storage 1: 10 11 12 13 14 15 _ _
@group(0) @binding(1) var<storage> sized_data: buffer<24>;
// uniform 2: 20 21 22 23 24 25 26 27
@group(0) @binding(2) var<uniform> uniform_data: buffer<32>;
// storage 3: 4
@group(0) @binding(3) var<storage> four: u32;

// storage 4:
@group(0) @binding(4) var<storage, read_write> out: array<u32>;
var<private> count: u32;
fn put(value: u32) { out[count] = value; count++; }
fn put2(v: vec2u) { for (var i = 0; i < 2; i++) { put(v[i]); } }

fn describe(p: ptr<storage, array<u32>>) -> vec2u { return vec2(arrayLength(p), p[arrayLength(p) - 1]); }
fn forward(p: ptr<storage, array<u32>>) -> vec2u { return describe(p); }
fn any_size(p: ptr<storage, buffer>) -> vec2u { return describe(bufferView<array<u32>>(p, four)); }
fn first_12(p: ptr<storage, buffer<12>>) -> vec2u { return any_size(p); }
fn first_20(p: ptr<storage, buffer<20>>) -> vec2u { return vec2(bufferLength(p), first_12(p).y); }
fn element(p: ptr<storage, u32>) -> u32 { return *p; }

fn last_word(p: ptr<uniform, buffer>) -> u32 { return *bufferView<u32>(p, bufferLength(p) - 4); }
fn last_of_16(p: ptr<uniform, buffer<16>>) -> u32 { return last_word(p); }

@compute @workgroup_size(1)
fn main() {
  put2(any_size(&unsized_data));  // -> 7 7
  put2(any_size(&sized_data));    // -> 5 15
  put2(first_12(&sized_data));    // -> 2 12
  put2(first_20(&sized_data));    // -> 20 12

  put2(forward(bufferArrayView<array<u32>>(&unsized_data, four, four * 3)));      // -> 3 3
  put2(forward(bufferArrayView<array<u32>>(&unsized_data, four * 4, four * 2)));  // -> 2 5
  put(element(&bufferView<array<u32>>(&unsized_data, four * 2)[four]));           // -> 6

  put(last_word(&uniform_data));   // -> 27
  put(last_of_16(&uniform_data));  // -> 23
}
