// woad check --language-features subgroup_id
// Without `subgroup_uniformity`, the whole workgroup must agree.
enable chromium_experimental_subgroup_matrix;

@compute @workgroup_size(64)
fn main(@builtin(subgroup_id) subgroup: u32) {
  _ = subgroup_matrix_left<u32, 8, 8>(subgroup);
//                                    ^^^^^^^^ error: this argument of a subgroup matrix must be uniform, but it may differ between invocations [subgroup-matrix-uniformity]
//| note -1 `subgroup`: the input `subgroup` may differ between invocations
//| help: to allow it, put `@diagnostic(off, subgroup_matrix_uniformity)` on the function that holds the call
}
