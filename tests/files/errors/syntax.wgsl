// woad check
enable f16
//        ^ error: expected `;`
const a = 012;
//        ^ error: an integer literal cannot start with 0
const b = 1 +;
//           ^ error: expected an expression, found `;`
const c = 1 << 2 | 3;
//               ^ error: mixing `<<` and `|` needs parentheses
const d = true && false || true;
//                      ^ error: mixing `&&` and `||` needs parentheses
const e = 1 < 2 == true;
//              ^ error: mixing `<` and `==` needs parentheses
const class = 1;
//    ^ error: `class` is a reserved word
const __f = 1;
//    ^ error: a name cannot start with two underscores
let g = 1;
//< error: `let` is allowed only in a function; use `const` at module scope
enable subgroups;
//< error: a directive must come before all declarations
struct Empty {}
//            ^ error: a struct needs at least one member
struct Semicolons { a: u32; }
//                        ^ error: expected `,` or `}`, found `;`
@group(0) const h = 1;
//< error: an attribute is not allowed here
fn no_statement() { 1 + 2; }
//                  ^ error: expected a statement, found `1`
fn no_effect() { x; }
//                ^ error: expected an assignment or a call, found `;`
fn no_braces() { if true return; }
//                       ^ error: expected `{`, found `return`
fn stray_continuing() { continuing {} }
//                      ^ error: `continuing` is allowed only at the end of a `loop`
fn early_continuing() { loop { continuing {} break; } }
//                                           ^ error: expected `}` after `continuing`, found `break`
fn stray_break_if() { loop { break if true; } }
//                           ^ error: `break if` is allowed only at the end of `continuing`
fn ternary() { let x = true ? 1 : 2; }
//                          ^ error: unexpected character `?`
fn no_case() { switch 1 { 2: {} } }
//                        ^ error: expected `case` or `default`, found `2`
/* never /* closed */
//< error: this comment is never closed with `*/`
