@if(DETAILED)
const octaves = 6;
@else
const octaves = 3;

fn hash(cell: vec2f) -> f32 {
  return fract(sin(dot(cell, vec2(127.1, 311.7))) * 43758.5);
}

fn value_noise(at: vec2f) -> f32 {
  let cell = floor(at);
  let blend = smoothstep(vec2f(0), vec2f(1), at - cell);
  let low = mix(hash(cell), hash(cell + vec2(1, 0)), blend.x);
  let high = mix(hash(cell + vec2(0, 1)), hash(cell + 1), blend.x);
  return mix(low, high, blend.y);
}

fn clouds(at: vec2f) -> f32 {
  var sum = 0.0;
  for (var octave = 1; octave <= octaves; octave++) {
    let scale = exp2(f32(octave));
    sum += value_noise(at * scale) / scale;
  }
  return sum;
}
