// woad check
import package::a;
public import package::a::{draw as first, draw as second};
//                                                ^^^^^^ error: the host knows this as `first`, and it can have only one name [name-clash]
//| note +0 `first`: it gets that name here
fn twice() { let x = 1; _ = package::a::x; let x = 2; }
//                                             ^ error: `x` is already declared in this scope [redeclared]
//| note +0 `x`: it is first declared here
//| help: only an inner block may reuse a name; choose another
fn twice_before() { let x = 1; let x = 2; _ = package::a::x; }
//                                 ^ error: `x` is already declared in this scope [redeclared]
//| note +0 `x`: it is first declared here
//| help: only an inner block may reuse a name; choose another
fn again() { package::a::again(); }
const member = a.x;
//             ^ error: `a` is a module, and not an item [misused-name]
//| help: name an item in it, as in `a::name`
const whole = package::a;
//                     ^ error: `a` is a module, and not an item [misused-name]
//| help: name an item in it, as in `a::name`
const through = package::prelude::x;
//                                ^ error: `prelude.wesl` does not declare `x` [unknown-name]
//# a.wesl
const x = 1;
fn again() { again(); }
//           ^^^^^ error: `again` calls itself [cycle]
//| help: WGSL has no recursion; use a loop, with an array for a stack if it needs one
@fragment public fn draw() {}
//# prelude.wesl
public import package::a::*;
//                        ^ error: `public import` takes single items, and no `*` [visibility]
