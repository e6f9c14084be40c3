// woad check
alias Color = vec4<f32>;
struct Material { tint: Color, weights: array<vec2<f32>, 4> }
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
fn brighten(c: Color, by: f32) -> Color { return c.rgb * by; }
//                                               ^^^^^^^^^^ error: expected `Color` (`vec4<f32>`), found `vec3<f32>` [type-mismatch]
//| guess +0 `c.rgb * by` -> `vec4<f32>(c.rgb * by, 1.0)`: add the missing component
fn reset(p: ptr<function, f32>) { let x: f32 = p; }
//                                             ^ error: expected `f32`, found `ptr<function, f32>` [type-mismatch]
//| fix +0 `p` -> `*p`: read what it points to
fn f(m: Material, i: i32, u: u32, v: vec3<f32>) {
  var x = 1.0;
  _ = brighten(v, i);
//             ^ error: expected `Color` (`vec4<f32>`), found `vec3<f32>` [type-mismatch]
//| note -4 `Color`: the type is declared here
//| guess +0 `v` -> `vec4<f32>(v, 1.0)`: add the missing component
//                ^ error: expected `f32`, found `i32` [type-mismatch]
//| note -4 `f32`: the type is declared here
//| fix +0 `i` -> `f32(i)`: WGSL converts no numbers by itself; convert it
  _ = m.tint + m.weights[0];
//    ^^^^^^^^^^^^^^^^^^^^^ error: `+` cannot be applied to `Color` (`vec4<f32>`) and `vec2<f32>` [operator-mismatch]
//| note: the vectors must have the same size
  _ = i + u;
//    ^^^^^ error: `+` cannot be applied to `i32` and `u32` [operator-mismatch]
//| guess +0 `u` -> `i32(u)`: convert it, if it is below 2147483648
  _ = u * 0.5;
//    ^^^^^^^ error: `*` cannot be applied to `u32` and a float [operator-mismatch]
//| fix +0 `u` -> `f32(u)`: WGSL converts no numbers by itself; convert it
  _ = -u;
//    ^^ error: `-` cannot be applied to `u32` [operator-mismatch]
//| help: an unsigned number has no negative; convert it with `i32` first
  _ = 1 << i;
//    ^^^^^^ error: `<<` cannot be applied to an integer and `i32` [operator-mismatch]
//| guess +0 `i` -> `u32(i)`: convert it, if it is never negative
  x *= i;
//^^^^^^ error: `*=` cannot be applied to `f32` and `i32` [operator-mismatch]
//| fix +0 `i` -> `f32(i)`: WGSL converts no numbers by itself; convert it
  x += v;
//     ^ error: `+=` gives `vec3<f32>` here, which cannot be assigned to `f32` [type-mismatch]
  _ = clamp(v, 0.0, 1.0);
//             ^^^ error: argument 2 of `clamp` should be `vec3<f32>`, not a float [wrong-argument]
//| note: the nearest overload is `clamp(vec3<f32>, vec3<f32>, vec3<f32>)`
//| note +0 `1.0`: argument 3 of `clamp` should be `vec3<f32>`, not a float
//| fix +0 `0.0` -> `vec3<f32>(0.0)`: repeat it in each component
//| fix +0 `1.0` -> `vec3<f32>(1.0)`: repeat it in each component
  _ = mix(v, m.tint, x);
//           ^^^^^^ error: argument 2 of `mix` should be `vec3<f32>`, not `Color` (`vec4<f32>`) [wrong-argument]
//| note: the nearest overload is `mix(vec3<f32>, vec3<f32>, f32)`
//| guess +0 `m.tint` -> `m.tint.xyz`: pick the components
  _ = sqrt(i);
//         ^ error: argument 1 of `sqrt` should be `f32`, not `i32` [wrong-argument]
//| note: the nearest overload is `sqrt(f32)`
//| fix +0 `i` -> `f32(i)`: WGSL converts no numbers by itself; convert it
  _ = max(1, 2, 3);
//    ^^^^^^^^^^^^ error: `max` takes 2 arguments, not 3 [argument-count]
//| note: the nearest overload is `max(i32, i32)`
  _ = select(1, 2, i);
//                 ^ error: argument 3 of `select` should be `bool`, not `i32` [wrong-argument]
//| note: the nearest overload is `select(i32, i32, bool)`
//| guess +0 `i` -> `i != 0`: a number is no condition; compare it with 0
  _ = vec2(x, i);
//    ^^^^^^^^^^ error: `vec2` cannot be made from `f32`, `i32` [no-constructor]
//| note: all its components must have one type
//| fix +0 `i` -> `f32(i)`: WGSL converts no numbers by itself; convert it
  _ = mat3x3<f32>(1.0);
//    ^^^^^^^^^^^^^^^^ error: `mat3x3<f32>` takes 3 columns or 9 numbers, not 1 argument [argument-count]
//| help: WGSL makes no matrix from a scalar or from another size; list the columns, as in `m[0].xyz`
  _ = f32(v);
//    ^^^^^^ error: `f32` cannot be made from `vec3<f32>` [no-constructor]
  _ = Material(v, m.weights);
//             ^ error: expected `Color` (`vec4<f32>`), found `vec3<f32>` [type-mismatch]
//| note -22 `Color`: the type is declared here
//| guess +0 `v` -> `vec4<f32>(v, 1.0)`: add the missing component
  _ = v[x];
//      ^ error: an index must be `i32` or `u32`, not `f32` [not-integer]
//| guess +0 `x` -> `i32(x)`: convert it, which drops the fraction
  reset(x);
//      ^ error: expected `ptr<function, f32>`, found `f32` [type-mismatch]
//| note -21 `ptr<function, f32>`: the type is declared here
//| fix +0 `x` -> `&x`: pass its address
  if v < v {}
//   ^^^^^ error: a condition must be `bool`, not `vec3<bool>` [type-mismatch]
//| guess +0 `v < v` -> `all(v < v)`: vectors compare by component; ask whether `all` or `any` are true
  _ = arrayLength(data);
//                ^^^^ error: `array<u32>` cannot be used as a value [not-loadable]
//| guess +0 `data` -> `&data`: pass its address
  _ = data.length;
//         ^^^^^^ error: `array<u32>` has no member `length` [unknown-member]
//| help: its length is `arrayLength(&data)`
  atomicAdd(&data[0], 1);
//          ^^^^^^^^ error: `atomicAdd` needs a pointer to an atomic, not `ptr<storage, u32, read_write>` [wrong-argument]
//| help: declare the memory as `atomic<u32>` or `atomic<i32>`, and pass its address with `&`
  m.tint = Color();
//^^^^^^ error: cannot assign to `m.tint` [not-assignable]
//| note -25 `m`: `m` is a parameter, and those never change
//| help: copy it into a `var`; or, to change the caller's variable, take a `ptr<function, T>`
}
fn nothing() { return 1.5; }
//                    ^^^ error: this function has no return type, so it cannot return a value [return-value]
//| help: declare one after its parameters: `-> f32`
fn sometimes(b: bool) -> f32 { if b { return 1; } }
// ^^^^^^^^^ error: `sometimes` can reach its end without returning a value [missing-return]
//| help: every path needs a `return` with `f32`; an `if` without `else`, or a `for` or `while`, may be skipped
var<workgroup> counter: atomic<u32>;
fn outvoted() { atomicCompareExchangeWeak(&counter, 1i, 2i); }
//                                                  ^^ error: argument 2 of `atomicCompareExchangeWeak` should be `u32`, not `i32` [wrong-argument]
//| note: the nearest overload is `atomicCompareExchangeWeak(&atomic, u32, u32)`
//| note +0 `2i`: argument 3 of `atomicCompareExchangeWeak` should be `u32`, not `i32`
//| guess +0 `1i` -> `u32(1i)`: convert it, if it is never negative
//| guess +0 `2i` -> `u32(2i)`: convert it, if it is never negative
