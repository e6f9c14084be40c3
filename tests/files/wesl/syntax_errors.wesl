// woad check
import *;
//     ^ error: `*` must follow the path of a module [bad-path]
import a::super::b;
//        ^^^^^ error: `super` can only start a path, and `::` must follow it [bad-path]
import a::{b, {c}};
//            ^ error: expected a name, found `{` [unexpected-token]
import a::self;
//        ^^^^ error: `self` is a keyword of WESL, so it cannot be in a path [bad-path]
private import a::b;
//< error: `import` cannot be `private` [visibility]
@!other;
//^^^^^ error: the only attribute of a module is `@!wildcardable` [unknown-attribute]
@if(true) @if(true) const b = 1;
//        ^^^ error: this already has a condition [bad-condition]
//| help: join the two with `&&`
@if(1 < 2) const c = 1;
//  ^ error: a condition has only features, `true`, `false`, `!`, `&&`, `||` and `()` [bad-condition]
@if(f(x)) const d = 1;
//   ^ error: a condition has only features, `true`, `false`, `!`, `&&`, `||` and `()` [bad-condition]
import late::x;
//< error: `import` must come before all declarations [late-directive]
//| note -3 `@`: the first declaration is here
public const_assert true;
//< error: `const_assert` cannot be `public` [visibility]
fn e() @if(true) {}
//     ^^^ error: this cannot be left out, so it takes no condition [bad-condition]
//| help: put the condition before the whole statement or declaration
@if(true) {
//< error: the `{` of this condition is never closed [unbalanced-brace]
