// Each operation returns the old value, and signedness decides the minimum and the maximum.
struct Cells { signed_cell: atomic<i32>, unsigned_cell: atomic<u32> }

// storage 0: 5 5
// -> 9 0xffffffff
@group(0) @binding(0) var<storage, read_write> cells: Cells;

// storage 1:
@group(0) @binding(1) var<storage, read_write> out: array<i32>;
var<private> count: u32;
fn put(value: i32) { out[count] = value; count++; }

@compute @workgroup_size(1)
fn main() {
  let p = &cells.signed_cell;
  put(atomicMax(p, -1));      // -> 5
  put(atomicMin(p, -1));      // -> 5
  put(atomicSub(p, -7));      // -> -1
  put(atomicOr(p, 9));        // -> 6
  put(atomicAnd(p, 12));      // -> 15
  put(atomicXor(p, 5));       // -> 12
  put(atomicExchange(p, 3));  // -> 9

  let refused = atomicCompareExchangeWeak(p, 4, 8);
  put(refused.old_value);       // -> 3
  put(i32(refused.exchanged));  // -> 0
  while !atomicCompareExchangeWeak(p, 3, 9).exchanged {}
  put(atomicLoad(p));  // -> 9

  put(i32(atomicMin(&cells.unsigned_cell, 0xffffffff)));  // -> 5
  put(i32(atomicMax(&cells.unsigned_cell, 0xffffffff)));  // -> 5
}
