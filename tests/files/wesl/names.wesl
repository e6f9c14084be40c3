// woad compile --format wgsl
// Each name must keep its meaning when all are in one scope.
import package::a::helper;

@group(0) @binding(0) var<uniform> scale: f32;
fn min(x: f32) -> f32 { return x; }
const a_k = 1.0;
const k = 2.0;

@fragment fn main() -> @location(0) f32 { return helper(min(k + a_k)); }
//# a.wesl
const k = 3.0;
fn helper(scale: f32) -> f32 {
  {
    let scale = scale + 1;
    _ = scale * package::main::scale;
  }
  return min(scale, k);
}
//= @group(0) @binding(0) var<uniform> scale: f32;
//= fn main_min(x: f32) -> f32 { return x; }
//= const a_k = 1.0;
//= const k = 2.0;
//=
//= @fragment fn main() -> @location(0) f32 { return helper(main_min(k + a_k)); }
//=
//= const a_k_1 = 3.0;
//= fn helper(scale_1: f32) -> f32 {
//=   {
//=     let scale_1 = scale_1 + 1;
//=     _ = scale_1 * scale;
//=   }
//=   return min(scale_1, a_k_1);
//= }
