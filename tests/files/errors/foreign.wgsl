// woad check
layout(location = 0) in vec2 uv;
//< error: WGSL has no `layout` [foreign-syntax]
//| help: WGSL has attributes for this: `@location(0)`, `@group(0) @binding(0)`, `@workgroup_size(64)`
uniform float time;
//< error: WGSL has no `uniform` [foreign-syntax]
//| help: declare `@group(0) @binding(0) var<uniform> name: Type;`, or a plain `var` for a texture or sampler
void main() { gl_FragColor = vec4(1.0); }
//< error: a function starts with `fn`, and has its return type last [foreign-syntax]
//| guess +0 `void main()` -> `fn main()`: write it so
float twice(float x) { return 2.0 * x; }
//< error: a function starts with `fn`, and has its return type last [foreign-syntax]
//| guess +0 `float twice(float x)` -> `fn twice(x: f32) -> f32`: write it so
struct Vertex { float3 position; }
//              ^^^^^^^^^^^^^^^ error: in WGSL the type comes after the name [foreign-syntax]
//| guess +0 `float3 position` -> `position: vec3f`: write `position: vec3f`
struct Semantic { position: vec4f : SV_Position }
//                                ^ error: WGSL has no semantics [foreign-syntax]
//| help: put `@location(0)` or `@builtin(position)` before the name
function javascript() {}
//< error: WGSL has no `function` [foreign-syntax]
//| guess +0 `function` -> `fn`: in WGSL this is `fn`
fn typescript(): f32 { return 1; }
//             ^ error: expected `{`, found `:` [unexpected-token]
//| fix +0 `:` -> ` ->`: a return type follows `->`
fn untyped(a, b) {}
//          ^ error: expected `:`, found `,` [unexpected-token]
//| help: give `a` a type, as in `a: f32`
fn modifies(inout x: f32) {}
//          ^^^^^ error: WGSL has no `inout` parameters [foreign-syntax]
//| help: take a pointer, as in `p: ptr<function, f32>`, and pass `&variable`
[[group(0), binding(0)]] var<uniform> early: f32;
//< error: `[[...]]` is how early drafts of WGSL wrote attributes [foreign-syntax]
//| guess +0 `[[group(0), binding(0)]]` -> `@group(0) @binding(0)`: an attribute starts with `@`
type Old = f32;
//< error: WGSL has no `type` [foreign-syntax]
//| help: name a type with `alias Name = Type;`
@stage(fragment) fn old_stage(@builtin(frag_coord) at: vec4f) -> void {}
//< error: there is no attribute `@stage` [unknown-attribute]
//| guess +0 `stage(fragment)` -> `fragment`: today's WGSL writes `@fragment`
//                                     ^^^^^^^^^^ error: `frag_coord` is not a built-in value [unknown-builtin-value]
//| guess +0 `frag_coord` -> `position`: in WGSL this is `position`
//                                                               ^^^^ error: there is no type `void` [unknown-name]
//| help: a function that returns nothing has no `->` and no return type
var<push_constant> pushed: f32;
//  ^^^^^^^^^^^^^ error: there is no address space `push_constant` [unknown-name]
//| guess +0 `push_constant` -> `immediate`: in WGSL this is `immediate`
fn declarations() {
  float x = 1.0;
//^^^^^^^ error: in WGSL the type comes after the name [foreign-syntax]
//| guess +0 `float x` -> `var x: f32`: write `var x: f32`
  const vec3 up = vec3(0, 1, 0);
//^^^^^^^^^^^^^ error: in WGSL the type comes after the name [foreign-syntax]
//| guess +0 `const vec3 up` -> `const up: vec3f`: write `const up: vec3f`
  let mut n = 0;
//^^^^^^^ error: WGSL has no `let mut` [foreign-syntax]
//| fix +0 `let mut` -> `var`: declare what changes with `var`
  let later;
//         ^ error: a `let` needs a value [missing-initializer]
//| guess +0 `let` -> `var`: to assign it later, declare it with `var`
  var list: f32[4];
//             ^ error: an array type has no brackets in WGSL [foreign-syntax]
//| help: write it as in `name: array<f32, 4>`
  var open: vec3<f32 = up;
//              ^ error: this `<` is never closed with `>` [unexpected-token]
  let items = [1, 2];
//            ^ error: WGSL has no such literal [foreign-syntax]
//| help: call the type, as in `array(1, 2, 3)`, `array<f32, 2>(a, b)` or `MyStruct(a, b)`
  let light = Light { power: 1.0 };
//                  ^ error: a struct is made by calling it [foreign-syntax]
//| help: write `Light(...)`, with a value for each member in order
  fn nested() {}
//^^ error: `fn` is allowed only at module scope, outside all functions [misplaced-declaration]
}
fn expressions(a: f32, i: i32, v: vec3f) {
  _ = lerp(a, frac(a), ddx(a));
//    ^^^^ error: there is no function `lerp` [unknown-name]
//| guess +0 `lerp` -> `mix`: in WGSL this is `mix`
//            ^^^^ error: there is no function `frac` [unknown-name]
//| guess +0 `frac` -> `fract`: in WGSL this is `fract`
//                     ^^^ error: there is no function `ddx` [unknown-name]
//| guess +0 `ddx` -> `dpdx`: in WGSL this is `dpdx`
  _ = float4x4() * int2() * mat3();
//    ^^^^^^^^ error: there is no function `float4x4` [unknown-name]
//| guess +0 `float4x4` -> `mat4x4f`: in WGSL this is `mat4x4f`
//                 ^^^^ error: there is no function `int2` [unknown-name]
//| guess +0 `int2` -> `vec2i`: in WGSL this is `vec2i`
//                          ^^^^ error: there is no function `mat3` [unknown-name]
//| guess +0 `mat3` -> `mat3x3f`: in WGSL this is `mat3x3f`
  _ = mod(a, 2.0) + atan(a, a) + gl_FragCoord.x;
//    ^^^ error: `mod` is a reserved word in WGSL [reserved-word]
//| help: GLSL's `mod(x, y)` is `x - y * floor(x / y)`; the `%` operator differs from it for negative numbers
//                  ^^^^^^^^^^ error: `atan` takes 1 argument, not 2 [argument-count]
//| guess +0 `atan` -> `atan2`: did you mean `atan2`?
//                               ^^^^^^^^^^^^ error: there is no variable or constant `gl_FragCoord` [unknown-name]
//| help: take it as a parameter of the fragment shader: `@builtin(position) position: vec4f`
  _ = (float)i;
//    ^^^^^^^ error: WGSL has no casts [foreign-syntax]
//| help: convert with `f32(value)`
  _ = i as f32;
//      ^^ error: WGSL has no `as` [foreign-syntax]
//| help: convert with `f32(value)`
  _ = a ** 2.0;
//       ^^^^^ error: `*` needs a pointer, not a float [not-pointer]
//| help: WGSL has no `**`; write `pow(x, y)`
  _ = a ^ 2.0;
//    ^^^^^^^ error: `^` cannot be applied to `f32` and a float [operator-mismatch]
//| help: `^` is the exclusive or of integers; for a power, write `pow(x, y)`
  _ = +a;
//    ^ error: WGSL has no unary `+` [foreign-syntax]
//| guess +0 `+` -> ``: remove it
  _ = 1.0F;
//    ^^^^ error: `1.0F` is not a number [bad-literal]
//| guess +0 `F` -> `f`: a suffix is lower-case
  _ = 0b101;
//    ^^^^^ error: `0b101` is not a number [bad-literal]
//| help: a number is decimal, or hexadecimal after `0x`, and may end in `i`, `u`, `f` or `h`
  _ = v.length();
//      ^^^^^^ error: WGSL has no methods [foreign-syntax]
//| help: pass the value to a function, as in `length(v)`, or `arrayLength(&a)` for an array in a buffer
  _ = v[i++];
//       ^^ error: `++` and `--` are statements, and have no value [foreign-syntax]
//| help: move the step to a statement of its own
  _ = a === a;
//      ^^^ error: WGSL has no `===` [foreign-syntax]
//| fix +0 `===` -> `==`: write `==`
  _ = "text";
//    ^^^^^^ error: WGSL has no strings or characters [bad-character]
  _ = a − 1;
//      ^ error: the character U+2212 has no meaning in WGSL [bad-character]
//| fix +0 `−` -> `-`: it only looks like `-`
  _ = max(a < 1, a > 2);
//                   ^ error: expected `)`, found `2` [unexpected-token]
//| help: `a < b, c > d` reads as a template list; put each comparison in parentheses
}
fn statements(a: f32) -> f32 {
  var i = 0;
  ++i;
//^^ error: `++` comes after the variable in WGSL [foreign-syntax]
//| fix +0 `++i` -> `i++`: write `i++`
  i == 1;
//  ^^ error: expected an assignment or a call, found `==` [unexpected-token]
//| guess +0 `==` -> `=`: to assign, write `=`
  if i = 1 {}
//     ^ error: an assignment is a statement, and has no value [foreign-syntax]
//| guess +0 `=` -> `==`: to compare, write `==`
  if (a > 1) {} elseif (a > 0) {} else {}
//              ^^^^^^ error: WGSL has no `elseif` [foreign-syntax]
//| guess +0 `elseif` -> `else if`: in WGSL this is `else if`
  for i in 0..4 {}
//    ^ error: expected `(`, found `i` [unexpected-token]
//| help: write a `for` loop as in `for (var i = 0; i < count; i++) { ... }`
  do { i++; } while (i < 4);
//^^ error: WGSL has no `do` [foreign-syntax]
//| help: write `loop { ... continuing { break if !condition; } }`
  switch i { case 1 { fallthrough; } default {} }
//                    ^^^^^^^^^^^ error: WGSL has no `fallthrough` [foreign-syntax]
//| help: a case never falls through; list the selectors together, as in `case 1, 2 { ... }`
  a
//^ error: an expression is not a statement in WGSL [foreign-syntax]
//| guess +0 `a` -> `return a;`: to make it the result, return it
}
