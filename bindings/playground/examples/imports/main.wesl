// WESL adds imports and conditions to WGSL.
// The WGSL tab shows what a browser gets.
import package::color;
import package::noise::clouds;

@if(ANIMATED)
@group(0) @binding(0) var<uniform> seconds: f32;

@fragment
fn sky(@location(0) uv: vec2f) -> @location(0) vec4f {
  var at = uv * 4;
  @if(ANIMATED)
  at.x += seconds / 10;
  let light = mix(color::zenith, vec3f(1), clouds(at));
  return vec4(color::encode(light), 1);
}
