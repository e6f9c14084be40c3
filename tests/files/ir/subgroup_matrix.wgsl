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
//=   loop true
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
//=   %31: u32 = member .0 %0
//=   %32: ptr<function, subgroup_matrix_left<f32, 8, 8>> = access %1, 1u
//=   %33: subgroup_matrix_left<f32, 8, 8> = load %32
//=   %34: u32 = member .1 %0
//=   %35: u32 = arrayLength @data.2
//=   %36: u32 = max %35, 64u
//=   %37: u32 = - %36, 8u
//=   %38: u32 = max %34, 8u
//=   %39: u32 = / %37, 7u
//=   %40: bool = <= %38, %39
//=   %41: u32 = select 8u, %38, %40
//=   %42: u32 = * %41, 7u
//=   %43: u32 = - %37, %42
//=   %44: bool = <= %31, %43
//=   %45: u32 = select 0u, %31, %44
//=   %46: bool = >= %35, 64u
//=   if %46
//=     %48: ptr<storage, f32, read_write> = access @data.2, %45
//=     subgroupMatrixStore col_major %48, %33, %41
//=   end_if
//=   return
