// woad compile --format ir
// The types do not show that these views are too small.
enable chromium_experimental_subgroup_matrix;

alias Sum = subgroup_matrix_result<f32, 8, 8>;
@group(0) @binding(0) var<storage, read_write> data: buffer<256>;

@compute @workgroup_size(32) fn main() {
  subgroupMatrixStore<row_major>(bufferView<array<f32>>(&data, 0), 0, Sum(), 8);
  subgroupMatrixStore<row_major>(bufferView<array<f32>>(&data, 16), 0, Sum(), 8);
//^ error: the matrix needs 256 bytes, which is more than this array has [bad-view]
  subgroupMatrixStore<row_major>(bufferArrayView<array<f32>>(&data, 0, 16), 0, Sum(), 8);
//^ error: the matrix needs 256 bytes, which is more than this array has [bad-view]
}
