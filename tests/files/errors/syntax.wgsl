// woad check
enable f16
//        ^ error: expected `;` at the end of this statement [missing-semicolon]
//| fix +0 `` -> `;`: add `;`
const a = 012;
//        ^^^ error: a whole number cannot start with 0 [bad-literal]
//| help: WGSL has no octal numbers; write it in decimal, or in hexadecimal after `0x`
const b = 1 +;
//           ^ error: expected an expression, found `;` [unexpected-token]
const c = 1 << 2 | 3;
//               ^ error: mixing `<<` and `|` needs parentheses [mixed-operators]
//| guess +0 `1 << 2 | 3` -> `(1 << 2) | 3`: say which comes first
const d = true && false || true;
//                      ^^ error: mixing `&&` and `||` needs parentheses [mixed-operators]
//| guess +0 `true && false || true` -> `(true && false) || true`: say which comes first
const e = 1 < 2 == true;
//              ^^ error: comparisons cannot be chained [mixed-operators]
//| help: join two comparisons with `&&`, as in `a < b && b < c`
const class = 1;
//    ^^^^^ error: `class` is a reserved word in WGSL [reserved-word]
//| help: choose another name
const __f = 1;
//    ^^^ error: a name cannot start with two underscores [reserved-word]
//| help: choose another name
let g = 1;
//< error: `let` is allowed only in a function [misplaced-declaration]
//| guess +0 `let` -> `const`: at module scope, declare a `const`
enable subgroups;
//< error: `enable` must come before all declarations [late-directive]
//| note -8 `const`: the first declaration is here
struct Empty {}
//     ^^^^^ error: a struct needs at least one member [empty-struct]
struct Semicolons { a: u32; }
//                        ^ error: members and parameters are separated by `,`, not `;` [missing-comma]
//| fix +0 `;` -> `,`: write `,`
@group(0) const h = 1;
//< error: `const` takes no attributes [misplaced-attribute]
fn no_statement() { 1 + 2; }
//                  ^ error: expected a statement, found `1` [unexpected-token]
fn no_effect() { x; }
//                ^ error: expected an assignment or a call, found `;` [unexpected-token]
//| guess +0 `` -> `()`: to call a function, add `()`
fn no_braces() { if true return; }
//                       ^^^^^^ error: a body needs braces, even around one statement [missing-braces]
//| fix +0 `return;` -> `{ return; }`: add them
fn stray_continuing() { continuing {} }
//                      ^^^^^^^^^^ error: `continuing` is allowed only at the end of a `loop` [misplaced-statement]
fn early_continuing() { loop { continuing {} break; } }
//                                           ^^^^^ error: `continuing` must be the last statement of its block [misplaced-statement]
fn stray_break_if() { loop { break if true; } }
//                           ^^^^^^^^ error: `break if` is allowed only at the end of `continuing` [misplaced-statement]
//| help: elsewhere, write `if condition { break; }`
fn ternary() { let x = true ? 1 : 2; }
//                          ^ error: WGSL has no `?:` operator [conditional-operator]
//| guess +0 `true ? 1 : 2` -> `select(2, 1, true)`: use `select(if_false, if_true, condition)`, which evaluates all three
fn no_case() { switch 1 { 2: {} } }
//                        ^ error: expected `case` or `default`, found `2` [unexpected-token]
