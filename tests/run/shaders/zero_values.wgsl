// A variable without an initializer is zero each time that its declaration is reached.
struct Record { flag: bool, items: array<i32, 3>, m: mat2x2f }

// storage 0: 3
@group(0) @binding(0) var<storage> three: i32;

// storage 1:
@group(0) @binding(1) var<storage, read_write> out: array<i32>;
var<private> count: u32;
fn put(value: i32) { out[count] = value; count++; }

var<private> untouched: Record;

fn fresh(i: i32) -> i32 {
  var items: array<i32, 3>;
  items[i] += 1;
  return items[0] + items[1] + items[2];
}

@compute @workgroup_size(1)
fn main() {
  put(i32(untouched.flag) + untouched.items[three - 1] + i32(untouched.m[1].y));  // -> 0

  for (var i = 0; i < three; i++) {
    var scalar: i32;
    scalar += i + 1;
    put(scalar);  // -> 1 2 3
  }

  for (var i = 0; i < three; i++) {
    var record: Record;
    put(i32(record.flag) + record.items[0] + record.items[1] + i32(record.m[1].x));  // -> 0*3
    record.flag = true;
    record.items[i] = 10;
    record.m[1][i % 2] = 100;
  }

  for (var i = 0; i < three; i++) {
    var sometimes: i32;
    if i == 1 { sometimes = 5; }
    put(sometimes);  // -> 0 5 0
  }

  var n = 0;
  loop {
    continuing {
      var step: vec2i;
      step[n % 2] += 1;
      n += 1;
      put(step.x + step.y);  // -> 1*3
      break if n >= three;
    }
  }

  for (var i = 0; i < three; i++) { put(fresh(i)); }  // -> 1*3
}
