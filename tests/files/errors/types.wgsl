// woad check
requires time_travel;
//       ^^^^^^^^^^^ error: `time_travel` is not a language feature [unknown-extension]
//| help: use `readonly_and_readwrite_storage_textures`, `packed_4x8_integer_dot_product`, `unrestricted_pointer_parameters`, `pointer_composite_access`, `uniform_buffer_standard_layout`, `subgroup_id`, `subgroup_uniformity`, `texture_and_sampler_let`, `texture_formats_tier1`, `linear_indexing`, `immediate_address_space`, `fragment_depth`, `buffer_view`, `swizzle_assignment`, `texel_buffers`, `sized_binding_array` or `chromium_print`
enable f64;
//     ^^^ error: `f64` is not an extension [unknown-extension]
//| help: WGSL has no 64-bit floats; use `f32`
diagnostic(off, unheard_of);
//              ^^^^^^^^^^ warning: there is no diagnostic rule `unheard_of` [unknown-rule]
//| note: the rules are `derivative_uniformity` and `subgroup_uniformity`
override size = 4;
const value = 1;
alias A = float3;
//        ^^^^^^ error: there is no type `float3` [unknown-name]
//| guess +0 `float3` -> `vec3f`: in WGSL this is `vec3f`
alias B = value;
//        ^^^^^ error: expected a type, but `value` is a value [misused-name]
//| note -2 `value`: it is declared here
alias C = vec3<vec2f>;
//             ^^^^^ error: expected a scalar type, found `vec2f` [bad-element-type]
alias D = mat2x2<i32>;
//               ^^^ error: expected `f32` or `f16`, found `i32` [bad-element-type]
alias E = array<u32, 0>;
//                   ^ error: a size must be greater than 0, not 0 [bad-size]
alias F = array<array<u32>, 2>;
//              ^^^^^^^^^^ error: `array<u32>` cannot be the element of an array [bad-element-type]
//| note: it has no fixed size
alias G = vec2h;
//        ^^^^^ error: `vec2h` needs `enable f16;` [missing-enable]
//| fix -11 `` -> `enable f16;\n`: add `enable f16;` at the top of the file
alias H = texture_2d;
//        ^^^^^^^^^^ error: `texture_2d` takes 1 template argument [template-arguments]
//| guess +0 `texture_2d` -> `texture_2d<f32>`: say what it holds, as in `texture_2d<f32>`
alias I = texture_storage_2d<read, read>;
//                           ^^^^ error: expected a texel format, but `read` is an access mode [misused-name]
alias J = ptr<function, u32, read>;
//                           ^^^^ error: only `storage` takes an access mode [bad-access-mode]
alias K = buffer<5>;
//               ^ error: the size of a buffer must be a multiple of 2 [bad-size]
struct Repeats { a: u32, a: u32 }
//                       ^ error: there is already a member `a` [redeclared]
//| note +0 `a`: it is first declared here
struct NotLast { a: array<u32>, b: u32 }
//                  ^^^^^^^^^^ error: only the last member can be a runtime-sized array [bad-member-type]
//| help: move it to the end, or give it a size, as in `array<T, 16>`
struct Packed { @align(4) a: vec4f, @size(2) b: u32 }
//              ^^^^^^ error: `@align` must be a power of two, and at least 16 for `vec4f` [member-layout]
//| note: without it, the layout of `Packed` is, in bytes:
//|   offset  size  align
//|        0    16     16  a: vec4f
//|       16     4      4  b: u32
//|             32     16  in all
//                                  ^^^^^ error: `@size` must be at least 4 for `u32` [member-layout]
//| note: without it, the layout of `Packed` is, in bytes:
//|   offset  size  align
//|        0    16     16  a: vec4f
//|       16     4      4  b: u32
//|             32     16  in all
var no_space: u32;
//< error: a `var` at module scope needs an address space [missing-address-space]
//| guess +0 `var` -> `var<private>`: for a variable of each invocation, write `var<private>`
var<function> misplaced: u32;
//  ^^^^^^^^ error: a `function` variable must be declared in a function [misplaced-declaration]
var<private> counter: atomic<u32>;
//                    ^^^^^^^^^^^ error: `atomic<u32>` cannot be in the `private` address space: atomics need `workgroup` or `storage, read_write` [wrong-address-space]
var<private> sized: array<u32, size>;
//                  ^^^^^^^^^^^^^^^^ error: `array<u32, size>` cannot be in the `private` address space: an override gives its size [wrong-address-space]
//| help: only a `workgroup` array may have such a size; use a `const`
var<workgroup> started = 1u;
//                       ^^ error: only `function` and `private` variables can have an initializer [misplaced-initializer]
//| note: `workgroup` memory starts as zeros
var<uniform> unbound: u32;
//           ^^^^^^^ error: `unbound` is a resource, so it needs `@group` and `@binding` [missing-binding]
//| guess +0 `` -> `@group(0) @binding(0) `: say where the host binds it
var<immediate> listed: array<u32, 2>;
//                     ^^^^^^^^^^^^^ error: `array<u32, 2>` cannot be in the `immediate` address space: immediate data cannot hold arrays [wrong-address-space]
@group(0) @binding(0) var<storage> truth: bool;
//                                        ^^^^ error: `bool` cannot be in the `storage` address space: a `bool` cannot be shared with the host [wrong-address-space]
//| help: use a `u32`, and compare it with 0
@group(-1) @binding(size) var<storage> numbered: u32;
//     ^^ error: `@group` must be at least 0, not -1 [attribute-value]
//                  ^^^^ error: this argument must be a constant [not-constant]
//| note -24 `size`: `size` is an `override`, whose value the host sets later
@id(1) override first = 1;
@id(1) override second = vec2(1);
//< error: `first` already has `@id(1)` [duplicate-id]
//| note -1 `first`: it is declared here
//                       ^^^^^^^ error: an `override` must be a scalar, not `vec2i` [bad-declared-type]
//| help: declare one for each component
