// The cases that WGSL defines and SPIR-V does not.
struct In { zero: i32, minus_one: i32, lowest: i32, highest: i32, seven: i32, two: i32 }

// storage 0: 0 -1 -2147483648 2147483647 7 2
@group(0) @binding(0) var<storage> in: In;

// storage 1:
@group(0) @binding(1) var<storage, read_write> out: array<i32>;
var<private> count: u32;
fn put(value: i32) { out[count] = value; count++; }
fn put4(v: vec4i) { for (var i = 0; i < 4; i++) { put(v[i]); } }

@compute @workgroup_size(1)
fn main() {
  let zero = u32(in.zero);
  let seven = u32(in.seven);
  put(in.seven / in.zero);        // -> 7
  put(in.seven % in.zero);        // -> 0
  put(i32(seven / zero));         // -> 7
  put(i32(seven % zero));         // -> 0
  put(in.lowest / in.minus_one);  // -> -2147483648
  put(in.lowest % in.minus_one);  // -> 0
  put(in.lowest / -1);            // -> -2147483648
  put(-in.seven % 2);             // -> -1

  let left = vec4(-in.seven, in.seven, in.lowest, in.seven);
  let right = vec4(in.two, -in.two, in.minus_one, in.zero);
  put4(left / right);    // -> -3 -3 -2147483648 7
  put4(left % right);    // -> -1 1 0 0
  put4(left / in.zero);  // -> -7 7 -2147483648 7
  put4(9 % right);       // -> 1 1 0 0
  var quotient = left;
  quotient /= in.minus_one;
  put4(quotient);  // -> 7 -7 -2147483648 -7

  // Overflow wraps.
  put4(vec4(in.highest + 1, in.highest * in.two, -in.lowest, abs(in.lowest)));  // -> -2147483648 -2 -2147483648*2

  // Shifts count modulo 32.
  let counts = vec4(31, 32, 33, 0xffffffff) + zero;
  put4(vec4(in.seven) << counts);               // -> 0x80000000 7 14 0x80000000
  put4(vec4(in.lowest) >> counts);              // -> -1 0x80000000 0xc0000000 -1
  put4(vec4i(vec4(u32(in.lowest)) >> counts));  // -> 1 0x80000000 0x40000000 1

  // A bit field is cut off at the end of the word.
  put(extractBits(in.lowest, 28 + zero, seven));              // -> -8
  put(i32(extractBits(u32(in.lowest), 28 + zero, seven)));    // -> 8
  put(extractBits(in.minus_one, 40 + zero, seven));           // -> 0
  put(extractBits(in.minus_one, seven, zero));                // -> 0
  put(extractBits(in.seven, zero, 99 + zero));                // -> 7
  put(insertBits(in.seven, in.minus_one, 28 + zero, seven));  // -> 0xf0000007
  put(insertBits(in.seven, in.minus_one, 40 + zero, seven));  // -> 7

  let bits = vec4(in.zero, in.minus_one, in.lowest, in.two);
  put4(countLeadingZeros(bits));              // -> 32 0 0 30
  put4(countTrailingZeros(bits));             // -> 32 0 31 1
  put4(firstLeadingBit(bits));                // -> -1 -1 30 1
  put4(vec4i(firstLeadingBit(vec4u(bits))));  // -> -1 31 31 1
  put4(firstTrailingBit(bits));               // -> -1 0 31 1

  put(clamp(in.zero, in.seven, in.two));  // -> 2
}
