// WGSL leaves a read from a missing or inactive lane indeterminate, and woad gives zero.
// Each line checks itself, so that the results do not depend on the size of a subgroup.
enable subgroups;
diagnostic(off, subgroup_uniformity);

// storage 0: 1 1000 -1
@group(0) @binding(0) var<storage> in: array<u32, 3>;
// storage 1:
@group(0) @binding(1) var<storage, read_write> out: array<array<u32, 64>>;

@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) i: u32, @builtin(subgroup_invocation_id) lane: u32,
        @builtin(subgroup_size) size: u32) {
  let one = in[0];
  let far = in[1];
  let negative = i32(in[2]);
  let value = 100 + lane;
  let last = size - 1;

  out[0][i] = u32(subgroupShuffle(value, last - lane) == 100 + last - lane);  // -> 1*64
  out[1][i] = u32(subgroupShuffleXor(value, one) == 100 + (lane ^ 1));        // -> 1*64
  out[2][i] = u32(subgroupBroadcast(value, 1) == 101);                        // -> 1*64

  out[3][i] = u32(subgroupShuffle(value, far) == 0);                                       // -> 1*64
  out[4][i] = u32(subgroupShuffle(value, negative) == 0);                                  // -> 1*64
  out[5][i] = u32(subgroupShuffleXor(value, size + one) == 0);                             // -> 1*64
  out[6][i] = u32(subgroupShuffleUp(value, one) == select(value - 1, 0, lane == 0));       // -> 1*64
  out[7][i] = u32(subgroupShuffleDown(value, one) == select(value + 1, 0, lane == last));  // -> 1*64
  out[8][i] = u32(all(subgroupShuffleDown(vec2(value), u32(negative)) == vec2(0)));        // -> 1*64
  out[9][i] = u32(subgroupBroadcast(value, 127) == 0);                                     // -> 1*64

  var from_inactive = 0u;
  if lane % 2 == 0 { from_inactive = subgroupShuffleXor(value, one); }
  out[10][i] = from_inactive;  // -> 0*64
}
