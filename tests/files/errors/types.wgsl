// woad check
requires time_travel;
//       ^ error: `time_travel` is not a language extension
enable f64;
//     ^ error: `f64` is not an extension to enable
diagnostic(off, unheard_of);
//              ^ warning: unknown diagnostic rule `unheard_of`
override size = 4;
const value = 1;
//    ^ note: it is declared here
alias A = float3;
//        ^ error: expected a type, but `float3` is not declared
alias B = value;
//        ^ error: expected a type, but `value` is a value
alias C = vec3<vec2f>;
//             ^ error: expected a scalar type, found `vec2<f32>`
alias D = mat2x2<i32>;
//               ^ error: expected `f32` or `f16`, found `i32`
alias E = array<u32, 0>;
//                   ^ error: a size must be greater than 0, not 0
alias F = array<array<u32>, 2>;
//              ^ error: `array<u32>` cannot be the element of an array
alias G = vec2h;
//        ^ error: `vec2h` needs `enable f16;`
alias H = texture_2d;
//        ^ error: `texture_2d` takes 1 template argument
alias I = texture_storage_2d<read, read>;
//                           ^ error: expected a texel format, but `read` is an access mode
alias J = ptr<function, u32, read>;
//                           ^ error: only `storage` takes an access mode
alias K = buffer<5>;
//               ^ error: the size of a buffer must be a multiple of 4
struct Repeats { a: u32, a: u32 }
//                       ^ error: there is already a member `a`
struct NotLast { a: array<u32>, b: u32 }
//                  ^ error: only the last member can be a runtime-sized array
struct Packed { @align(4) a: vec4f, @size(2) b: u32 }
//               ^ error: `@align` must be a power of two, and at least 16 for `vec4<f32>`
//                                   ^ error: `@size` must be at least 4 for `u32`
var no_space: u32;
//< error: a `var` at module scope needs an address space, such as `var<private>`
var<function> misplaced: u32;
//  ^ error: a `function` variable must be declared in a function
var<private> counter: atomic<u32>;
//                    ^ error: `atomic<u32>` cannot be in the `private` address space: atomics need `workgroup` or `storage, read_write`
var<private> sized: array<u32, size>;
//                  ^ error: `array<u32, an override>` cannot be in the `private` address space: an override gives its size
var<workgroup> started = 1u;
//                       ^ error: only `function` and `private` variables can have an initializer
var<uniform> unbound: u32;
//           ^ error: `unbound` is a resource, so it needs `@group` and `@binding`
var<immediate> listed: array<u32, 2>;
//                     ^ error: `array<u32, 2>` cannot be in the `immediate` address space: immediate data cannot hold arrays
@group(0) @binding(0) var<storage> truth: bool;
//                                        ^ error: `bool` cannot be in the `storage` address space: a `bool` cannot be shared with the host
@group(-1) @binding(size) var<storage> numbered: u32;
//     ^ error: `@group` must be at least 0, not -1
//                  ^ error: this argument must be a const-expression
@id(1) override first = 1;
@id(1) override second = vec2(1);
//< error: `first` already has `@id(1)`
//                       ^ error: an `override` must be a scalar, not `vec2<i32>`
