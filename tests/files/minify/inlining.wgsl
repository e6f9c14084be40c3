// woad compile --format wgsl --minify
// A value moves to its use, unless something in between could tell, or it would become a constant error.
@group(0) @binding(0) var<storage, read_write> out: array<i32>;
var<private> count: i32;
fn next() -> i32 { count = count + 1; return count; }
@fragment fn main(@location(0) at: vec4f) {
  var pair = vec2(out[0], out[1]);
  let moves = pair.x + 1;
  let stays = pair.y;
  out[2] = moves;
  pair.y = 0;
  out[3] = stays;
  let first = next();
  let second = next();
  out[4] = second - first;
  let zero = 0;
  out[5] = out[6] / zero;
  let three = 3;
  out[7] *= three;
  let slope = dpdx(at.x);
  if at.y > 0 { out[8] = i32(slope); }
  let costly = sqrt(at.z);
  while out[9] > 0 { out[9] -= i32(costly); }
  let whole = pair;
  out[10] = whole[next()];
  let place = &out[11];
  *place = *place * i32(length(vec3(at.b, at.g, 1)));
}
//= @group(0)@binding(0)var<storage,read_write>out:array<i32>;var<private>A:i32;fn B()->i32{A++;return A;}@fragment fn main(@location(0)a:vec4f){var b=vec2(out[0],out[1]);let c=b.y;out[2]=b.x+1;b.y=0;out[3]=c;let d=B();out[4]=B()-d;let e=0;out[5]=out[6]/e;out[7]*=3;let f=dpdx(a.x);if a.y>0{out[8]=i32(f);}let g=sqrt(a.z);while out[9]>0{out[9]-=i32(g);}let h=b;out[10]=h[B()];out[11]*=i32(length(vec3(a.zy,1)));}
