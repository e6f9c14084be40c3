// Every matrix and array of f16 has a stride that Vulkan's uniforms lack.
enable f16;

struct Data {
  index: u32,
  halves: array<f16, 3>,
  single: f16,
  m: mat3x2h,
  tall: mat2x3h,
  triples: array<vec3h, 2>,
  v: vec4h,
}

// uniform 0: 1  1h 2h 3h  4h  10h 11h 12h 13h 14h 15h  20h 21h 22h _h 23h 24h 25h _h
// uniform 0: 30h 31h 32h _h 33h 34h 35h _h  40h 41h 42h 43h
@group(0) @binding(0) var<uniform> data: Data;

// storage 1:
@group(0) @binding(1) var<storage, read_write> out: array<f16>;
var<private> count: u32;
fn put(value: f16) { out[count] = value; count++; }

@compute @workgroup_size(1)
fn main() {
  let i = data.index;
  put(data.halves[i]);              // -> 2h
  put(data.halves[i + 1]);          // -> 3h
  put(data.single);                 // -> 4h
  put(data.m[i + 1].y);             // -> 15h
  put(data.m[i][i - 1]);            // -> 12h
  put(data.tall[i][i + 1]);         // -> 25h
  put((data.tall * vec2(1, 2)).y);  // -> 69h
  put(data.triples[i].zy.x);        // -> 35h
  put(data.v[i + 2]);               // -> 43h

  let whole = data;
  put(whole.halves[i]);      // -> 2h
  put(whole.m[i].y);         // -> 13h
  put(whole.triples[i][i]);  // -> 34h
}
