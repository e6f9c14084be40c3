// woad compile --format wgsl --minify
// A name that stays may be one that the minifier would choose, or would write for a type.
struct Light { colour: vec3<f32>, power: f32 }
@group(0) @binding(0) var<uniform> a: Light;
@group(0) @binding(1) var<storage, read_write> vec3f: array<vec3<f32>>;
fn min(x: f32) -> f32 { let parts = modf(x); return parts.fract * parts.whole; }
@compute @workgroup_size(1) fn b() {
  var outer = a.power;
  if outer > 0 { var inner = outer; inner += outer; outer = inner; }
  if outer > 1 { var hides = 1.0; hides += a.power; vec3f[1].x = hides; }
  vec3f[0] = a.colour * vec3<f32>(1.0, 1.0, 1.0) * vec3(min(outer), 1.0, 2.0);
}
//= struct C{c:vec3<f32>,d:f32}@group(0)@binding(0)var<uniform>a:C;@group(0)@binding(1)var<storage,read_write>vec3f:array<vec3<f32>>;fn D(c:f32)->f32{let d=modf(c);return d.fract*d.whole;}@compute@workgroup_size(1)fn b(){var c=a.d;if c>0{var d=c;d+=c;c=d;}if c>1{var c=1.;c+=a.d;vec3f[1].x=c;}vec3f[0]=a.c*vec3<f32>(1,1,1)*vec3(D(c),1,2);}
