// woad finds all of these in one run. Click on their fixes below.

struct Light {
  color: vec3f,
  power: f32,
}

@group(0) @binding(0) var<storage> lights: array<Light>;

@fragment
fn main() -> @location(0) vec4f {
  let sum = vec3f();
  for (var i = 0u; i < arrayLength(&lights); i++) {
    let light = lights[i];
    let weight = light.power * i;
    sum += light.colour * weight;
  }
  return vec4(sum, 1);
}
