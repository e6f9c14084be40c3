// woad compile --format ir --disable-robustness
// Even in a trusted shader: SPIR-V refuses a constant index that is negative, or past the end of a value.
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(1) fn main() {
  let index = -1;
  data[index] = vec2u(data[0])[index];
}
//= @data.0: ptr<storage, array<u32>, read_write> = var group(0) binding(0)
//= compute @main.0 1u 1u 1u
//=
//= fn @main.0 -> void
//=   %0: ptr<storage, u32, read_write> = access @data.0, 0u
//=   %1: u32 = load %0
//=   %2: ptr<storage, u32, read_write> = access @data.0, 2147483646u
//=   store %2, %1
//=   return
