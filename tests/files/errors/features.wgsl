// woad check --enables subgroups,f61 --language-features none
enable subgroups, clip_distances;
//                ^^^^^^^^^^^^^^ error: `clip_distances` is not among the allowed extensions [unavailable-feature]
//| help: the device must be created with the matching feature
//| note: `--enables` and `--language-features` say what is allowed
requires linear_indexing;
//       ^^^^^^^^^^^^^^^ error: this module needs the language feature `linear_indexing`, which is not among those allowed [unavailable-feature]
//| note: `--enables` and `--language-features` say what is allowed
struct Inner { x: f32 }
struct Outer { scale: f32, inner: Inner }
//                         ^^^^^ error: in a `uniform` buffer, `inner` must start at a multiple of 16 bytes, but it is at 4 [uniform-layout]
//| note: the layout of `Outer` is, in bytes:
//|   offset  size  align
//|        0     4      4  scale: f32
//|        4     4      4  inner: Inner
//|              8      4  in all
//| note +4 `Outer`: it is in a `uniform` buffer because of this
//| note: the language feature `uniform_buffer_standard_layout` lifts this rule, but is not among those allowed
//| guess +0 `` -> `@align(16) `: align it, and move it on the host too
struct Tail { inner: Inner, after: f32 }
//                          ^^^^^ error: in a `uniform` buffer, the struct before `after` must be padded to a multiple of 16 bytes [uniform-layout]
//| note: the layout of `Tail` is, in bytes:
//|   offset  size  align
//|        0     4      4  inner: Inner
//|        4     4      4  after: f32
//|              8      4  in all
//| note +4 `Tail`: it is in a `uniform` buffer because of this
//| note: the language feature `uniform_buffer_standard_layout` lifts this rule, but is not among those allowed
//| guess +0 `` -> `@align(16) `: align it, and move it on the host too
struct List { count: u32, @align(16) items: array<f32, 4> }
//                                          ^^^^^^^^^^^^^ error: in a `uniform` buffer, array elements must be a multiple of 16 bytes apart, but these are 4 [uniform-layout]
//| help: use vectors of four, or wrap each element in a struct whose member has `@size(16)`
//| note: the layout of `List` is, in bytes:
//|   offset  size  align
//|        0     4      4  count: u32
//|       16    16     16  items: array<f32, 4>
//|             32     16  in all
//| note +4 `List`: it is in a `uniform` buffer because of this
//| note: the language feature `uniform_buffer_standard_layout` lifts this rule, but is not among those allowed
struct Fine { a: array<vec4f, 2>, inner: Inner, @align(16) after: f32 }
@group(0) @binding(0) var<uniform> outer: Outer;
@group(0) @binding(1) var<uniform> tail: Tail;
@group(0) @binding(2) var<uniform> list: List;
@group(0) @binding(3) var<uniform> fine: Fine;
@group(0) @binding(4) var image: texture_storage_2d<r8unorm, read>;
//                                                  ^^^^^^^ error: `r8unorm` needs the language feature `texture_formats_tier1`, which is not among those allowed [unavailable-feature]
//| note: `--enables` and `--language-features` say what is allowed
//                                                           ^^^^ error: reading a storage texture needs the language feature `readonly_and_readwrite_storage_textures`, which is not among those allowed [unavailable-feature]
//| note: `--enables` and `--language-features` say what is allowed
@group(0) @binding(5) var<uniform> bytes: buffer<64>;
//                                        ^^^^^^ error: `buffer` needs the language feature `buffer_view`, which is not among those allowed [unavailable-feature]
//| note: `--enables` and `--language-features` say what is allowed
var<immediate> pushed: u32;
//  ^^^^^^^^^ error: `immediate` needs the language feature `immediate_address_space`, which is not among those allowed [unavailable-feature]
//| note: `--enables` and `--language-features` say what is allowed
fn in_buffer(p: ptr<storage, u32>) {}
//              ^^^^^^^^^^^^^^^^^ error: a pointer parameter in this address space needs the language feature `unrestricted_pointer_parameters`, which is not among those allowed [unavailable-feature]
//| note: `--enables` and `--language-features` say what is allowed
fn set_x(p: ptr<function, f32>) {}
fn f(p: ptr<function, Inner>) {
  var v = vec3f();
  v.xy = vec2(p.x);
//^^^^ error: assigning to several components needs the language feature `swizzle_assignment`, which is not among those allowed [unavailable-feature]
//| help: assign the whole vector, or each component by itself
//| note: `--enables` and `--language-features` say what is allowed
//            ^ error: `.` or `[]` on a pointer needs the language feature `pointer_composite_access`, which is not among those allowed [unavailable-feature]
//| note: `--enables` and `--language-features` say what is allowed
//| fix +0 `p` -> `(*p)`: go through the reference
  set_x(&(*p).x);
//      ^^^^^^^ error: passing a pointer to a part of a variable needs the language feature `unrestricted_pointer_parameters`, which is not among those allowed [unavailable-feature]
//| note: `--enables` and `--language-features` say what is allowed
  let copy = image;
//    ^^^^ error: a `let` of a texture or sampler needs the language feature `texture_and_sampler_let`, which is not among those allowed [unavailable-feature]
//| note: `--enables` and `--language-features` say what is allowed
  _ = dot4U8Packed(1, 2) + u32(1h);
//    ^^^^^^^^^^^^ error: `dot4U8Packed` needs the language feature `packed_4x8_integer_dot_product`, which is not among those allowed [unavailable-feature]
//| note: `--enables` and `--language-features` say what is allowed
//                             ^^ error: `1h` needs `enable f16;` [missing-enable]
//| note: that extension is not among those allowed
  _ = bufferView<Inner>(&bytes, 4);
//    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: the offset 4 is not a multiple of 16, the alignment that `Inner` needs [const-evaluation]
}
@fragment fn depth() -> @builtin(frag_depth, less) f32 { return 0; }
//                                           ^^^^ error: `less` needs the language feature `fragment_depth`, which is not among those allowed [unavailable-feature]
//| note: `--enables` and `--language-features` say what is allowed
// Without `subgroup_uniformity`, a subgroup function needs the whole workgroup.
@compute @workgroup_size(1) fn main(@builtin(subgroup_id) id: u32) { if id > 0 { _ = subgroupElect(); } }
//                                           ^^^^^^^^^^^ error: `subgroup_id` needs the language feature `subgroup_id`, which is not among those allowed [unavailable-feature]
//| note: `--enables` and `--language-features` say what is allowed
//! warning: the list of allowed extensions has `f61`, which woad does not know [unknown-allowed-name]
//| help: did you mean `f16`?
