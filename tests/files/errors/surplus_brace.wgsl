// woad check
fn extra(x: f32) -> f32 {
  if x > 1.0 {
    return 1.0;
    }
//  ^ error: this `}` has no `{` to close [unbalanced-brace]
//| guess +0 `}` -> ``: remove it
  }
  let y = x;
  return y;
}
fn lacks_open(x: f32) -> f32 {
  if x > 1.0
//          ^ error: expected `{` here [missing-braces]
//| fix +0 `` -> ` {`: add it
    _ = extra(x);
    return 1.0;
  }
  return true;
//       ^^^^ error: expected `f32`, found `bool` [type-mismatch]
//| note -5 `f32`: the type is declared here
//| guess +0 `true` -> `f32(true)`: WGSL converts no numbers by itself; convert it
}
