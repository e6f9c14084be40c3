// woad check
@group(0) @binding(0) var<storage> input: u32;
fn assignments(p: ptr<function, vec3f>) {
  let fixed = 1;
  fixed = 2;
//^^^^^ error: cannot assign to `fixed` [not-assignable]
//| note -1 `fixed`: `fixed` is declared with `let`, so it never changes
//| fix -1 `let` -> `var`: declare it with `var`
  input = 3;
//^^^^^ error: cannot assign to `input`, because `storage` memory is read-only without `read_write` [read-only]
//| fix -4 `storage` -> `storage, read_write`: make it writable
  p = vec3f();
//^ error: cannot assign to `p` [not-assignable]
//| guess +0 `p` -> `*p`: it is a pointer; assign to what it points to
  p.xx = vec2f();
//^^^^ error: cannot assign to a swizzle that repeats a component [not-assignable]
  p.x = 1u;
//      ^^ error: expected `f32`, found `u32` [type-mismatch]
//| fix +0 `1u` -> `f32(1u)`: WGSL converts no numbers by itself; convert it
  p.x++;
//^^^ error: `++` and `--` take `i32` or `u32`, not `f32` [not-integer]
//| help: write `+= 1`
}
fn jumps() -> u32 {
  if 1 { break; }
//   ^ error: a condition must be `bool`, not an integer [type-mismatch]
//| guess +0 `1` -> `1 != 0`: a number is no condition; compare it with 0
//       ^^^^^ error: `break` must be in a loop or a `switch` [misplaced-statement]
  loop { continuing { return 1; break if true; } }
//                    ^^^^^^ error: `return` is not allowed in `continuing` [misplaced-statement]
  switch 1 { case 1, 1 { continue; } }
//^^^^^^ error: a `switch` needs a `default` [missing-default]
//| help: add `default {}`, even if the cases seem to cover every value
//                   ^ error: there is already a case for 1 [duplicate-case]
//| note +0 `1`: this is the other
//                       ^^^^^^^^ error: `continue` must be in a loop [misplaced-statement]
  while true { return; }
//             ^^^^^^ error: this `return` needs a value of type `u32` [return-value]
}
fn spins() { loop {} }
//           ^^^^ error: this loop has no way out [endless-loop]
//| help: add a `break` or a `return`
