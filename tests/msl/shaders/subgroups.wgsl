// A subgroup has eight invocations here, so this workgroup has one that is full and one that is not.
enable subgroups;
diagnostic(off, subgroup_uniformity);

// storage 3:
@group(0) @binding(3) var<storage, read_write> out: array<array<u32, 12>>;
var<workgroup> total: u32;

fn odd_lanes(i: u32) -> vec4u { return subgroupBallot(i % 2 == 1); }

@compute @workgroup_size(12)
fn main(@builtin(local_invocation_index) i: u32, @builtin(subgroup_id) group: u32,
        @builtin(num_subgroups) groups: u32) {
  out[0][i] = dot(odd_lanes(i), vec4(1u));                        // -> 0xaa*8 0xa*4
  if i % 3 == 0 { out[1][i] = subgroupAdd(i); } else { out[1][i] = subgroupMax(i); }
  // -> 9 7 7 9 7 7 9 7  11 9 11 11
  out[2][i] = subgroupShuffleDown(i + 1, 2);                      // -> 3 4 5 6 7 8 0 0  11 12 0 0
  out[3][i] = quadSwapDiagonal(i) + 100 * u32(subgroupElect());   // -> 103 2 1 0 7 6 5 4  111 10 9 8
  out[4][i] = subgroupExclusiveAdd(vec2(1u, group)).y + groups;   // -> 2*8 2 3 4 5
  if i == 11 { total += 7; }
  out[5][i] = workgroupUniformLoad(&total);                       // -> 7*12
}
