// A store through a view changes exactly the bytes of its value, and other views see it.
struct Gapped { a: u32, b: vec2i }

// storage 0: 4
@group(0) @binding(0) var<storage> four: u32;
// storage 1:
@group(0) @binding(1) var<storage, read_write> out: buffer;

@compute @workgroup_size(1)
fn main() {
  *bufferView<f32>(&out, 0) = 1.5;                                   // -> 1.5f
  *bufferView<i32>(&out, four + 1) = -2;                             // -> -2
  bufferView<vec2u>(&out, four * 2)[four / 4] = 3;                   // -> _ 3
  *bufferView<Gapped>(&out, four * 4) = Gapped(four, vec2(5, 6));    // -> 4 _ 5 6
  *bufferView<mat2x3f>(&out, four * 8) = mat2x3f(1, 2, 3, 4, 5, 6);  // -> 1f 2f 3f _ 4f 5f 6f _
  bufferArrayView<array<u32>>(&out, four * 16, 8)[1] = 7;            // -> _ 7

  let word = bufferView<u32>(&out, four * 18);
  *word = 0x40000000;
  *bufferView<f32>(&out, four * 18) *= 2;
  *word += 1;  // -> 0x40800001 _

  let vector = bufferView<vec4u>(&out, four * 20);
  *vector = vec4(1, 2, 3, 4);
  vector.wx += vec2(10, 20);  // -> 21 2 3 14
}
