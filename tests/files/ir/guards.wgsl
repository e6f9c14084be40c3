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
//=   %1: u32 = load @local_invocation_index.0
//=   %2: ptr<function, u32> = var %1
//=   loop
//=     %4: u32 = load %2
//=     %5: bool = < %4, 8u
//=     while %5
//=     %7: ptr<workgroup, i32> = access @tile.1, %4
//=     store %7, 0i
//=   continuing
//=     %10: u32 = + %4, 4u
//=     store %2, %10
//=   end_loop
//=   workgroupBarrier
//=   %14: u32 = arrayLength @data.2
//=   %15: u32 = - %14, 1u
//=   %16: u32 = min %0, %15
//=   %17: u32 = min %0, 7u
//=   %18: ptr<workgroup, i32> = access @tile.1, %17
//=   %19: i32 = load %18
//=   %20: ptr<storage, i32, read_write> = access @data.2, 0u
//=   %21: i32 = load %20
//=   %22: bool = == %19, -2147483648i
//=   %23: bool = == %21, -1i
//=   %24: bool = & %22, %23
//=   %25: bool = == %21, 0i
//=   %26: bool = | %24, %25
//=   %27: i32 = select %21, 1i, %26
//=   %28: i32 = / %19, %27
//=   %29: u32 = & %0, 31u
//=   %30: i32 = << %28, %29
//=   %31: ptr<storage, i32, read_write> = access @data.2, %16
//=   store %31, %30
//=   return
