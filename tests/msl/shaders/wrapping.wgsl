// Signed arithmetic wraps around, which in C++ is undefined.
// storage 0: 2147483647 -2147483648 -1
@group(0) @binding(0) var<storage> in: array<i32, 3>;
// storage 1:
@group(0) @binding(1) var<storage, read_write> out: array<i32>;
var<private> count: u32;
fn put(value: i32) { out[count] = value; count++; }
fn put2(v: vec2i) { put(v.x); put(v.y); }

@compute @workgroup_size(1)
fn main() {
  let high = in[0];
  let low = in[1];
  let minus = in[2];
  put(high + 1);                                // -> -2147483648
  put(low - 1 - (minus - high));                // -> -1
  put(high * high * 3 + low);                   // -> -2147483645
  put(-low);                                    // -> -2147483648
  put(abs(low));                                // -> -2147483648
  put(minus << 31);                             // -> -2147483648
  put(low / minus + low % minus);               // -> -2147483648
  put((high + minus * minus) % 7);              // -> -2
  put(dot(vec2(high, low), vec2(2, minus)));    // -> 2147483646
  put(dot4I8Packed(u32(low), u32(high)));       // -> -16256
  put2(-vec2(low, high) - 2);                   // -> 2147483646 2147483647
  put2(abs(vec2(low, minus)));                  // -> -2147483648 1
  put2(sign(vec2(low, high)));                  // -> -1 1
  put2(vec2(high, minus) << vec2(1u, 2u));      // -> -2 -4
  put2(firstLeadingBit(vec2(low, minus)));      // -> 30 -1
  put2(firstTrailingBit(vec2(low, minus + 1))); // -> 31 -1
  put2(countLeadingZeros(vec2(high, minus + 1)));   // -> 1 32
  put2(countTrailingZeros(vec2(low, minus + 1)));   // -> 31 32
  var n = high;
  n++;
  put(n);  // -> -2147483648
  n -= 5;
  put(n);  // -> 2147483643
  var laps = 0;
  for (var i = high - 1; i != low + 1; i++) { laps++; }
  put(laps);  // -> 3
}
