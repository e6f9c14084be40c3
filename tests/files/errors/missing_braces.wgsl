// woad check
fn before_else(x: f32) {
  if x > 1.0 {
    _ = later;
  else {
//^^^^ error: expected `}` before `else` [unbalanced-brace]
//| guess +0 `` -> `} `: close the block
    _ = x;
  }
}
fn before_constants() {
//                    ^ error: this `{` is never closed with `}` [unbalanced-brace]
//| note +3 `const`: it should be closed before this
  _ = later;

const later = 1;
fn uses() -> bool { return later; }
//                         ^^^^^ error: expected `bool`, found an integer [type-mismatch]
//| guess +0 `later` -> `later != 0`: a number is no condition; compare it with 0
