// woad compile --format wgsl --minify
// Only the parentheses and spaces that the grammar needs.
enable f16;
enable subgroups;
diagnostic(off, subgroup_uniformity,);
override size = 8u;
alias Shared = array<u32, (size >> 1)>;
var<workgroup> tile: Shared;
fn both(a: bool, b: bool) -> bool { return (a && b) && (a || (!b)); }
fn first(p: ptr<workgroup, Shared>, q: ptr<function, u32>) -> u32 { return (*p)[0] / *q; }
@compute @workgroup_size(size, 1) fn main(@builtin(local_invocation_index) i: u32,) {
  var j = i;
  var k = i32(i);
  k = ((k - (-k)) - (k + (k * 2))) + -k;
  if (both((i < j), (j > i)) || i < (j >> 1)) {} else { j = (j << 1u) | (j & 3u); }
  if j == 1 { j--; } else { if j == 2 { j += 1u; } else {} }
  for (const n = array(1u, 2); j < n[i]; ) { { j++; } }
  switch (j) { case 1u, 2u: { j = 0; } case 3u, default: {} }
  tile[0] = first(&tile, &j) + u32(k);
}
//= enable f16,subgroups;diagnostic(off,subgroup_uniformity);override size=8u;alias A=array<u32,(size>>1)>;var<workgroup>B:A;fn C(a:bool,b:bool)->bool{return a&&b&&(a||!b);}fn D(a:ptr<workgroup,A>,b:ptr<function,u32>)->u32{return(*a)[0]/ *b;}@compute@workgroup_size(size)fn main(@builtin(local_invocation_index)a:u32){var b=a;var c=i32(a);c=c- -c-(c+c*2)-c;if!(C(a<b,(b>a))||a<(b>>1)){b=(b<<1)|(b&3);}if b==1{b--;}else if b==2{b++;}{const c=array(1u,2);for(;b<c[a];){b++;}}switch b{case 1,2{b=0;}default{}}B[0]=D(&B,&b)+u32(c);}
