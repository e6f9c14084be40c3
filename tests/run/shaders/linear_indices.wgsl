// Each invocation writes at the place that the specification's formula gives for its ids.
// workgroups: 3 2 2
// storage 0: 0*144
// -> 1*144
@group(0) @binding(0) var<storage, read_write> invocations: array<atomic<u32>>;
// storage 1:
// -> 0 1 2 3 4 5 6 7 8 9 10 11
@group(0) @binding(1) var<storage, read_write> groups: array<array<array<u32, 3>, 2>, 2>;

struct Indices {
  @builtin(global_invocation_index) invocation: u32,
  @builtin(workgroup_index) group: u32,
}

@compute @workgroup_size(2, 3, 2)
fn main(indices: Indices, @builtin(global_invocation_id) id: vec3u) {
  // The grid is 6 by 6 by 4.
  atomicAdd(&invocations[indices.invocation], u32(indices.invocation == id.x + id.y * 6 + id.z * 36));
  let size = vec3u(2, 3, 2);
  if all(id % size == size - 1) {
    let group = id / size;
    groups[group.z][group.y][group.x] = indices.group;
  }
}
