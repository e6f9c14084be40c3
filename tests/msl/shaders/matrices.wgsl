enable f16, chromium_experimental_subgroup_matrix;

alias Left = subgroup_matrix_left<f32, 8, 8>;
alias Right = subgroup_matrix_right<f32, 8, 8>;
alias Result = subgroup_matrix_result<f32, 8, 8>;
struct Tiles { count: u32, sums: array<Result, 2> }

// storage 0: 1f 2f 3f 4f 5f 6f 7f 8f 0f*56
@group(0) @binding(0) var<storage> first_row: array<vec4f>;
// storage 1: 2h*8 0h*56
@group(0) @binding(1) var<storage> halves: array<f16>;
// storage 2:
@group(0) @binding(2) var<storage, read_write> out: array<f32>;
var<workgroup> tile: array<u32, 64>;

@compute @workgroup_size(8)
fn main() {
  var tiles: Tiles;
  let row = subgroupMatrixLoad<Left, row_major>(&first_row, 0, 2);
  tiles.sums[1] = subgroupMatrixMultiplyAccumulate(row, Right(1), tiles.sums[tiles.count]);
  subgroupMatrixStore<row_major>(&out, 0, tiles.sums[1], 8);  // -> 36f*8 0f*56

  subgroupMatrixStore<col_major>(&tile, 0, subgroupMatrixScalarMultiply(subgroupMatrixScalarSubtract(row, 1), 2), 8);
  workgroupBarrier();
  let column = subgroupMatrixLoad<Right, row_major>(&tile, 0, 8);
  subgroupMatrixStore<col_major>(&out, 64, subgroupMatrixScalarAdd(column, 3), 8);
  // -> 3f 5f 7f 9f 11f 13f 15f 17f 1f*56

  let left = subgroupMatrixLoad<subgroup_matrix_left<f16, 8, 8>, row_major>(&halves, 0, 8);
  let product = subgroupMatrixMultiply<f32>(left, subgroup_matrix_right<f16, 8, 8>(0.5));
  subgroupMatrixStore<row_major>(&out, 128, product, 8);  // -> 8f*8 0f*56
}
