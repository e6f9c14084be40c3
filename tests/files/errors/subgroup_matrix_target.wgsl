// woad compile
enable chromium_experimental_subgroup_matrix;

alias Left = subgroup_matrix_left<f32, 8, 8>;
struct Counted { count: atomic<u32>, data: array<f32, 128>, points: array<vec3f> }
@group(0) @binding(0) var<storage, read_write> counted: Counted;

@compute @workgroup_size(64) fn main() {
  subgroupMatrixStore<row_major>(&counted.data, 3, Left(), 8);
  subgroupMatrixStore<row_major>(&counted.data, 0, Left(), 8);
//^ warning: this matrix has an offset in its variable of 4 bytes, but Vulkan needs a multiple of 16 [misaligned-matrix]
//| note: a driver may move the wrong numbers
  subgroupMatrixStore<row_major>(&counted.data, 3, Left(), 9);
//^ warning: the stride of this matrix is 36 bytes, but Vulkan needs a multiple of 16 [misaligned-matrix]
//| note: a driver may move the wrong numbers
  subgroupMatrixStore<row_major>(&counted.points, 0, Left(), 2);
//^ error: a subgroup matrix cannot lie in an array of `vec3` whose variable also holds an atomic or a `bool` [unsupported-by-target]
//| help: use an array of scalars or of `vec4`
}
