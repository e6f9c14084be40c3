// Views of f16 start at any even offset, and leave the other half of a word alone.
enable f16;

struct Mixed { a: f16, b: f32, c: f16 }

// storage 0: 1h 2h 3h 4h 5h 6h 7h 8h
@group(0) @binding(0) var<storage> stored: buffer;
// uniform 1: 11h 12h 13h 14h 15h 16h 17h 18h
@group(0) @binding(1) var<uniform> fixed: buffer<16>;
// storage 2: 2
@group(0) @binding(2) var<storage> two: u32;
// storage 3:
@group(0) @binding(3) var<storage, read_write> out: buffer;

var<workgroup> scratch: buffer<6>;

@compute @workgroup_size(1)
fn main() {
  *bufferView<f16>(&out, two) = *bufferView<f16>(&stored, two * 3);          // -> _h 4h
  *bufferView<vec2h>(&out, two * 2) = *bufferView<vec2h>(&fixed, two * 6);   // -> 17h 18h
  *bufferView<vec3h>(&out, two * 4) = *bufferView<vec3h>(&stored, two * 5);  // -> 5h 6h 7h _h
  *bufferView<Mixed>(&out, two * 8) = Mixed(1, 2, 3);                        // -> 1h _h 2f 3h _h
  *bufferView<u32>(&out, two * 14) = *bufferView<u32>(&stored, two * 2);     // -> 3h 4h
  *bufferView<mat2x2h>(&out, two * 16) = *bufferView<mat2x2h>(&fixed, 4);    // -> 13h 14h 15h 16h

  let halves = bufferView<array<f16>>(&out, two * 20);
  let odd = bufferView<array<f16>>(&fixed, two);
  halves[0] = odd[two];               // -> 14h
  halves[1] = f16(arrayLength(odd));  // -> 7h

  *bufferView<u32>(&scratch, 0) = *bufferView<u32>(&stored, 0);
  *bufferView<f16>(&scratch, two * 2) = 9;
  let three = bufferView<array<f16, 3>>(&scratch, 0);
  halves[2] = three[two - 1];               // -> 2h
  halves[3] = three[two];                   // -> 9h
  halves[4] = f16(bufferLength(&scratch));  // -> 6h
  halves[5] = f16(arrayLength(halves));     // -> 6h
}
