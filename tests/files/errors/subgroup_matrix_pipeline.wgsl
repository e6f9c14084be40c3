// woad compile --override size=63 --override stride=7 --override offset=1
enable chromium_experimental_subgroup_matrix;

alias Left = subgroup_matrix_left<f32, 8, 8>;
override size: u32;
override stride: u32;
override offset: u32;
var<workgroup> open: array<f32, size>;
var<workgroup> fixed: array<f32, 64>;

@compute @workgroup_size(64) fn main() {
  _ = subgroupMatrixLoad<Left, row_major>(&open, 0, 8);
//    ^ error: with these overrides, at offset 0 and stride 8 the matrix needs 64 elements, but the array has 63 [override-evaluation]
  _ = subgroupMatrixLoad<Left, row_major>(&fixed, 0, stride);
//    ^ error: with these overrides, the stride is 7, but each row of the matrix takes 8 elements of the array [override-evaluation]
  subgroupMatrixStore<col_major>(&fixed, offset, Left(), 8);
//^ error: with these overrides, at offset 1 and stride 8 the matrix needs 65 elements, but the array has 64 [override-evaluation]
}
