// woad compile --format wgsl --minify
// What is dead goes, unless a binding would cease to be used, or a texture to be sampled.
@group(0) @binding(0) var<storage, read_write> out: array<f32>;
@group(0) @binding(1) var<uniform> only_named: f32;
@group(0) @binding(2) var<uniform> unused: f32;
@group(0) @binding(3) var image: texture_2d<f32>;
@group(0) @binding(4) var linear: sampler;
override unused_but_settable = 1.0;
struct Unused { a: f32 }
const debug = false;
const_assert !debug;
fn never() -> Unused { return Unused(unused); }
fn pure(x: f32) -> f32 { return x * 2; }
@compute @workgroup_size(1, 1, 1) fn main() {
  const folded = 3;
  let spare = pure(out[1]);
  let named = only_named;
  if debug { out[2] = pure(1); } else { out[3] = folded * 2; }
  if debug { out[4] = textureSampleLevel(image, linear, vec2f(), 0).r; }
  loop { out[5] = f32(textureDimensions(image).x); if debug { break; } }
  if !debug { return; }
  out[6] = 1;
}
//= @group(0)@binding(0)var<storage,read_write>out:array<f32>;@group(0)@binding(1)var<uniform>only_named:f32;@group(0)@binding(3)var image:texture_2d<f32>;@group(0)@binding(4)var linear:sampler;override unused_but_settable=1.;@compute@workgroup_size(1)fn main(){_=&only_named;out[3]=6;if false{out[4]=textureSampleLevel(image,linear,vec2f(),0).x;}loop{out[5]=f32(textureDimensions(image).x);if false{break;}}return;}
