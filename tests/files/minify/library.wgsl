// woad compile --format wgsl --minify
// Without an entry point, all at module scope is there for other code to use.
struct Ray { origin: vec3<f32>, direction: vec3<f32> }
alias Distance = f32;
const far: Distance = 100.0;
@must_use fn along(ray: Ray, distance: Distance) -> vec3<f32> { return ray.origin + ray.direction * min(distance, far); }
//= struct Ray{origin:vec3f,direction:vec3f}alias Distance=f32;const far=100f;@must_use fn along(a:Ray,b:f32)->vec3f{return a.origin+a.direction*min(b,100);}
