// std140 and std430 agree with WGSL only with padding members, and a struct may need different ones in each.
struct Small { a: u32 }
struct Spaced { small: Small, @align(16) b: u32, @size(60) c: u32, d: u32 }
struct Wide { @size(32) a: u32 }
struct All { spaced: Spaced, wide: array<Wide, 2>, last: u32 }

// uniform 0: 1 _*3 2 3 _*14 4 _*3  5 _*7 6 _*7  7 _*3
@group(0) @binding(0) var<uniform> from_uniform: All;
// uniform 1: 1f 2f 3f 4f
@group(0) @binding(1) var<uniform> tight: mat2x2f;
// storage 2:
@group(0) @binding(2) var<storage, read_write> to_storage: All;

@compute @workgroup_size(1)
fn main() {
  to_storage = from_uniform;            // -> 1 _*3 2 3 _*14 4 _*3  5 _*7 6 _*7
  to_storage.last += u32(tight[1].x);  // -> 10 _*3
}
