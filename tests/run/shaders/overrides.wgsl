// Overrides are set by name or by id, and otherwise computed from their initializers.
enable f16;

// override given: 3
override given: i32;
// override 7: 2.5
@id(7) override numbered: f32 = 1;
// override enabled: 1
override enabled = false;
// override half: 1.5
override half: f16;
// override largest: 4294967295
override largest = 0u;
// override replaced: 8
override replaced = 1 / (given - 3);

override defaulted = 10;
override derived = given * defaulted + i32(numbered);
override unused: u32;

var<private> initial = array(derived, given);
var<workgroup> items: array<i32, given + 1>;

// storage 0:
@group(0) @binding(0) var<storage, read_write> out: array<i32>;
var<private> count: u32;
fn put(value: i32) { out[count] = value; count++; }

@compute @workgroup_size(given)
fn main(@builtin(local_invocation_index) i: u32) {
  items[i + 1] = i32(i) + 1;
  workgroupBarrier();
  if i != 0 { return; }

  put(given);                           // -> 3
  put(bitcast<i32>(numbered));          // -> 2.5f
  put(select(4, 5, enabled));           // -> 5
  put(i32(half * 2));                   // -> 3
  put(i32(largest));                    // -> -1
  put(replaced);                        // -> 8
  put(derived);                         // -> 32
  put(initial[i]);                      // -> 32
  put(items[given]);                    // -> 3
  put(vec3(1, given, derived)[i + 2]);  // -> 32
}
