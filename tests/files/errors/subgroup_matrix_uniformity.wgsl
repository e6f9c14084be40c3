// woad check
enable chromium_experimental_subgroup_matrix;

alias Left = subgroup_matrix_left<f32, 8, 8>;
@group(0) @binding(0) var<storage, read_write> data: array<f32>;
var<workgroup> tiles: array<array<f32, 64>, 2>;

fn save(m: Left) { subgroupMatrixStore<row_major>(&data, 0, m, 8); }
//                                                          ^ error: this argument of `subgroupMatrixStore` must be uniform, but it may differ between the invocations of a subgroup [subgroup-matrix-uniformity]
//| note +19 `m`: that depends on this argument of `save`
//| note +18 `m = other`: `m` is assigned here
//| note +18 `i == 0`: control flow depends on this condition
//| note +6 `i`: the input `i` may differ between the invocations of a subgroup
//| help: to allow it, put `@diagnostic(off, subgroup_matrix_uniformity)` on the function that holds the call

@diagnostic(off, chromium.subgroup_matrix_uniformity)
fn allowed(i: u32) -> Left { return Left(f32(i)); }

@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) i: u32, @builtin(subgroup_id) subgroup: u32) {
  var m = subgroupMatrixLoad<Left, row_major>(&data, subgroup * 64, 8);
  if subgroup == 0 { save(m); }
  _ = allowed(i);
  if i == 0 { var local: array<Left, 2>; }
//                ^^^^^ error: a subgroup matrix must be made in uniform control flow, but some invocations may not get here [subgroup-matrix-uniformity]
//| note +0 `i == 0`: control flow depends on this condition
//| note -4 `i`: the input `i` may differ between the invocations of a subgroup
//| help: to allow it, put `@diagnostic(off, subgroup_matrix_uniformity)` on the function that holds the call
  if i == 0 { _ = subgroupMatrixScalarAdd(m, 1); }
//                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: `subgroupMatrixScalarAdd` must be called in uniform control flow, but some invocations may not get here [subgroup-matrix-uniformity]
//| note +0 `i == 0`: control flow depends on this condition
//| note -5 `i`: the input `i` may differ between the invocations of a subgroup
//| help: to allow it, put `@diagnostic(off, subgroup_matrix_uniformity)` on the function that holds the call
  _ = Left(f32(i));
//         ^^^^^^ error: this argument of a subgroup matrix must be uniform, but it may differ between the invocations of a subgroup [subgroup-matrix-uniformity]
//| note -6 `i`: the input `i` may differ between the invocations of a subgroup
//| help: to allow it, put `@diagnostic(off, subgroup_matrix_uniformity)` on the function that holds the call
  _ = subgroupMatrixLoad<Left, row_major>(&tiles[i], 0, 8);
//                                        ^^^^^^^^^ error: this argument of `subgroupMatrixLoad` must be uniform, but it may differ between the invocations of a subgroup [subgroup-matrix-uniformity]
//| note -7 `i`: the input `i` may differ between the invocations of a subgroup
//| help: to allow it, put `@diagnostic(off, subgroup_matrix_uniformity)` on the function that holds the call
  _ = subgroupMatrixLoad<Left, row_major>(&data, i, 8);
//                                               ^ error: this argument of `subgroupMatrixLoad` must be uniform, but it may differ between the invocations of a subgroup [subgroup-matrix-uniformity]
//| note -8 `i`: the input `i` may differ between the invocations of a subgroup
//| help: to give each subgroup its own tile, use `@builtin(subgroup_id)`
//| help: to allow it, put `@diagnostic(off, subgroup_matrix_uniformity)` on the function that holds the call
  subgroupMatrixStore<row_major>(&data, 0, m, i);
//                                            ^ error: this argument of `subgroupMatrixStore` must be uniform, but it may differ between the invocations of a subgroup [subgroup-matrix-uniformity]
//| note -9 `i`: the input `i` may differ between the invocations of a subgroup
//| help: to allow it, put `@diagnostic(off, subgroup_matrix_uniformity)` on the function that holds the call
  @diagnostic(warning, subgroup_matrix_uniformity) { _ = subgroupMatrixScalarAdd(m, f32(i)); }
//                                                                                  ^^^^^^ warning: this argument of `subgroupMatrixScalarAdd` must be uniform, but it may differ between the invocations of a subgroup [subgroup-matrix-uniformity]
//| note -10 `i`: the input `i` may differ between the invocations of a subgroup
  let other = Left(1);
  if i == 0 { m = other; }
  save(m);
}

@diagnostic(off, chromium.subgroup_matrix_uniformity) @diagnostic(error, subgroup_matrix_uniformity) fn spelled_twice() {}
//                                                                       ^^^^^^^^^^^^^^^^^^^^^^^^^^ error: the rule `subgroup_matrix_uniformity` already has a filter here [conflicting-filter]
//| note +0 `off`: this is the other
