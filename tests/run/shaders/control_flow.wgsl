// storage 0: 5
@group(0) @binding(0) var<storage> five: i32;

// storage 1:
@group(0) @binding(1) var<storage, read_write> out: array<i32>;
var<private> count: u32;
fn put(value: i32) { out[count] = value; count++; }

fn classify(n: i32) -> i32 {
  switch n {
    case 0, 2: { return 10; }
    case 1, default: {
      if n > 3 { break; }
      return 20;
    }
    case -1: {}
  }
  return 30;
}

fn first_factor(n: i32) -> i32 {
  for (var a = 2; a < n; a++) {
    for (var b = a; ; b++) {
      if a * b == n { return a; }
      if a * b > n { break; }
    }
  }
  return n;
}

fn size(n: i32) -> i32 {
  if n < 1 { return 0; } else if n < 3 { return 1; } else if n < 4 { return 2; } else { return 3; }
}

@compute @workgroup_size(1)
fn main() {
  for (var i = -1; i < five; i++) { put(classify(i)); }  // -> 30 10 20 10 20 30
  for (var i = 0; i < five; i++) { put(size(i)); }       // -> 0 1 1 2 3
  put(first_factor(five * 7));                           // -> 5
  put(first_factor(five + 2));                           // -> 7

  // `continue` reaches `continuing`, which sees the body's values as they were computed.
  var n = 0;
  loop {
    let doubled = n * 2;
    n++;
    if n == 2 { continue; }
    n++;
    continuing {
      put(doubled);  // -> 0 4 8
      break if n >= five;
    }
  }

  // Inside a switch, `continue` leaves the iteration and `break` only the switch.
  for (var i = 0; i < five; i++) {
    switch i {
      case 1: { continue; }
      case 2: { break; }
      default: {
        switch i {
          case 3: { continue; }
          default: {}
        }
      }
    }
    put(i);  // -> 0 2 4
  }

  // The variables of a loop change together.
  var a = 0;
  var b = 1;
  while b < five * 4 {
    let old = a;
    a = b;
    b += old;
  }
  put(a);  // -> 13
  put(b);  // -> 21

  // A loop may stand in a continuing block, and a body need never reach it.
  var total = 0;
  loop {
    continuing {
      for (var i = 0; i < five; i++) { total += i; }
      break if total > 25;
    }
  }
  loop {
    total++;
    break;
  }
  put(total);  // -> 31
}
