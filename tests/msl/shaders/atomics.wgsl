enable atomic_vec2u_min_max;

// storage 0: 5 1  5 1
@group(0) @binding(0) var<storage, read_write> wide: array<atomic<vec2u>, 2>;
// -> 0 2  9 0
// storage 1:
@group(0) @binding(1) var<storage, read_write> out: array<i32, 3>;
var<workgroup> slots: array<atomic<i32>, 2>;

@compute @workgroup_size(1)
fn main() {
  atomicStoreMax(&wide[0], vec2(0, 2));
  atomicStoreMin(&wide[1], vec2(9, 0));
  out[0] = i32(atomicCompareExchangeWeak(&slots[1], 0, -4).exchanged);  // -> 1
  out[1] = atomicCompareExchangeWeak(&slots[1], 0, 8).old_value;        // -> -4
  out[2] = atomicLoad(&slots[1]);                                       // -> -4
}
