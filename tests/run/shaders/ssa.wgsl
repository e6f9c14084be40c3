// Variables in SSA values, and those that go back to memory part of the way through.
struct Inner { v: vec3f, m: mat2x2f }
struct Outer { n: i32, inner: Inner }

// storage 0: 5
@group(0) @binding(0) var<storage> five: i32;

// storage 1:
@group(0) @binding(1) var<storage, read_write> out: array<i32>;
var<private> count: u32;
fn put(value: i32) { out[count] = value; count++; }

fn parts(n: i32) {
  var whole = Outer(n, Inner(vec3(f32(n)), mat2x2f()));
  for (var i = 0; i < n; i++) {
    let before = whole;
    if i % 2 == 0 { whole.inner.v.y += 1; } else { whole.inner.m[1].x += before.inner.v.y; }
    whole.inner.v = whole.inner.v.zyx;
    whole.n = before.n * 2;
  }
  put(whole.n);
  put(i32(whole.inner.v.y));
  put(i32(whole.inner.m[1][0]));
}

// Each phi takes the other's value from the lap before.
fn swapped(n: i32) -> i32 {
  var a = 1;
  var b = 2;
  for (var i = 0; i < n; i++) {
    let old = a;
    a = b;
    b = old;
  }
  return a * 10 + b;
}

// `seldom` has a phi at the start of the loop, and cannot afford one after the switch.
fn retires_in_a_loop(n: i32) -> i32 {
  var seldom = 1;
  for (var i = 0; i < n; i++) {
    switch i {
      case 0 {} case 1 {} case 2 { seldom *= 3; } case 3 {} case 4 {} case 5 {} case 6 {} case 7 {} default {}
    }
  }
  return seldom;
}

// Too many variables change before too many exits.
fn retires_at_an_exit(n: i32) -> i32 {
  var a = 0; var b = 0; var c = 0; var d = 0; var e = 0; var f = 0; var g = 0; var h = 0; var i = 0;
  var j = 0; var k = 0; var l = 0; var m = 0; var o = 0; var p = 0; var q = 0; var r = 0;
  loop {
    a++; b++; c++; d++; e++; f++; g++; h++; i++; j++; k++; l++; m++; o++; p++; q++; r++;
    if n == 0 { break; } if n == 1 { break; } if n == 2 { break; } if n == 3 { break; } if n == 4 { break; }
    a += 100;
    if n == 5 { break; } if n == 6 { break; } if n == 7 { break; } if n == 8 { break; } if r == 2 { break; }
  }
  return a + b + c + d + e + f + g + h + i + j + k + l + m + o + p + q + r;
}

// The branch in `continuing` has no way to its end.
fn leaves_both_arms(n: i32) -> i32 {
  var sum = 0;
  loop {
    sum += 10;
    continuing {
      loop {
        if sum > 10 { sum += 1; break; } else { sum += 2; break; }
      }
      break if sum > n;
    }
  }
  return sum;
}

@compute @workgroup_size(1)
fn main() {
  parts(five);                        // -> 160 8 13
  put(swapped(five));                 // -> 21
  put(swapped(five - 1));             // -> 12
  put(retires_in_a_loop(five));       // -> 3
  put(retires_in_a_loop(five - 3));   // -> 1
  put(retires_at_an_exit(five - 2));  // -> 17
  put(retires_at_an_exit(five + 2));  // -> 117
  put(retires_at_an_exit(five * 2));  // -> 234
  put(leaves_both_arms(five * 4));    // -> 23
}
