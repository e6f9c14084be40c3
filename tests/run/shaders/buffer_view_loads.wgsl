// Views read the same bytes as any type, from storage and uniform buffers.
struct Pair { a: u32, b: vec2u }
struct Tail { head: u32, items: array<vec2u> }

// storage 0: 0 1 2 3 4 5 6 7 8 9 10 11 1.5f 2.5f 3.5f 4.5f
@group(0) @binding(0) var<storage> stored: buffer;
// uniform 1: 20 21 22 23 24 25 26 27 28 29 30 31
@group(0) @binding(1) var<uniform> fixed: buffer<48>;
// storage 2: 4
@group(0) @binding(2) var<storage> four: u32;

// storage 3:
@group(0) @binding(3) var<storage, read_write> out: array<u32>;
var<private> count: u32;
fn put(value: u32) { out[count] = value; count++; }
fn put2(v: vec2u) { for (var i = 0; i < 2; i++) { put(v[i]); } }
fn put3(v: vec3u) { for (var i = 0; i < 3; i++) { put(v[i]); } }

@compute @workgroup_size(1)
fn main() {
  let one = four / 4;
  put(bufferLength(&stored));                           // -> 64
  put(*bufferView<u32>(&stored, 12));                   // -> 3
  put(*bufferView<u32>(&stored, i32(four)));            // -> 1
  put3(*bufferView<vec3u>(&stored, four * 4));          // -> 4 5 6
  put2((*bufferView<Pair>(&stored, four * 2)).b);       // -> 4 5
  put2(bufferView<array<Pair, 2>>(&stored, 8)[one].b);  // -> 8 9
  let matrix = *bufferView<mat2x2f>(&stored, four * 12);
  put2(vec2u(matrix[1] * 2));  // -> 7 9

  // A misaligned offset is rounded down.
  put(*bufferView<u32>(&stored, four + 3));     // -> 1
  put3(*bufferView<vec3u>(&stored, four * 7));  // -> 4 5 6

  // An array takes the rest of the buffer, or the whole elements in the given size.
  put(arrayLength(bufferView<array<u32>>(&stored, four)));        // -> 15
  put(arrayLength(bufferView<array<vec3u>>(&stored, four * 4)));  // -> 3
  let tail = bufferView<Tail>(&stored, four * 2);
  put(tail.head);                 // -> 2
  put(arrayLength(&tail.items));  // -> 6
  put2(tail.items[one]);          // -> 6 7
  let part = bufferArrayView<Tail>(&stored, four * 4, four * 7);
  put(arrayLength(&part.items));  // -> 2
  put2(part.items[one]);          // -> 8 9

  put(bufferLength(&fixed));                   // -> 48
  put(*bufferView<u32>(&fixed, four * 7));     // -> 27
  put2(*bufferView<vec2u>(&fixed, four * 6));  // -> 26 27
  let pair = *bufferView<Pair>(&fixed, four * 2);
  put3(vec3(pair.a, pair.b));  // -> 22 24 25
  let words = bufferArrayView<array<u32>>(&fixed, four * 3, four * 5);
  put(arrayLength(words));  // -> 5
  put(words[four]);         // -> 27
}
