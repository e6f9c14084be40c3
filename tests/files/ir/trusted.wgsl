// woad compile --format ir --disable-robustness --disable-workgroup-init
@group(0) @binding(0) var<storage, read_write> data: array<i32>;
var<workgroup> tile: array<i32, 8>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
  data[i] = (tile[i] / data[0]) << i;
}
//= @local_invocation_index.0: ptr<input, u32> = var builtin(local_invocation_index)
//= @data.1: ptr<storage, array<i32>, read_write> = var group(0) binding(0)
//= @tile.2: ptr<workgroup, array<i32, 8>> = var
//= compute @main.0 4u 1u 1u
//=
//= fn @main.0 -> void
//=   %0: u32 = load @local_invocation_index.0
//=   %1: ptr<workgroup, i32> = access @tile.2, %0
//=   %2: i32 = load %1
//=   %3: ptr<storage, i32, read_write> = access @data.1, 0u
//=   %4: i32 = load %3
//=   %5: bool = == %2, -2147483648i
//=   %6: bool = == %4, -1i
//=   %7: bool = & %5, %6
//=   %8: bool = == %4, 0i
//=   %9: bool = | %7, %8
//=   %10: i32 = select %4, 1i, %9
//=   %11: i32 = / %2, %10
//=   %12: i32 = << %11, %0
//=   %13: ptr<storage, i32, read_write> = access @data.1, %0
//=   store %13, %12
//=   return
