// woad check
// Each mistake gives one error, and hides none of the others.
struct Broken { a: , b: f32 }
//                 ^ error: expected a type, found `,` [unexpected-token]
struct Commas {
  a: f32
//      ^ error: expected `,` after this type [missing-comma]
//| fix +0 `` -> `,`: add `,`
  b: f32;
//      ^ error: members and parameters are separated by `,`, not `;` [missing-comma]
//| fix +0 `;` -> `,`: write `,`
}
const lost = 1 +;
//              ^ error: expected an expression, found `;` [unexpected-token]
fn bad_signature(a: f32, 3) -> f32 { let x: u32 = 1.5; return a; }
//                       ^ error: expected a name, found `3` [unexpected-token]
//                                                ^^^ error: expected `u32`, found a float [type-mismatch]
//| guess +0 `1.5` -> `u32(1.5)`: convert it, which drops the fraction
fn uses(b: Broken, c: Commas) -> f32 {
  let first = (lost + ;
//                    ^ error: expected an expression, found `;` [unexpected-token]
  let second = max(1, 2
  let third = first + second + b.a + c.b + bad_signature(1)
//^^^ error: expected `)`, found the keyword `let` [unexpected-token]
//| note -1 `(`: this `(` is still open
//                                                         ^ error: expected `;` at the end of this statement [missing-semicolon]
//| fix +0 `` -> `;`: add `;`
  if third > { c.missing = 1; }
//           ^ error: expected an expression, found `{` [unexpected-token]
//               ^^^^^^^ error: `Commas` has no member `missing` [unknown-member]
//| note: it has `a` and `b`
  for (var i = 0, i < 3; i++) { let wrong: bool = 1; _ = i; }
//              ^ error: expected `;`, found `,` [unexpected-token]
//                                                ^ error: expected `bool`, found an integer [type-mismatch]
//| guess +0 `1` -> `1 != 0`: a number is no condition; compare it with 0
  switch 1 {
    case 1: _ = 1; break;
//          ^ error: the body of a case needs braces [missing-braces]
//| help: write `case 1 { ... }`; it needs no `break`, and `case 1, 2 { ... }` serves several values
    default { _ = absent; }
//                ^^^^^^ error: there is no variable or constant `absent` [unknown-name]
  }
  return third +;
//              ^ error: expected an expression, found `;` [unexpected-token]
}
fn lacks_close(x: f32) -> f32 {
  for (var i = 0; i < 4; i++) {
    if x > 1.0 {
//             ^ error: this `{` is never closed with `}` [unbalanced-brace]
//| note +5 `@`: it should be closed before this
      return 1.0;
  }
  return 0.0;
}
@fragment fn after() { _ = lacks_close(true); }
//                                     ^^^^ error: expected `f32`, found `bool` [type-mismatch]
//| note -7 `f32`: the type is declared here
//| guess +0 `true` -> `f32(true)`: WGSL converts no numbers by itself; convert it
// What a broken declaration would have hidden is not mistaken for it.
var<private> shadowed: bool;
fn parameter(shadowed: vec2f -> f32 { return shadowed.x; }
//                           ^^ error: expected `,` or `)`, found `->` [unexpected-token]
fn local(x: bool) { { let x = vec2(1, ; _ = x.y; } }
//                                    ^ error: expected an expression, found `;` [unexpected-token]
