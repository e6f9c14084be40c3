// `textureSample` needs neighbouring pixels to call it together.
// The notes below trace why they may not. Move it above the `if`.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var smooth_sampler: sampler;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  let is_inside = distance(uv, vec2(0.5)) < 0.5;
  if is_inside {
    return textureSample(picture, smooth_sampler, uv);
  }
  return vec4f();
}
