// woad check
const twice = 1;
fn twice() {}
// ^^^^^ error: `twice` is already declared in this scope [redeclared]
//| note -1 `twice`: it is first declared here
const a = b;
const b = a;
//        ^ error: `a` depends on itself through `b` [cycle]
//| note -1 `b`: `a` uses `b` here
struct Node { next: Node }
//                  ^^^^ error: `Node` depends on itself [cycle]
fn again() { again(); }
//           ^^^^^ error: `again` calls itself [cycle]
//| help: WGSL has no recursion; use a loop, with an array for a stack if it needs one
fn parameter(x: u32) { let x = 1; { let x = 2; } }
//                         ^ error: `x` is already declared in this scope [redeclared]
//| note +0 `x`: it is first declared here
//| help: only an inner block may reuse a name; choose another
fn skips() {
  loop {
    if true { continue; }
//            ^^^^^^^^ error: this `continue` skips the declaration of `step` [skipped-declaration]
//| note +2 `step`: `continuing` uses it here
    let step = 1;
    continuing { break if step > 0; }
  }
}
