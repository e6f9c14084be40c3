// The product of examples/matmul.wgsl without workgroup memory. Each matrix comes straight from a runtime-sized array,
// at an offset and a stride that no compiler can bound, so every load keeps all of its guards.

enable f16, chromium_experimental_subgroup_matrix;

const SIDE = 16u;
const SUBGROUP_SIZE = 32u;

const PATCH = vec2u(4, 4);
const SUBGROUPS = vec2u(2, 2);

alias Left = subgroup_matrix_left<f16, SIDE, SIDE>;
alias Right = subgroup_matrix_right<f16, SIDE, SIDE>;
alias Sum = subgroup_matrix_result<f32, SIDE, SIDE>;

struct Shape {
  m: u32,
  k: u32,
  n: u32,
}

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage> a: array<f16>;
@group(0) @binding(2) var<storage> b: array<f16>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;

@compute @workgroup_size(SUBGROUPS.x * SUBGROUPS.y * SUBGROUP_SIZE)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(subgroup_id) subgroup: u32) {
  let corner = (workgroup.xy * SUBGROUPS + vec2(subgroup % SUBGROUPS.x, subgroup / SUBGROUPS.x)) * PATCH * SIDE;

  var sums: array<array<Sum, PATCH.x>, PATCH.y>;
  for (var depth = 0u; depth < shape.k; depth += SIDE) {
    var rights: array<Right, PATCH.x>;
    for (var x = 0u; x < PATCH.x; x++) {
      rights[x] = subgroupMatrixLoad<Right, row_major>(&b, depth * shape.n + corner.x + x * SIDE, shape.n);
    }
    for (var y = 0u; y < PATCH.y; y++) {
      let left = subgroupMatrixLoad<Left, row_major>(&a, (corner.y + y * SIDE) * shape.k + depth, shape.k);
      for (var x = 0u; x < PATCH.x; x++) {
        sums[y][x] = subgroupMatrixMultiplyAccumulate(left, rights[x], sums[y][x]);
      }
    }
  }

  for (var y = 0u; y < PATCH.y; y++) {
    for (var x = 0u; x < PATCH.x; x++) {
      let at = corner + vec2(x, y) * SIDE;
      subgroupMatrixStore<row_major>(&c, at.y * shape.n + at.x, sums[y][x], shape.n);
    }
  }
}
