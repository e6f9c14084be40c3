// woad check
const twice = 1;
//    ^ note: it is first declared here
fn twice() {}
// ^ error: `twice` is already declared in this scope
const a = b;
const b = a;
//        ^ error: `a` depends on itself through `b`
struct Node { next: Node }
//                  ^ error: `Node` depends on itself
fn again() { again(); }
//           ^ error: `again` depends on itself, and WGSL has no recursion
fn parameter(x: u32) { let x = 1; { let x = 2; } }
//                         ^ error: `x` is already declared in this scope
//           ^ note: it is first declared here
fn skips() {
  loop {
    if true { continue; }
//            ^ error: this `continue` skips the declaration of `step`
    let step = 1;
    continuing { break if step > 0; }
//                        ^ note: `continuing` uses it here
  }
}
