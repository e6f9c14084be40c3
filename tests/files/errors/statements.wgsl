// woad check
@group(0) @binding(0) var<storage> input: u32;
fn assignments(p: ptr<function, vec3f>) {
  let fixed = 1;
  fixed = 2;
//^ error: cannot assign to this, because it is a value and not a `var`
  input = 3;
//^ error: cannot assign to this, because `storage` memory is read-only without `read_write`
  p = vec3f();
//^ error: cannot assign to this, because it is a pointer; write `*` before it
  p.xx = vec2f();
//^ error: cannot assign to a swizzle that repeats a component
  p.x = 1u;
//      ^ error: expected `f32`, found `u32`
  p.x++;
//^ error: the operand of `++` or `--` must be `i32` or `u32`, not `f32`
}
fn jumps() -> u32 {
  if 1 { break; }
//   ^ error: expected `bool`, found `abstract-int`
//       ^ error: `break` must be in a loop or a `switch`
  loop { continuing { return 1; break if true; } }
//                    ^ error: `return` is not allowed in `continuing`
  switch 1 { case 1, 1 { continue; } }
//^ error: a `switch` needs a `default`
//                   ^ error: there is already a case for 1
//                       ^ error: `continue` must be in a loop
  while true { return; }
//             ^ error: this `return` needs a value of type `u32`
}
fn spins() { loop {} }
//           ^ error: this loop has no way out
