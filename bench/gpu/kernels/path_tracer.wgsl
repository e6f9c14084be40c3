// A path tracer for spheres of four materials under a sky, with a bounding volume hierarchy and Russian roulette.

struct Settings {
  width: u32,
  height: u32,
  samples: u32,
  bounces: i32,
}

struct Sphere {
  center: vec3f,
  radius: f32,
  color: vec3f,
  material: u32,
}

// A leaf holds `count` spheres from `first`. Any other node has a count of 0, and its two children start at `first`.
struct Node {
  low: vec3f,
  first: u32,
  high: vec3f,
  count: u32,
}

struct Ray {
  origin: vec3f,
  direction: vec3f,
}

struct Hit {
  distance: f32,
  sphere: i32,
}

const MATTE = 0u;
const METAL = 1u;
const GLASS = 2u;
const LAMP = 3u;

const NEAR = 1e-2;
const FAR = 1e9;
const ROUGHNESS = 0.1;
const REFRACTIVE_INDEX = 1.5;
const SURE_BOUNCES = 2;

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage> spheres: array<Sphere>;
@group(0) @binding(2) var<storage> nodes: array<Node>;
@group(0) @binding(3) var<storage, read_write> picture: array<vec4f>;

var<private> random_state: u32;

fn random() -> f32 {
  random_state += 0x9E3779B9u;
  var bits = (random_state ^ (random_state >> 16u)) * 0x85EBCA6Bu;
  bits = (bits ^ (bits >> 13u)) * 0xC2B2AE35u;
  return f32(bits >> 8u) / 16777216.0;
}

fn random_direction() -> vec3f {
  var point: vec3f;
  loop {
    point = vec3f(random(), random(), random()) * 2.0 - 1.0;
    continuing {
      break if dot(point, point) < 1.0;
    }
  }
  return normalize(point);
}

fn hits_box(node: Node, ray: Ray, limit: f32) -> bool {
  let to_low = (node.low - ray.origin) / ray.direction;
  let to_high = (node.high - ray.origin) / ray.direction;
  let entries = min(to_low, to_high);
  let exits = max(to_low, to_high);
  return max(max(entries.x, entries.y), max(entries.z, 0.0)) <= min(min(exits.x, exits.y), min(exits.z, limit));
}

fn distance_to(sphere: Sphere, ray: Ray) -> f32 {
  let to_center = sphere.center - ray.origin;
  let along = dot(to_center, ray.direction);
  let across = to_center - along * ray.direction;
  let half_chord_squared = sphere.radius * sphere.radius - dot(across, across);
  if half_chord_squared < 0.0 {
    return FAR;
  }
  let half_chord = sqrt(half_chord_squared);
  if along - half_chord > NEAR {
    return along - half_chord;
  }
  return select(FAR, along + half_chord, along + half_chord > NEAR);
}

fn nearest_hit(ray: Ray) -> Hit {
  var hit = Hit(FAR, -1);
  var stack: array<u32, 32>;
  stack[0] = 0u;
  var depth = 1;
  while depth > 0 {
    depth--;
    let node = nodes[stack[depth]];
    if !hits_box(node, ray, hit.distance) {
      continue;
    }
    if node.count == 0u {
      stack[depth] = node.first;
      stack[depth + 1] = node.first + 1u;
      depth += 2;
    }
    for (var i = node.first; i < node.first + node.count; i++) {
      let distance = distance_to(spheres[i], ray);
      if distance < hit.distance {
        hit = Hit(distance, i32(i));
      }
    }
  }
  return hit;
}

fn through_glass(direction: vec3f, outward: vec3f) -> vec3f {
  let entering = dot(direction, outward) < 0.0;
  let normal = select(-outward, outward, entering);
  let ratio = select(REFRACTIVE_INDEX, 1.0 / REFRACTIVE_INDEX, entering);
  let cosine = min(-dot(direction, normal), 1.0);
  let reflectance = 0.04 + 0.96 * pow(1.0 - cosine, 5.0);
  if random() < reflectance || ratio * ratio * (1.0 - cosine * cosine) > 1.0 {
    return reflect(direction, normal);
  }
  return refract(direction, normal, ratio);
}

fn sky(direction: vec3f) -> vec3f {
  return mix(vec3f(1.0), vec3f(0.4, 0.6, 1.0), 0.5 * direction.y + 0.5);
}

fn trace(camera_ray: Ray) -> vec3f {
  var ray = camera_ray;
  var throughput = vec3f(1.0);
  for (var bounce = 0; bounce < settings.bounces; bounce++) {
    let hit = nearest_hit(ray);
    if hit.sphere < 0 {
      return throughput * sky(ray.direction);
    }
    let sphere = spheres[hit.sphere];
    throughput *= sphere.color;
    ray.origin += hit.distance * ray.direction;
    let normal = normalize(ray.origin - sphere.center);
    switch sphere.material {
      case MATTE: {
        ray.direction = normalize(normal + random_direction());
      }
      case METAL: {
        ray.direction = normalize(reflect(ray.direction, normal) + ROUGHNESS * random_direction());
      }
      case GLASS: {
        ray.direction = normalize(through_glass(ray.direction, normal));
      }
      case LAMP, default: {
        return throughput;
      }
    }
    if bounce >= SURE_BOUNCES {
      let survival = max(throughput.r, max(throughput.g, throughput.b));
      if random() >= survival {
        break;
      }
      throughput /= survival;
    }
  }
  return vec3f();
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= settings.width || id.y >= settings.height {
    return;
  }
  let pixel = id.y * settings.width + id.x;
  let size = vec2f(f32(settings.width), f32(settings.height));
  var sum = vec3f();
  for (var sample = 0u; sample < settings.samples; sample++) {
    random_state = pixel * settings.samples + sample;
    let film = (vec2f(id.xy) + vec2f(random(), random()) - 0.5 * size) / size.y;
    sum += trace(Ray(vec3f(), normalize(vec3f(film.x, -film.y, -1.0))));
  }
  picture[pixel] = vec4f(sum / f32(settings.samples), 1.0);
}
