// woad check
enable shader-f16;
//           ^ error: expected `;`, found `-` [unexpected-token]
//| help: `enable` takes WGSL's name, such as `f16` or `clip_distances`, and not that of the device feature
stuct Light { power: f32 }
//< error: `stuct` is not a keyword [unexpected-token]
//| guess +0 `stuct` -> `struct`: did you mean `struct`?
cosnt limit = 1;
//< error: `cosnt` is not a keyword [unexpected-token]
//| guess +0 `cosnt` -> `const`: did you mean `const`?
@group(0) binding(0) var<uniform> first: f32;
//        ^^^^^^^ error: an attribute starts with `@` [unexpected-token]
//| guess +0 `` -> `@`: add it
struct Input { location(0) uv: vec2f }
//             ^^^^^^^^ error: an attribute starts with `@` [unexpected-token]
//| guess +0 `` -> `@`: add it
struct Unclosed {
//              ^ error: this `{` is never closed with `}` [unbalanced-brace]
//| note +3 `@`: it should be closed before this
  x: f32,

@group(0) @binding(1) var<uniform> second: Unclosed;
@group(0) @binding(2) var picture: texture_2d<f32>;
@group(0) @binding(3) var linear: sampler;
uniform sampler2D old_picture;
//< error: WGSL has no `uniform` [foreign-syntax]
//| help: declare `@group(0) @binding(0) var<uniform> name: Type;`, or a plain `var` for a texture or sampler
groupshared float tile[64];
//< error: WGSL has no `groupshared` [foreign-syntax]
//| help: declare `var<workgroup> name: Type;` at module scope
float weights[4];
//< error: in WGSL the type comes after the name [foreign-syntax]
//| help: write `var<private> weights: array<f32, 4>`
pub fn visible() {}
//< error: WGSL has no `pub` [foreign-syntax]
//| help: remove it: every declaration at module scope is visible in the whole module
fn borrowed(p: &mut vec2f) {}
//             ^ error: WGSL has no `&` types [foreign-syntax]
//| help: take a pointer, as in `p: ptr<function, f32>`, and pass `&variable`
fn defaulted(r: f32 = 1.0) {}
//                  ^ error: members and parameters have no default values in WGSL [foreign-syntax]
[numthreads(64, 1, 1)]
//< error: WGSL has no attributes in brackets [foreign-syntax]
//| guess +0 `[numthreads(64, 1, 1)]` -> `@compute @workgroup_size(64, 1, 1)`: an attribute starts with `@`
fn hlsl(@builtin(global_invocation_id) id: vec3u) {}
[[stage(fragment)]] fn early(@location(0) x: f32) {}
//< error: `[[...]]` is how early drafts of WGSL wrote attributes [foreign-syntax]
//| guess +0 `[[stage(fragment)]]` -> `@fragment`: an attribute starts with `@`
fragment fn bare(@location(0) x: f32) {}
//< error: an attribute starts with `@` [unexpected-token]
//| guess +0 `` -> `@`: add it
@compute @workgroup_size(1) fn narrow(@builtin(global_invocation_id) id: u32) { _ = id.x; }
//                                             ^^^^^^^^^^^^^^^^^^^^ error: `global_invocation_id` must be `vec3u`, not `u32` [builtin-type]
fn tail(p: vec2f) -> f32 { length(p) - 1.0 }
//                         ^^^^^^^^^^^^^^^ error: an expression is not a statement in WGSL [foreign-syntax]
//| guess +0 `length(p) - 1.0` -> `return length(p) - 1.0;`: to make it the result, return it
fn typos(x: f32) -> f32 {
  lte half = x / 2;
//^^^ error: `lte` is not a keyword [unexpected-token]
//| guess +0 `lte` -> `let`: did you mean `let`?
  whlie (x > half) {}
//^^^^^ error: `whlie` is not a keyword [unexpected-token]
//| guess +0 `whlie` -> `while`: did you mean `while`?
  fro (var i = 0; i < 4; i++) {}
//^^^ error: `fro` is not a keyword [unexpected-token]
//| guess +0 `fro` -> `for`: did you mean `for`?
  retrun half;
//^^^^^^ error: `retrun` is not a keyword [unexpected-token]
//| guess +0 `retrun` -> `return`: did you mean `return`?
}
fn statements(x: f32, c: bool) {
  let w = if c { 1 } else { 2 };
//        ^^ error: `if` is a statement, and has no value [foreign-syntax]
//| help: use `select(if_false, if_true, condition)`, or assign to a `var` in each branch
  _ = c and c;
//      ^^^ error: WGSL has no `and` [foreign-syntax]
//| guess +0 `and` -> `&&`: write `&&`
  var j = 0, m = 1;
//         ^ error: a declaration has only one name in WGSL [foreign-syntax]
//| help: write a `var` for each
  _ = float[2](1, 2);
//            ^ error: WGSL has no such literal [foreign-syntax]
//| help: call the type, as in `array(1, 2, 3)`, `array<f32, 2>(a, b)` or `MyStruct(a, b)`
  var list: [f32; 4];
//          ^ error: an array type has no brackets in WGSL [foreign-syntax]
//| help: write it as in `name: array<f32, 4>`
  if c {} else (x > 1) {}
//             ^ error: expected `{`, found `(` [unexpected-token]
//| guess +0 `else` -> `else if`: to give a condition, write `else if`
  if (c); {} else {}
//      ^ error: a `;` cannot come before the body [unexpected-token]
//| fix +0 `;` -> ``: remove it
  workgroupBarrier;
//                ^ error: expected an assignment or a call, found `;` [unexpected-token]
//| guess +0 `` -> `()`: to call a function, add `()`
  [unroll] for (var i = 0; i < 4; i++) {}
//^^^^^^^^ error: WGSL has no hints for loops and branches [foreign-syntax]
//| guess +0 `[unroll]` -> ``: remove it
  for (n = 0; n < 4; n++) {}
//     ^ error: there is no variable or constant `n` [unknown-name]
//| guess +0 `` -> `var `: declare it
  _ = Math.sin(x);
//    ^^^^^ error: WGSL's functions are in no namespace [foreign-syntax]
//| guess +0 `Math.` -> ``: write `sin` alone
  _ = vec3<f32(0.0);
//    ^^^^ error: expected a value, but `vec3` is a type [misused-name]
//| help: the `<` after it is never closed with `>`
}
fn meanings(w: u32, h: u32, d: i32, uv: vec2f) {
  let aspect: f32 = w / h;
//                  ^^^^^ error: expected `f32`, found `u32` [type-mismatch]
//| guess +0 `w / h` -> `f32(w) / f32(h)`: convert before dividing, since a division of integers drops the fraction
  _ = w > d;
//    ^^^^^ error: `>` cannot be applied to `u32` and `i32` [operator-mismatch]
//| guess +0 `d` -> `u32(d)`: convert it, if it is never negative
  var sum = 0;
  sum += 0.5;
//^^^^^^^^^^ error: `+=` cannot be applied to `i32` and a float [operator-mismatch]
//| guess -1 `0` -> `0.0`: `sum` is an `i32` because it starts as `0`; to make it an `f32`, write `0.0`
  sum = uv.x;
//      ^^^^ error: expected `i32`, found `f32` [type-mismatch]
//| guess +0 `uv.x` -> `i32(uv.x)`: convert it, which drops the fraction
//| guess -2 `0` -> `0.0`: `sum` is an `i32` because it starts as `0`; to make it an `f32`, write `0.0`
  _ = sin(sum);
//        ^^^ error: argument 1 of `sin` should be `f32`, not `i32` [wrong-argument]
//| note: the nearest overload is `sin(f32)`
//| guess -3 `0` -> `0.0`: `sum` is an `i32` because it starts as `0`; to make it an `f32`, write `0.0`
//| guess +0 `sum` -> `f32(sum)`: WGSL converts no numbers by itself; convert it
  let seed = 0x9E3779B9;
//           ^^^^^^^^^^ error: 2654435769 is out of the range of i32 [const-evaluation]
//| guess +0 `0x9E3779B9` -> `0x9E3779B9u`: make it a `u32`
  _ = select(uv.x > 1.0, 1.0, 0.0);
//           ^^^^^^^^^^ error: `select` takes its condition last, as in `select(if_false, if_true, condition)` [wrong-argument]
//| guess +0 `select(uv.x > 1.0, 1.0, 0.0)` -> `select(0.0, 1.0, uv.x > 1.0)`: turn the arguments around
  _ = textureSample(picture, uv);
//    ^^^^^^^^^^^^^^^^^^^^^^^^^^ error: on `texture_2d<f32>`, `textureSample` takes 3 or 4 arguments, not 2 [argument-count]
//| note: the nearest overload is `textureSample(t: texture_2d<f32>, s: sampler, coords: vec2f)`
  _ = textureSample(linear, picture, uv);
//                  ^^^^^^ error: `textureSample` takes the texture first [wrong-argument]
//| help: swap the first two arguments
  picture[vec2(w, h)] = vec4f();
//^^^^^^^ error: `texture_2d<f32>` cannot be indexed [not-indexable]
//| help: read a texel with `textureLoad`, and write one with `textureStore`
}
