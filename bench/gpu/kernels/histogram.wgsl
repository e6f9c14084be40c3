// A histogram of each colour channel. A fixed grid strides over the pixels and counts in workgroup memory first.

struct Sizes {
  pixel_count: u32,
}

const LANES = 256u;
const CHANNELS = 3u;
const LEVELS = 256u;

@group(0) @binding(0) var<uniform> sizes: Sizes;
@group(0) @binding(1) var<storage> pixels: array<u32>;
@group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;

var<workgroup> local_counts: array<atomic<u32>, CHANNELS * LEVELS>;

@compute @workgroup_size(LANES)
fn main(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) lane: u32,
  @builtin(num_workgroups) grid: vec3u,
) {
  // WGSL has zeroed these already, but the unguarded variant has not.
  for (var bin = lane; bin < CHANNELS * LEVELS; bin += LANES) {
    atomicStore(&local_counts[bin], 0u);
  }
  workgroupBarrier();

  for (var i = id.x; i < sizes.pixel_count; i += grid.x * LANES) {
    let pixel = pixels[i];
    for (var channel = 0u; channel < CHANNELS; channel++) {
      let level = (pixel >> (8u * channel)) & 0xFFu;
      atomicAdd(&local_counts[channel * LEVELS + level], 1u);
    }
  }
  workgroupBarrier();

  for (var bin = lane; bin < CHANNELS * LEVELS; bin += LANES) {
    atomicAdd(&counts[bin], atomicLoad(&local_counts[bin]));
  }
}
