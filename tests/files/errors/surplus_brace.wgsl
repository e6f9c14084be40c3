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
fn doubled(x: f32) {
  for (var i = 0; i < 4; i++) {
    if x > 1.0 { continue; } }
//                           ^ error: this `}` has no `{` to close [unbalanced-brace]
//| guess +0 `}` -> ``: remove it
    _ = x;
  }
}
fn lacks_open_too(x: f32) {
  if (x > 1.0) return; }
//            ^ error: expected `{` here [missing-braces]
//| fix +0 `` -> ` {`: add it
}
fn also_doubled(x: f32) {
  if x > 1.0 {
    return;
  } }
//  ^ error: this `}` has no `{` to close [unbalanced-brace]
//| guess +0 `}` -> ``: remove it
  _ = x;
}
