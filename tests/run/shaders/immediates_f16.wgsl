// Halves share the words of an immediate. Each invocation has its own index, which Vulkan does not allow on an
// array of push constants.
enable f16;

struct Data { a: f16, b: f16, c: f16, v: vec3h, d: f16, m: mat3x2h, wide: f32, tall: mat2x3h }

// immediate: 1h 2h 3h _h  4h 5h 6h  7h  10h 11h 12h 13h 14h 15h  0.5f  20h 21h 22h _h 23h 24h 25h _h
var<immediate> data: Data;

// storage 0:
@group(0) @binding(0) var<storage, read_write> out: array<array<f16, 2>>;

fn second(p: ptr<immediate, vec2h>) -> f16 { return p.y; }

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) i: u32) {
  let whole = data;
  out[0][i] = select(data.a, data.b, i == 1);     // -> 1h 2h
  out[1][i] = select(data.c, data.d, i == 1);     // -> 3h 7h
  out[2][i] = data.v[i + 1];                      // -> 5h 6h
  out[3][i] = data.m[2 * i].x;                    // -> 10h 14h
  out[4][i] = data.m[1][i];                       // -> 12h 13h
  out[5][i] = data.tall[i][2 - i];                // -> 22h 24h
  out[6][i] = second(&data.m[i + 1]);             // -> 13h 15h
  out[7][i] = whole.tall[i].z + f16(whole.wide);  // -> 22.5h 25.5h
}
