// woad compile --format ir
@group(0) @binding(0) var<storage, read_write> data: array<i32>;
var<workgroup> tile: array<i32, 8>;
@compute @workgroup_size(4) fn main(@builtin(num_workgroups) size: vec3u) {
  let i = size.x;
  data[i] = (tile[i] / data[0]) << i;
}
//= @num_workgroups.0: ptr<input, vec3<u32>> = var builtin(num_workgroups)
//= @local_invocation_index.1: ptr<input, u32> = var builtin(local_invocation_index)
//= @tile.2: ptr<workgroup, array<i32, 8>> = var
//= @data.3: ptr<storage, array<i32>, read_write> = var group(0) binding(0)
//= compute @main.0 4u 1u 1u
//=
//= fn @main.0 -> void
//=   %0: vec3<u32> = load @num_workgroups.0
//=   %1: u32 = load @local_invocation_index.1
//=   loop
//=     %3: u32 = phi %1, %9
//=     %4: bool = < %3, 8u
//=     while %4
//=     %6: ptr<workgroup, i32> = access @tile.2, %3
//=     store %6, 0i
//=   continuing
//=     %9: u32 = + %3, 4u
//=   end_loop
//=   workgroupBarrier
//=   %12: u32 = member .0 %0
//=   %13: u32 = let `i` %12
//=   %14: u32 = arrayLength @data.3
//=   %15: u32 = - %14, 1u
//=   %16: u32 = min %12, %15
//=   %17: u32 = min %12, 7u
//=   %18: ptr<workgroup, i32> = access @tile.2, %17
//=   %19: i32 = load %18
//=   %20: ptr<storage, i32, read_write> = access @data.3, 0u
//=   %21: i32 = load %20
//=   %22: bool = == %19, -2147483648i
//=   %23: bool = == %21, -1i
//=   %24: bool = & %22, %23
//=   %25: bool = == %21, 0i
//=   %26: bool = | %24, %25
//=   %27: i32 = select %21, 1i, %26
//=   %28: i32 = / %19, %27
//=   %29: u32 = & %12, 31u
//=   %30: i32 = << %28, %29
//=   %31: ptr<storage, i32, read_write> = access @data.3, %16
//=   store %31, %30
//=   return
