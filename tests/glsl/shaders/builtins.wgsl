// Functions and operators that GLSL has in another form, with another type or precision, or not at all.

// storage 0: 0 1 0x3c01
@group(0) @binding(0) var<storage> given: array<u32, 3>;
// storage 1:
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
var<private> count: u32;
fn put(value: u32) { out[count] = value; count++; }
fn put2(v: vec2u) { put(v.x); put(v.y); }
fn putf(value: f32) { put(bitcast<u32>(value)); }

var<workgroup> counter: atomic<u32>;

@compute @workgroup_size(1)
fn main() {
  let zero = given[0];
  let one = given[1];
  let x = f32(one);

  putf(-7.5 * x % 2);                               // -> -1.5f
  putf(round(2.5 * x));                             // -> 2f
  putf(fma(x, 2, 3) * 2);                           // -> 10f
  putf(frexp(-12 * x).fract);                       // -> -0.75f
  put(u32(frexp(vec2(12 * x)).exp.y));              // -> 4
  putf(modf(-2.5 * x).whole);                       // -> -2f
  putf(quantizeToF16(vec3(x + 0x1p-12)).z);         // -> 1f
  putf(unpack2x16float(given[2]).x + 4096);         // -> 4097.0009765625f
  put(countOneBits(one * 7) * 100000);              // -> 300000
  put(firstLeadingBit(one << 20) << 16);            // -> 0x140000
  put(u32(firstLeadingBit(-i32(one))));             // -> -1
  put2(firstTrailingBit(vec2(zero, 8)));            // -> -1 3
  put(extractBits(one * 0xf0, 3, 3 * one));         // -> 6
  put(insertBits(zero, 5, 4 * one, 3));             // -> 0x50

  let a = vec2(one, zero) == vec2(1);
  let b = vec2(one) > vec2(zero);
  put2(vec2u(a & b));                               // -> 1 0
  put2(vec2u(!a | vec2(false)));                    // -> 0 1
  put2(select(vec2(3u), vec2(4u), a));              // -> 4 3

  atomicStore(&counter, 9);
  atomicSub(&counter, 2 * one);
  put(u32(atomicCompareExchangeWeak(&counter, 8, 1).exchanged));  // -> 0
  put(u32(atomicCompareExchangeWeak(&counter, 7, 3).exchanged));  // -> 1
  put(atomicLoad(&counter));                                      // -> 3
}
