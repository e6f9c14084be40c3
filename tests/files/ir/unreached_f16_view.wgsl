// woad compile --format ir --disable-robustness
// A view that the pipeline does not reach leaves the buffer's words 32 bits wide.
enable f16;
@group(0) @binding(0) var<storage, read_write> data: buffer<8>;
fn unreached() { *bufferView<f16>(&data, 0) = 1; }
@compute @workgroup_size(1) fn main() { *bufferView<u32>(&data, 4) = 1; }
//= @data.0: ptr<storage, array<u32, 2>, read_write> = var group(0) binding(0)
//= compute @main.0 1u 1u 1u
//=
//= fn @main.0 -> void
//=   %0: ptr<storage, u32, read_write> = access @data.0, 1u
//=   store %0, 1u
//=   return
