// WGSL lets a bad index reach any part of its variable. Woad takes the last element, also for a negative index.
struct Fenced { items: array<u32, 3>, fence: u32 }
struct Open { head: u32, items: array<u32> }

// storage 0: 3 -1 0x40000000
@group(0) @binding(0) var<storage> bad: array<i32, 3>;
// uniform 1: 1 2 3 99
@group(0) @binding(1) var<uniform> fixed: Fenced;
// storage 2: 1 2 3 99
// -> 1 2 33 99
@group(0) @binding(2) var<storage, read_write> stored: Fenced;
// storage 3: 99 1 2 3
// -> 99 1 2 33
@group(0) @binding(3) var<storage, read_write> open: Open;
// storage 4: 1 2 3
// -> 1 2 33
@group(0) @binding(4) var<storage, read_write> atomics: array<atomic<u32>>;
// immediate: 1 2 3 99
var<immediate> pushed: vec3u;

// storage 5:
@group(0) @binding(5) var<storage, read_write> out: array<array<u32, 3>>;

const table = array(1u, 2, 3);
var<private> own = Fenced(table, 99);
var<workgroup> common_data: Fenced;

fn add_ten(p: ptr<function, u32>) { *p += 10; }

@compute @workgroup_size(1)
fn main() {
  var local = own;
  var vector = pushed;
  var matrix = mat3x2f(1, 2, 3, 4, 5, 6);
  common_data = own;
  let value = own;

  for (var n = 0; n < 3; n++) {
    let i = bad[n];
    stored.items[i] += 10;
    open.items[i] += 10;
    atomicAdd(&atomics[i], 10);
    own.items[i] += 10;
    common_data.items[u32(i)] += 10;
    add_ten(&local.items[i]);
    vector[i] += 10;
    matrix[i][i] += 10;

    out[0][n] = fixed.items[i];   // -> 3*3
    out[1][n] = pushed[i];        // -> 3*3
    out[2][n] = table[i];         // -> 3*3
    out[3][n] = value.items[i];   // -> 3*3
    out[4][n] = (pushed * 2)[i];  // -> 6*3
  }

  out[5] = array(own.items[2], common_data.items[2], local.items[2]);  // -> 33*3
  out[6] = array(own.fence, common_data.fence, local.fence);           // -> 99*3
  out[7] = array(vector.z, u32(matrix[2].y), open.items[1000]);        // -> 33 36 33
}
