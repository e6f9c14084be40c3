// An exclusive prefix sum in three dispatches: within each block, over the blocks' totals, and adding the two.

struct Sizes {
  count: u32,
  block_count: u32,
}

const LANES = 256u;
const PER_LANE = 8u;
const BLOCK = LANES * PER_LANE;

@group(0) @binding(0) var<uniform> sizes: Sizes;
@group(0) @binding(1) var<storage> values: array<u32>;
@group(0) @binding(2) var<storage, read_write> block_sums: array<u32>;
@group(0) @binding(3) var<storage, read_write> sums: array<u32>;

var<workgroup> partial: array<u32, LANES>;

// Returns the sum of the lower lanes' values, and leaves the total at the end of `partial`.
fn scan_lanes(lane: u32, value: u32) -> u32 {
  partial[lane] = value;
  workgroupBarrier();
  for (var offset = 1u; offset < LANES; offset *= 2u) {
    var lower = 0u;
    if lane >= offset {
      lower = partial[lane - offset];
    }
    workgroupBarrier();
    partial[lane] += lower;
    workgroupBarrier();
  }
  return partial[lane] - value;
}

@compute @workgroup_size(LANES)
fn scan_blocks(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
  let first = block.x * BLOCK + lane * PER_LANE;
  var before: array<u32, PER_LANE>;
  var total = 0u;
  for (var i = 0u; i < PER_LANE; i++) {
    before[i] = total;
    if first + i < sizes.count {
      total += values[first + i];
    }
  }
  let base = scan_lanes(lane, total);
  for (var i = 0u; i < PER_LANE; i++) {
    if first + i < sizes.count {
      sums[first + i] = base + before[i];
    }
  }
  if lane == LANES - 1u {
    block_sums[block.x] = base + total;
  }
}

@compute @workgroup_size(LANES)
fn scan_block_sums(@builtin(local_invocation_index) lane: u32) {
  var carry = 0u;
  for (var start = 0u; start < sizes.block_count; start += LANES) {
    let index = start + lane;
    var value = 0u;
    if index < sizes.block_count {
      value = block_sums[index];
    }
    let before = scan_lanes(lane, value);
    if index < sizes.block_count {
      block_sums[index] = carry + before;
    }
    carry += partial[LANES - 1u];
    workgroupBarrier();
  }
}

@compute @workgroup_size(LANES)
fn add_block_sums(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
  for (var i = lane; i < BLOCK; i += LANES) {
    let index = block.x * BLOCK + i;
    if index < sizes.count {
      sums[index] += block_sums[block.x];
    }
  }
}
