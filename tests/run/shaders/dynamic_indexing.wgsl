// SPIR-V cannot index an array or matrix value, so these go through memory, which must hold the right value.
struct Entry { key: i32, values: array<i32, 2> }

const primes = array(2, 3, 5, 7);
const entries = array(Entry(1, array(10, 11)), Entry(2, array(20, 21)));
const rotation = mat2x2(0, 1, -1, 0);

// storage 0: 1
@group(0) @binding(0) var<storage> one: i32;

// storage 1:
@group(0) @binding(1) var<storage, read_write> out: array<i32>;
var<private> count: u32;
fn put(value: i32) { out[count] = value; count++; }

fn pick(items: array<i32, 3>, i: i32) -> i32 { return items[i]; }
fn multiples(n: i32) -> array<i32, 3> { return array(n, 2 * n, 3 * n); }

@compute @workgroup_size(1)
fn main() {
  put(primes[one + 2]);                        // -> 7
  put(primes[primes[one - 1]]);                // -> 5
  put(entries[one].values[one]);               // -> 21
  put(i32(rotation[one][one - 1]));            // -> -1
  put(vec3(4, 5, 6)[one]);                     // -> 5
  put(array<i32, 100>()[one]);                 // -> 0
  put(i32(array(false, true)[one]));           // -> 1
  put(multiples(one + 4)[one]);                // -> 10
  put(pick(multiples(one), one + 1));          // -> 3
  put(i32((rotation * f32(one + 1))[one].x));  // -> -2

  // A value is a copy: later stores do not reach it.
  var source = multiples(one);
  let copy = source;
  source[one] = 50;
  put(copy[one]);    // -> 2
  put(source[one]);  // -> 50

  // The first use need not come before the others on every path.
  let late = multiples(one + 1);
  if one == 0 { put(late[one]); }
  put(late[one]);  // -> 4

  for (var i = 0; i < 3; i++) {
    let row = multiples(i + one);
    put(row[i]);  // -> 1 4 9
  }
}
