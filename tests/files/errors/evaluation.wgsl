// woad check
const_assert 1 + 1 == 3;
//           ^^^^^^^^^^ error: this assertion is false [false-assertion]
const a = 2147483648i;
//        ^^^^^^^^^^^ error: this literal is out of the range of `i32` [literal-range]
const b: u32 = -1;
//             ^^ error: -1 is out of the range of u32 [const-evaluation]
const c = 1e39f;
//        ^^^^^ error: this literal is out of the range of `f32` [literal-range]
const d = 0x1.0000001p0f;
//        ^^^^^^^^^^^^^^ error: `f32` cannot hold this hexadecimal literal exactly [literal-range]
const e = 9223372036854775807 + 1;
//        ^^^^^^^^^^^^^^^^^^^^^^^ error: 9223372036854775807 + 1 does not fit in 64 bits [const-evaluation]
const f = 3e38f * 2;
//        ^^^^^^^^^ error: 6.0000000109955115e+38 is out of the range of f32 [const-evaluation]
const g = sqrt(-1);
//        ^^^^^^^^ error: `sqrt(-1)` has no finite value [const-evaluation]
const h = 3u << 31;
//        ^^^^^^^^ error: 3 << 31 is out of the range of u32 [const-evaluation]
const i = i32(-2147483648) / -1;
//        ^^^^^^^^^^^^^^^^^^^^^ error: -2147483648 / -1 is out of the range of i32 [const-evaluation]
const j = length(vec2(3e38f));
//        ^^^^^^^^^^^^^^^^^^^ error: 9.000000032986535e+76 is out of the range of f32 [const-evaluation]
const k = bitcast<f32>(0x7f800000);
//        ^^^^^^^^^^^^^^^^^^^^^^^^ error: the result is infinite [const-evaluation]
fn with_runtime(x: u32, y: f32) {
  _ = x / 0;
//    ^^^^^ error: division by zero [const-evaluation]
  _ = x >> 32;
//    ^^^^^^^ error: a 32-bit value cannot be shifted by 32 bits [const-evaluation]
  _ = clamp(y, 2, 1);
//    ^^^^^^^^^^^^^^ error: the low bound of `clamp`, 2, is above the high bound, 1 [const-evaluation]
  _ = extractBits(x, 30, 3);
//    ^^^^^^^^^^^^^^^^^^^^^ error: 3 bits from offset 30 do not fit in 32 [const-evaluation]
  _ = smoothstep(1, 1, y);
//    ^^^^^^^^^^^^^^^^^^^ error: both edges of `smoothstep` are 1 [const-evaluation]
  // These are not errors: a `let` is a runtime value, and `&&` guards its right side.
  let zero = 0u;
  _ = x / zero;
  _ = false && 1 / 0 == 0;
}
const_assert 2147483647i + 1i == -2147483648;
const_assert -7 % 3 == -1 && 7 / -2 == -3 && 5--2 == 7;
const_assert round(2.5) == 2 && u32(1e20f) == 4294967040 && i32(-3.9) == -3;
const_assert frexp(8.0).exp == 4 && modf(-1.5).whole == -1;
const_assert all(mat2x3(1, 2, 3, 4, 5, 6) * vec2(1, 10) == vec3(41, 52, 63));
const_assert determinant(mat3x3(2, 0, 1, 1, 3, 2, 1, 1, 4)) == 18;
const_assert pack4xI8Clamp(vec4(1, -200, 200, -1)) == 0xff7f8001;
const_assert bitcast<u32>(4000000000) == 4000000000 && bitcast<u32>(-1) == 0xffffffff;
