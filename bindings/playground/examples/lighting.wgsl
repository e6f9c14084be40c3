// A textured mesh under a few point lights.

struct Light {
  position: vec3f,
  power: f32,
  color: vec3f,
}

struct Scene {
  view_projection: mat4x4f,
  lights: array<Light, 4>,
  light_count: u32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var albedo: texture_2d<f32>;
@group(1) @binding(1) var smooth_sampler: sampler;

override ambient = 0.125;

struct Surface {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
}

@vertex
fn project(
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
) -> Surface {
  let clip = scene.view_projection * vec4(position, 1);
  return Surface(clip, position, normal, uv);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
  let normal = normalize(surface.normal);
  var sum = vec3f(ambient);
  for (var i = 0u; i < scene.light_count; i++) {
    let light = scene.lights[i];
    let ray = light.position - surface.position;
    let facing = max(dot(normal, normalize(ray)), 0);
    sum += light.color * light.power * facing / dot(ray, ray);
  }
  let base = textureSample(albedo, smooth_sampler, surface.uv);
  return vec4(base.rgb * sum, base.a);
}
