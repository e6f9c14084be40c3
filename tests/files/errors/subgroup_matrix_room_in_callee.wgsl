// woad compile --format ir
// Only the caller shows that the view is too small.
enable chromium_experimental_subgroup_matrix;

alias Sum = subgroup_matrix_result<f32, 8, 8>;
@group(0) @binding(1) var<storage, read_write> small: buffer<128>;

fn clear(to: ptr<storage, array<f32>, read_write>) { subgroupMatrixStore<row_major>(to, 0, Sum(), 8); }
//                                                   ^ error: the matrix needs 256 bytes, which is more than this array has [bad-view]

@compute @workgroup_size(32) fn main() {
  clear(bufferView<array<f32>>(&small, 0));
}
