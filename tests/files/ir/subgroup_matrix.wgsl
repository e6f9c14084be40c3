// woad compile --format ir --disable-workgroup-init
// The guards that the ranges leave, and the loops that are to be unrolled.
enable chromium_experimental_subgroup_matrix;

alias Left = subgroup_matrix_left<f32, 8, 8>;
@group(0) @binding(0) var<storage, read_write> data: array<f32>;
var<workgroup> tile: array<f32, 128>;

@compute @workgroup_size(32) fn main(@builtin(workgroup_id) id: vec3u) {
  var parts: array<Left, 2>;
  for (var many = 0; many < 9; many++) {
    for (var few = 0; few < 128; few += 16) {
      for (var i = 0u; i < 2; i++) { parts[i] = subgroupMatrixLoad<Left, row_major>(&tile, i * 64, 8); }
    }
  }
  for (var k = 0u; k < id.z; k++) { parts[k & 1] = Left(); }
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
//=     %3: i32 = phi `many` 0i, %28
//=     %4: bool = < %3, 9i
//=     while %4
//=     loop true
//=       %7: i32 = phi `few` 0i, %24
//=       %8: bool = < %7, 128i
//=       while %8
//=       loop true
//=         %11: u32 = phi `i` 0u, %20
//=         %12: bool = < %11, 2u
//=         while %12
//=         %14: u32 = * %11, 64u
//=         %15: ptr<workgroup, f32> = access @tile.1, %14
//=         %16: subgroup_matrix_left<f32, 8, 8> = subgroupMatrixLoad row_major %15, 8u
//=         %17: ptr<function, subgroup_matrix_left<f32, 8, 8>> = access %1, %11
//=         store %17, %16
//=       continuing
//=         %20: u32 = + %11, 1u
//=         %21: u32 = let `i` %20
//=       end_loop
//=     continuing
//=       %24: i32 = + %7, 16i
//=       %25: i32 = let `few` %24
//=     end_loop
//=   continuing
//=     %28: i32 = + %3, 1i
//=     %29: i32 = let `many` %28
//=   end_loop
//=   loop
//=     %32: u32 = phi `k` 0u, %40
//=     %33: u32 = member .2 %0
//=     %34: bool = < %32, %33
//=     while %34
//=     %36: u32 = & %32, 1u
//=     %37: ptr<function, subgroup_matrix_left<f32, 8, 8>> = access %1, %36
//=     store %37, subgroup_matrix_left<f32, 8, 8>()
//=   continuing
//=     %40: u32 = + %32, 1u
//=     %41: u32 = let `k` %40
//=   end_loop
//=   %43: u32 = member .0 %0
//=   %44: ptr<function, subgroup_matrix_left<f32, 8, 8>> = access %1, 1u
//=   %45: subgroup_matrix_left<f32, 8, 8> = load %44
//=   %46: u32 = member .1 %0
//=   %47: u32 = arrayLength @data.2
//=   %48: bool = >= %47, 64u
//=   %49: u32 = max %47, 64u
//=   %50: u32 = - %49, 8u
//=   %51: u32 = max %46, 8u
//=   %52: u32 = / %50, 7u
//=   %53: bool = <= %51, %52
//=   %54: u32 = select 8u, %51, %53
//=   %55: u32 = * %54, 7u
//=   %56: u32 = - %50, %55
//=   %57: bool = <= %43, %56
//=   %58: u32 = select 0u, %43, %57
//=   if %48
//=     %60: ptr<storage, f32, read_write> = access @data.2, %58
//=     subgroupMatrixStore col_major %60, %45, %54
//=   end_if
//=   return
