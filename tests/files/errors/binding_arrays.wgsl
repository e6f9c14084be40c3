// woad check
requires sized_binding_array;

override count = 2;
alias Textures = binding_array<texture_2d<f32>, 4>;
alias A = binding_array<texture_2d<f32>>;
//        ^^^^^^^^^^^^^ error: `binding_array` takes 2 template arguments [template-arguments]
//| help: write it as in `binding_array<texture_2d<f32>, 4>`
alias B = binding_array<texture_2d<f32>, 0>;
//                                       ^ error: a size must be greater than 0, not 0 [bad-size]
alias C = binding_array<texture_2d<f32>, count>;
//                                       ^^^^^ error: a size must be a constant [not-constant]
//| note -4 `count`: `count` is an `override`, whose value the host sets later
alias D = binding_array<f32, 4>;
//                      ^^^ error: `f32` cannot be the element of a binding array [bad-element-type]
//| note: it takes samplers, texel buffers, and textures other than `texture_external`
alias E = binding_array<Textures, 4>;
//                      ^^^^^^^^ error: `Textures` (`binding_array<texture_2d<f32>, 4>`) cannot be the element of a binding array [bad-element-type]
//| note: it takes samplers, texel buffers, and textures other than `texture_external`
alias F = binding_array<texture_external, 4>;
//                      ^^^^^^^^^^^^^^^^ error: `texture_external` cannot be the element of a binding array [bad-element-type]
//| note: it takes samplers, texel buffers, and textures other than `texture_external`
alias G = array<texture_2d<f32>, 4>;
//              ^^^^^^^^^^^^^^^ error: `texture_2d<f32>` cannot be the element of an array [bad-element-type]
//| note: an array holds only plain data
//| help: use a `binding_array`
struct Holder { textures: Textures }
//                        ^^^^^^^^ error: `Textures` (`binding_array<texture_2d<f32>, 4>`) cannot be a member of a struct [bad-member-type]
//| help: declare each texture and sampler as a `var` of its own
var<private> in_private: Textures;
//                       ^^^^^^^^ error: `Textures` (`binding_array<texture_2d<f32>, 4>`) cannot be in the `private` address space: textures and samplers have no address space [wrong-address-space]
//| help: declare it at module scope with a plain `var`, and pass it by value or name it with `let`
var unbound: Textures;
//  ^^^^^^^ error: `unbound` is a resource, so it needs `@group` and `@binding` [missing-binding]
//| guess +0 `` -> `@group(0) @binding(0) `: say where the host binds it

@group(0) @binding(0) var textures: Textures;
@group(0) @binding(1) var images: binding_array<texture_storage_2d<r32uint, write>, 2>;

fn gives() -> Textures { return textures; }
//            ^^^^^^^^ error: a function cannot return `Textures` (`binding_array<texture_2d<f32>, 4>`) [bad-declared-type]
fn takes_three(three: binding_array<texture_2d<f32>, 3>) {}

fn uses(all: Textures) {
  let last = all[3];
  _ = all[4];
//    ^^^^^^ error: the index 4 is out of the bounds of `binding_array<texture_2d<f32>, 4>` [const-evaluation]
  _ = textures[-1];
//    ^^^^^^^^^^^^ error: the index -1 is out of the bounds of `binding_array<texture_2d<f32>, 4>` [const-evaluation]
  _ = textures[0.5];
//             ^^^ error: an index must be `i32` or `u32`, not a float [not-integer]
//| guess +0 `0.5` -> `i32(0.5)`: convert it, which drops the fraction
  _ = &textures[0];
//    ^^^^^^^^^^^^ error: textures and samplers have no address [no-address]
//| guess +0 `&` -> ``: pass it as it is, without `&`
  _ = Textures();
//    ^^^^^^^^^^ error: `Textures` has no constructor [no-constructor]
  _ = textureDimensions(textures);
//    ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: `textureDimensions` takes a texture, not `Textures` (`binding_array<texture_2d<f32>, 4>`) [wrong-argument]
//| help: take an element first, with `[index]`
  textures[0] = last;
//^^^^^^^^^^^ error: cannot assign to a texture or sampler [read-only]
//| help: write texels with `textureStore`
  var copy = textures;
//           ^^^^^^^^ error: `textures` cannot be in the `function` address space: textures and samplers have no address space [wrong-address-space]
//| help: declare it at module scope with a plain `var`, and pass it by value or name it with `let`
  takes_three(textures);
//            ^^^^^^^^ error: expected `binding_array<texture_2d<f32>, 3>`, found `Textures` (`binding_array<texture_2d<f32>, 4>`) [type-mismatch]
//| note -12 `binding_array<texture_2d<f32>, 3>`: the type is declared here
}

@vertex fn vertex() -> @builtin(position) vec4f { return vec4f(vec2f(textureDimensions(images[0])), 0, 1); }
//                                                                                     ^^^^^^ error: `images` cannot be used in a vertex shader [wrong-stage]
//| note: only a compute shader has `workgroup` memory, and a vertex shader cannot have buffers or textures that are writable

@compute @workgroup_size(2) fn compute(@builtin(local_invocation_index) i: u32) {
  if textureDimensions(textures[i]).x == 1 { workgroupBarrier(); }
//                                           ^^^^^^^^^^^^^^^^^^ error: `workgroupBarrier` must be called in uniform control flow, but some invocations may not get here [barrier-uniformity]
//| note +0 `textureDimensions(textures[i]).x == 1`: control flow depends on this condition
//| note -1 `i`: the input `i` may differ between invocations
//| help: every invocation of the workgroup must reach it; branch around the work, and not around the barrier
}
