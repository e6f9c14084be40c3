// woad compile --format wgsl --minify
// A subgroup makes a matrix together, so that stays out of the branch. Immediate data keeps its name, as `buffer` does
// without keeping the types from being shortened; and long bit patterns stay in hexadecimal.
enable chromium_experimental_subgroup_matrix;
@group(0) @binding(0) var<storage, read_write> buffer: array<u32>;
var<immediate> pushed: vec2<u32>;
@compute @workgroup_size(64) fn main() {
  let filled = subgroup_matrix_left<u32, 8, 8>(1);
  if pushed.x == 0xFF00FF00u { subgroupMatrixStore<row_major>(&buffer, 0x10, filled, 8); }
}
//= enable chromium_experimental_subgroup_matrix;@group(0)@binding(0)var<storage,read_write>buffer:array<u32>;var<immediate>pushed:vec2u;@compute@workgroup_size(64)fn main(){let a=subgroup_matrix_left<u32,8,8>(1);if pushed.x==0xff00ff00{subgroupMatrixStore<row_major>(&buffer,16,a,8);}}
