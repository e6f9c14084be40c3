// WGSL lets a view that does not fit reach any part of its buffer. Woad moves it to offset 0, with the least size
// of its type. Lavapipe's own checks would give zeros and drop the stores instead.
// storage 0: 1 2 3 4 5 6
@group(0) @binding(0) var<storage> stored: buffer;
// uniform 1: 11 12 13 14 15 16 17 18
@group(0) @binding(1) var<uniform> fixed: buffer<32>;
// storage 2: 16 24 0xfffffff8 -8 0
@group(0) @binding(2) var<storage> in: array<u32, 5>;
// storage 3: _*6
// -> 7 8 9 _ _ 10
@group(0) @binding(3) var<storage, read_write> written: buffer;

// storage 4:
@group(0) @binding(4) var<storage, read_write> out: array<u32>;
var<private> count: u32;
fn put(value: u32) { out[count] = value; count++; }
fn put2(v: vec2u) { for (var i = 0; i < 2; i++) { put(v[i]); } }

fn describe(p: ptr<storage, array<u32>>) -> vec2u { return vec2(arrayLength(p), p[in[1]]); }
fn word_of_16(p: ptr<uniform, buffer<16>>, offset: u32) -> u32 { return *bufferView<u32>(p, offset); }

@compute @workgroup_size(1)
fn main() {
  let inside = in[0];
  let end = in[1];
  let huge = in[2];
  let negative = i32(in[3]);
  let zero = in[4];

  put2(*bufferView<vec2u>(&stored, inside));    // -> 5 6
  put(bufferView<vec4u>(&stored, inside).w);    // -> 4
  put(*bufferView<u32>(&stored, end));          // -> 1
  put2(*bufferView<vec2u>(&stored, huge));      // -> 1 2
  put2(*bufferView<vec2u>(&stored, negative));  // -> 1 2
  put(*bufferView<u32>(&fixed, end + 8));       // -> 11
  put(word_of_16(&fixed, inside));              // -> 11

  // An index is clamped to its view, not to the buffer.
  put2(describe(bufferArrayView<array<u32>>(&stored, 4, inside)));       // -> 4 5
  put2(describe(bufferArrayView<array<u32>>(&stored, inside, inside)));  // -> 1 1
  put2(describe(bufferArrayView<array<u32>>(&stored, inside, huge)));    // -> 1 1
  put2(describe(bufferArrayView<array<u32>>(&stored, huge, inside)));    // -> 1 1
  put2(describe(bufferArrayView<array<u32>>(&stored, inside, zero)));    // -> 1 1
  put2(describe(bufferView<array<u32>>(&stored, end)));                  // -> 1 1

  *bufferView<vec3u>(&written, inside) = vec3(0, 0, 9);
  *bufferView<vec2u>(&written, huge) = vec2(0, 8);
  *bufferView<u32>(&written, end) = 7;
  bufferView<array<u32>>(&written, inside)[huge] = 10;
}
