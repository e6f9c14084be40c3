// woad compile --format ir
@group(0) @binding(0) var<storage, read_write> data: array<i32>;
var<workgroup> tile: array<i32, 8>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
  data[i] = (tile[i] / data[0]) << i;
}
//= @local_invocation_index.0: ptr<input, u32> = var builtin(local_invocation_index)
//= @tile.1: ptr<workgroup, array<i32, 8>> = var
//= @data.2: ptr<storage, array<i32>, read_write> = var group(0) binding(0)
//= compute @main.0 4u 1u 1u
//=
//= fn @main.0 -> void
//=   %0: u32 = load @local_invocation_index.0
//=   loop
//=     %2: u32 = phi %0, %8
//=     %3: bool = < %2, 8u
//=     while %3
//=     %5: ptr<workgroup, i32> = access @tile.1, %2
//=     store %5, 0i
//=   continuing
//=     %8: u32 = + %2, 4u
//=   end_loop
//=   workgroupBarrier
//=   %11: u32 = arrayLength @data.2
//=   %12: u32 = - %11, 1u
//=   %13: u32 = min %0, %12
//=   %14: ptr<workgroup, i32> = access @tile.1, %0
//=   %15: i32 = load %14
//=   %16: ptr<storage, i32, read_write> = access @data.2, 0u
//=   %17: i32 = load %16
//=   %18: bool = == %15, -2147483648i
//=   %19: bool = == %17, -1i
//=   %20: bool = & %18, %19
//=   %21: bool = == %17, 0i
//=   %22: bool = | %20, %21
//=   %23: i32 = select %17, 1i, %22
//=   %24: i32 = / %15, %23
//=   %25: i32 = << %24, %0
//=   %26: ptr<storage, i32, read_write> = access @data.2, %13
//=   store %26, %25
//=   return
