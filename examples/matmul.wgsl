// c = a * b on tensor cores, for row-major matrices: a is m x k and b is k x n, in f16, and c is f32.
//
// A workgroup makes one block of c, and each of its subgroups one patch of that block. It walks along k, a slab of a
// and of b at a time, and fetches the next slabs while it multiplies those in workgroup memory.
//
// m, k and n must be multiples of BLOCK.y, DEPTH and BLOCK.x. Dispatch (n / BLOCK.x, m / BLOCK.y) workgroups.

enable f16, chromium_experimental_subgroup_matrix;

// The device must offer matrices and subgroups of these sizes, as NVIDIA's do.
const SIDE = 16u;
const SUBGROUP_SIZE = 32u;

const PATCH = vec2u(4, 4);  // In matrices.
const SUBGROUPS = vec2u(2, 2);
const BLOCK = SUBGROUPS * PATCH * SIDE;
const DEPTH = 2 * SIDE;
const INVOCATIONS = SUBGROUPS.x * SUBGROUPS.y * SUBGROUP_SIZE;

alias Left = subgroup_matrix_left<f16, SIDE, SIDE>;
alias Right = subgroup_matrix_right<f16, SIDE, SIDE>;
alias Sums = array<array<subgroup_matrix_result<f32, SIDE, SIDE>, PATCH.x>, PATCH.y>;

// Eight f16 move as one chunk, the widest load there is.
alias Chunk = vec4u;
const CHUNK = 8u;

// A slab's rows, in chunks. One chunk of padding spreads a matrix's rows over the banks of workgroup memory.
const A_WIDTH = DEPTH / CHUNK;
const B_WIDTH = BLOCK.x / CHUNK;
const A_STRIDE = A_WIDTH + 1;
const B_STRIDE = B_WIDTH + 1;

// What one invocation carries of the two slabs.
const A_SHARE = BLOCK.y * A_WIDTH / INVOCATIONS;
const B_SHARE = DEPTH * B_WIDTH / INVOCATIONS;
struct Share {
  a: array<Chunk, A_SHARE>,
  b: array<Chunk, B_SHARE>,
}

struct Shape {
  m: u32,
  k: u32,
  n: u32,
}

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage> a: array<Chunk>;
@group(0) @binding(2) var<storage> b: array<Chunk>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;

var<workgroup> a_slab: array<Chunk, BLOCK.y * A_STRIDE>;
var<workgroup> b_slab: array<Chunk, DEPTH * B_STRIDE>;

// The index of an invocation's i-th chunk of a slab, whose rows are `stride` apart.
fn place(invocation: u32, i: u32, width: u32, stride: u32) -> u32 {
  let chunk = i * INVOCATIONS + invocation;
  return chunk / width * stride + chunk % width;
}

fn fetch(invocation: u32, block: vec2u, depth: u32) -> Share {
  let a_start = (block.y * shape.k + depth) / CHUNK;
  let b_start = (depth * shape.n + block.x) / CHUNK;
  var share: Share;
  for (var i = 0u; i < A_SHARE; i++) {
    share.a[i] = a[a_start + place(invocation, i, A_WIDTH, shape.k / CHUNK)];
  }
  for (var i = 0u; i < B_SHARE; i++) {
    share.b[i] = b[b_start + place(invocation, i, B_WIDTH, shape.n / CHUNK)];
  }
  return share;
}

fn stage(invocation: u32, share: Share) {
  for (var i = 0u; i < A_SHARE; i++) {
    a_slab[place(invocation, i, A_WIDTH, A_STRIDE)] = share.a[i];
  }
  for (var i = 0u; i < B_SHARE; i++) {
    b_slab[place(invocation, i, B_WIDTH, B_STRIDE)] = share.b[i];
  }
  workgroupBarrier();
}

fn accumulate(sums: ptr<function, Sums>, corner: vec2u) {
  for (var depth = 0u; depth < DEPTH; depth += SIDE) {
    var rights: array<Right, PATCH.x>;
    for (var x = 0u; x < PATCH.x; x++) {
      let offset = depth * B_STRIDE + (corner.x + x * SIDE) / CHUNK;
      rights[x] = subgroupMatrixLoad<Right, row_major>(&b_slab, offset, B_STRIDE);
    }
    for (var y = 0u; y < PATCH.y; y++) {
      let offset = (corner.y + y * SIDE) * A_STRIDE + depth / CHUNK;
      let left = subgroupMatrixLoad<Left, row_major>(&a_slab, offset, A_STRIDE);
      for (var x = 0u; x < PATCH.x; x++) {
        sums[y][x] = subgroupMatrixMultiplyAccumulate(left, rights[x], sums[y][x]);
      }
    }
  }
}

@compute @workgroup_size(INVOCATIONS)
fn main(
  @builtin(workgroup_id) workgroup: vec3u,
  @builtin(subgroup_id) subgroup: u32,
  @builtin(local_invocation_index) invocation: u32,
) {
  let block = workgroup.xy * BLOCK;
  let corner = vec2(subgroup % SUBGROUPS.x, subgroup / SUBGROUPS.x) * PATCH * SIDE;  // Of the patch, in the block.

  var sums: Sums;
  stage(invocation, fetch(invocation, block, 0));
  for (var depth = DEPTH; depth < shape.k; depth += DEPTH) {
    let next = fetch(invocation, block, depth);
    accumulate(&sums, corner);
    workgroupBarrier();
    stage(invocation, next);
  }
  accumulate(&sums, corner);

  for (var y = 0u; y < PATCH.y; y++) {
    for (var x = 0u; x < PATCH.x; x++) {
      let at = block + corner + vec2(x, y) * SIDE;
      subgroupMatrixStore<row_major>(&c, at.y * shape.n + at.x, sums[y][x], shape.n);
    }
  }
}
