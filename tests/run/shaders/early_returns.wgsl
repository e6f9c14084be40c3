// With a barrier in the pipeline, a function's returns are merged into one, from any depth.

// storage 0: 0 1 2 3 4
@group(0) @binding(0) var<storage> n: array<u32, 5>;
// storage 1:
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

var<private> next: u32;
fn put(value: u32) { out[next] = value; next++; }

fn deep(x: u32) -> u32 {
  if x == 0 { return 100; }
  var sum = 0u;
  for (var i = 0u; i < 3; i++) {
    switch x {
      case 1 { if i == 1 { return 200 + sum; } }
      case 2 { loop { if i == 2 { return 300 + sum; } break; } sum += 10; }
      default { continue; }
    }
    for (var j = 0u; j < 2; j++) { sum++; }
  }
  if x == 3 { return 400 + sum; }
  loop { return 500; }
}

fn put_unless_odd(x: u32) {
  while x % 2 == 1 { return; }
  put(x);
}

@compute @workgroup_size(1)
fn main() {
  put(deep(n[0]));       // -> 100
  put(deep(n[1]));       // -> 202
  put(deep(n[2]));       // -> 324
  put(deep(n[3]));       // -> 400
  put(deep(n[4]));       // -> 500
  put_unless_odd(n[3]);
  put_unless_odd(n[4]);  // -> 4
  storageBarrier();
}
