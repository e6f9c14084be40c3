// woad compile --format wgsl --minify
// A literal says no more of its type than its context needs.
enable f16;
@group(0) @binding(0) var<storage, read_write> f: array<vec4<f32>>;
@group(0) @binding(1) var<storage, read_write> h: array<f16>;
const pi: f32 = 3.14159265358979323846;
const table: array<f32, 2> = array<f32, 2>(1.0f, 2.0f);
@compute @workgroup_size(0x40u) fn main(@builtin(local_invocation_index) i: u32) {
  f[0u] = vec4<f32>(0.50, 1000000.0, 0.00001, -0.0);
  f[1i] = vec4<f32>(0.0, 0.0, 0.0, 0.0) + f[i] * vec4<f32>(2.0, 2.0, 2.0, 2.0);
  f[2][0] = select(0.0, 1.0, i > 0x10u) * pi + table[i] + f32(1u << i);
  var third: f32 = 1.0 / 3.0;
  var unsigned: u32 = 1;
  var lowest: i32 = -2147483648;
  var half: f16 = 0.3;
  third += 1.0f;
  unsigned <<= 2u;
  lowest /= i32(unsigned);
  half *= 0.100h;
  h[0] = half + f16(third) + f16(lowest);
}
//= enable f16;@group(0)@binding(0)var<storage,read_write>f:array<vec4f>;@group(0)@binding(1)var<storage,read_write>h:array<f16>;const C=array(1f,2);@compute@workgroup_size(64)fn main(@builtin(local_invocation_index)a:u32){f[0]=vec4f(.5,1e6,1e-5,-0.);f[1]=vec4f()+f[a]*vec4f(2);f[2].x=select(0.,1,a>16)*3.1415927+C[a]+f32(1u<<a);var b=1./3;var c=1u;var d:i32=-2147483648;var e=.3h;b+=1;c<<=2;d/=i32(c);e*=.1;h[0]=e+f16(b)+f16(d);}
