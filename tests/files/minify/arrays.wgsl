// woad compile --format wgsl --minify
// naga takes `array<A, 2>`, for an alias `A`, to differ from the same array when it is inferred.
struct Many { a: vec4f, b: vec4f, c: vec4f, d: vec4f, e: vec4f, f: vec4f, g: vec4f, h: vec4f, i: vec4f, j: vec4f,
              k: vec4f, l: vec4f, m: vec4f, n: vec4f, o: vec4f, p: vec4f, pair: array<vec4f, 2> }
@group(0) @binding(0) var<storage, read_write> many: Many;
@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) {
  many.pair = array(many.a, many.b);
  many.c = array<vec4f, 3>(many.d, many.e, many.f)[i];
}
//= alias A=vec4f;struct B{a:A,b:A,c:A,d:A,e:A,f:A,g:A,h:A,i:A,j:A,k:A,l:A,m:A,n:A,o:A,p:A,q:array<A,2>}@group(0)@binding(0)var<storage,read_write>many:B;@compute@workgroup_size(1)fn main(@builtin(local_invocation_index)a:u32){many.q=array<A,2>(many.a,many.b);many.c=array(many.d,many.e,many.f)[a];}
