// woad compile --format ir --disable-robustness --disable-workgroup-init
@group(0) @binding(0) var<storage, read_write> data: array<i32>;
var<workgroup> tile: array<i32, 8>;
@compute @workgroup_size(4) fn main(@builtin(num_workgroups) size: vec3u) {
  let i = size.x;
  data[i] = (tile[i] / data[0]) << i;
}
//= @num_workgroups.0: ptr<input, vec3<u32>> = var builtin(num_workgroups)
//= @data.1: ptr<storage, array<i32>, read_write> = var group(0) binding(0)
//= @tile.2: ptr<workgroup, array<i32, 8>> = var
//= compute @main.0 4u 1u 1u
//=
//= fn @main.0 -> void
//=   %0: vec3<u32> = load @num_workgroups.0
//=   %1: u32 = member .0 %0
//=   %2: u32 = let `i` %1
//=   %3: ptr<workgroup, i32> = access @tile.2, %1
//=   %4: i32 = load %3
//=   %5: ptr<storage, i32, read_write> = access @data.1, 0u
//=   %6: i32 = load %5
//=   %7: bool = == %4, -2147483648i
//=   %8: bool = == %6, -1i
//=   %9: bool = & %7, %8
//=   %10: bool = == %6, 0i
//=   %11: bool = | %9, %10
//=   %12: i32 = select %6, 1i, %11
//=   %13: i32 = / %4, %12
//=   %14: u32 = & %1, 31u
//=   %15: i32 = << %13, %14
//=   %16: ptr<storage, i32, read_write> = access @data.1, %1
//=   store %16, %15
//=   return
