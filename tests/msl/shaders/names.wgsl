// Names that mean something in Metal, or in the output.
struct float4 { device: f32, NAN: f32, FLT_MAX: f32, uint: u32, metal: f32 }
struct Data { v: vec3f, woad_padding_at_12: f32, Packed_Data: f32 }
struct Packed_Data { kernel: Data }
struct main_workgroup { half2: u32 }

// storage 1: 1f 2f 3f 4f 5f _*3
@group(0) @binding(1) var<storage> buffer_sizes: Packed_Data;
// storage 0:
@group(0) @binding(0) var<storage, read_write> constant: array<f32>;
var<private> constant_length = 2.0;
var<private> thread = 3.0;
var<workgroup> threadgroup: main_workgroup;

fn transpose(m: mat2x2f) -> mat2x2f { return m * 2; }
fn determinant(m: mat2x2f) -> f32 { return m[0][0]; }
fn saturate(v: vec2f) -> vec2f { return v + 10; }
fn woad_abs(x: i32) -> i32 { return x + 100; }
fn as_type(packed_float3: f32) -> f32 { return packed_float3 + thread; }
fn metal(size_t: f32, INFINITY: f32, M_PI_F: f32, METAL_FUNC: f32) -> f32 {
  return size_t + INFINITY + M_PI_F + METAL_FUNC;
}

@compute @workgroup_size(1)
fn main() {
  let data = buffer_sizes.kernel;
  let vertex = data.v.x;
  var double = float4(vertex, 2, 3, 4, 5);
  double.uint += threadgroup.half2;
  let _Static_assert = double.device + double.NAN + double.FLT_MAX + f32(double.uint) + double.metal;
  let assert = mat2x2f(data.v.xy, data.v.yz);
  let größe = data.woad_padding_at_12 + data.Packed_Data;
  constant[0] = _Static_assert;                            // -> 15f
  constant[1] = determinant(transpose(assert));            // -> 2f
  constant[2] = saturate(data.v.xy).y;                     // -> 12f
  constant[3] = f32(woad_abs(abs(-i32(vertex))));          // -> 101f
  constant[4] = as_type(größe) + constant_length;          // -> 14f
  constant[5] = metal(vertex, vertex, vertex, vertex);     // -> 4f
}
