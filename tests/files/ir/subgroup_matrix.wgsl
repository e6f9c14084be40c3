// woad compile --format ir --disable-workgroup-init
// The guards that the ranges leave, and the one loop that is to be unrolled.
enable chromium_experimental_subgroup_matrix;

alias Left = subgroup_matrix_left<f32, 8, 8>;
@group(0) @binding(0) var<storage, read_write> data: array<f32>;
var<workgroup> tile: array<f32, 128>;

@compute @workgroup_size(32) fn main(@builtin(workgroup_id) id: vec3u) {
  var parts: array<Left, 2>;
  for (var lap = 0; lap < 4; lap++) {
    for (var i = 0u; i < 2; i++) { parts[i] = subgroupMatrixLoad<Left, row_major>(&tile, i * 64, 8); }
  }
  subgroupMatrixStore<col_major>(&data, id.x, parts[1], id.y);
}
//= @workgroup_id.0: ptr<input, vec3<u32>> = var builtin(workgroup_id)
//= @tile.1: ptr<workgroup, array<f32, 128>> = var
//= @data.2: ptr<storage, array<f32>, read_write> = var group(0) binding(0)
//= compute @main.0 32u 1u 1u
//=
//= fn @main.0 -> void
//=   %0: vec3<u32> = load @workgroup_id.0
//=   %1: ptr<function, array<subgroup_matrix_left<f32, 8, 8>, 2>> = var `parts` array<subgroup_matrix_left<f32, 8, 8>, 2>()
//=   loop
//=     %3: i32 = phi `lap` 0i, %20
//=     %4: bool = < %3, 4i
//=     while %4
//=     loop true
//=       %7: u32 = phi `i` 0u, %16
//=       %8: bool = < %7, 2u
//=       while %8
//=       %10: u32 = * %7, 64u
//=       %11: ptr<workgroup, f32> = access @tile.1, %10
//=       %12: subgroup_matrix_left<f32, 8, 8> = subgroupMatrixLoad row_major %11, 8u
//=       %13: ptr<function, subgroup_matrix_left<f32, 8, 8>> = access %1, %7
//=       store %13, %12
//=     continuing
//=       %16: u32 = + %7, 1u
//=       %17: u32 = let `i` %16
//=     end_loop
//=   continuing
//=     %20: i32 = + %3, 1i
//=     %21: i32 = let `lap` %20
//=   end_loop
//=   %23: u32 = member .0 %0
//=   %24: ptr<function, subgroup_matrix_left<f32, 8, 8>> = access %1, 1u
//=   %25: subgroup_matrix_left<f32, 8, 8> = load %24
//=   %26: u32 = member .1 %0
//=   %27: u32 = arrayLength @data.2
//=   %28: u32 = max %27, 64u
//=   %29: u32 = - %28, 8u
//=   %30: u32 = max %26, 8u
//=   %31: u32 = / %29, 7u
//=   %32: bool = <= %30, %31
//=   %33: u32 = select 8u, %30, %32
//=   %34: u32 = * %33, 7u
//=   %35: u32 = - %29, %34
//=   %36: bool = <= %23, %35
//=   %37: u32 = select 0u, %23, %36
//=   %38: bool = >= %27, 64u
//=   if %38
//=     %40: ptr<storage, f32, read_write> = access @data.2, %37
//=     subgroupMatrixStore col_major %40, %25, %33
//=   end_if
//=   return
