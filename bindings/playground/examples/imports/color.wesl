const zenith = vec3f(0.1, 0.3, 0.8);

fn encode(light: vec3f) -> vec3f {
  return pow(light, vec3(1 / 2.2));
}

// Nothing uses this, so it is left out.
fn decode(pixel: vec3f) -> vec3f {
  return pow(pixel, vec3(2.2));
}
