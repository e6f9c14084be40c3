// One step of gravity between all pairs of bodies.

struct Settings {
  count: u32,
  time_step: f32,
  softening: f32,
}

struct Body {
  position: vec3f,
  mass: f32,
  velocity: vec3f,
  age: f32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage> bodies: array<Body>;
@group(0) @binding(2) var<storage, read_write> moved: array<Body>;

fn pull(position: vec3f, other: Body) -> vec3f {
  let towards = other.position - position;
  let closeness = inverseSqrt(dot(towards, towards) + settings.softening);
  return towards * (other.mass * closeness * closeness * closeness);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= settings.count {
    return;
  }
  var body = bodies[id.x];
  var acceleration = vec3f();
  for (var i = 0u; i < settings.count; i++) {
    acceleration += pull(body.position, bodies[i]);
  }
  body.velocity += acceleration * settings.time_step;
  body.position += body.velocity * settings.time_step;
  body.age += settings.time_step;
  moved[id.x] = body;
}
