// Operands are evaluated once, from left to right. `trace` gathers the digits that `step` was given.
// storage 0: 1 0
@group(0) @binding(0) var<storage> in: vec2i;

// storage 1:
@group(0) @binding(1) var<storage, read_write> out: array<i32>;
var<private> count: u32;
fn put(value: i32) { out[count] = value; count++; }

var<private> trace: i32;
var<private> items: array<i32, 4>;

fn step(digit: i32) -> i32 {
  trace = trace * 10 + digit;
  return digit;
}

fn put_trace() {
  put(trace);
  trace = 0;
}

fn overwrite() -> i32 {
  items[1] = 100;
  return 1;
}

fn increment(p: ptr<function, i32>) -> i32 {
  *p += 1;
  return *p;
}

@compute @workgroup_size(1)
fn main() {
  let yes = in.x == 1;
  let no = in.y == 1;
  _ = step(1) + step(2) * step(3);                    put_trace();  // -> 123
  _ = vec3(step(1), step(2), step(3))[step(1)];       put_trace();  // -> 1231
  _ = select(step(1), step(2), step(3) > 0);          put_trace();  // -> 123
  items[step(1)] = step(2);                           put_trace();  // -> 12
  items[step(1)] += step(2);                          put_trace();  // -> 12
  items[step(3)]++;                                   put_trace();  // -> 3

  _ = no && step(1) > 0;                              put_trace();  // -> 0
  _ = yes || step(1) > 0;                             put_trace();  // -> 0
  _ = (yes && step(1) < 0) || step(2) > 0;            put_trace();  // -> 12
  _ = no & (step(1) > 0);                             put_trace();  // -> 1
  _ = false && step(1) > 0;                           put_trace();  // -> 0

  if step(1) < 0 {} else if step(2) > 0 {} else if step(3) > 0 {}
  put_trace();  // -> 12
  for (var i = step(1); step(2) > i; i += step(3)) { step(4); }
  put_trace();  // -> 12432

  // A load happens before a call to its right, and after one to its left.
  items[1] = in.x;
  put(items[1] + overwrite() + items[1]);  // -> 102
  items[1] = in.x;
  items[1] += overwrite();
  put(items[1]);  // -> 2
  items[1] = in.x;
  put(items[overwrite()]);  // -> 100

  var n = in.x;
  put(n * 100 + increment(&n) * 10 + n);  // -> 122
}
