// woad check
enable f16, chromium_experimental_subgroup_matrix;

override side = 8;
alias Byte = u8;
alias Left = subgroup_matrix_left<f32, 8, 8>;
alias Bytes = subgroup_matrix_right<Byte, 16, 32>;
alias A = subgroup_matrix_left<f32, 8>;
//        ^^^^^^^^^^^^^^^^^^^^ error: `subgroup_matrix_left` takes 3 template arguments [template-arguments]
//| help: write it as in `subgroup_matrix_left<f16, 16, 16>`
alias B = subgroup_matrix_left<bool, 8, 8>;
//                             ^^^^ error: expected `f32`, `f16`, `i32`, `u32`, `i8` or `u8`, found `bool` [bad-element-type]
alias C = subgroup_matrix_left<vec2f, 8, 8>;
//                             ^^^^^ error: expected `f32`, `f16`, `i32`, `u32`, `i8` or `u8`, found `vec2f` [bad-element-type]
alias D = subgroup_matrix_left<f32, 0, 8>;
//                                  ^ error: a size must be greater than 0, not 0 [bad-size]
alias E = subgroup_matrix_left<f32, 8, side>;
//                                     ^^^^ error: a size must be a constant [not-constant]
//| note -8 `side`: `side` is an `override`, whose value the host sets later
alias F = subgroup_matrix_left<f32, 8.0, 8>;
//                                  ^^^ error: a size must be `i32` or `u32`, not a float [not-integer]
//| guess +0 `8.0` -> `i32(8.0)`: convert it, which drops the fraction
alias G = subgroup_matrix_left<f32, 8, 16385>;
//                                     ^^^^^ error: this is more than the limit of 16384 rows or columns [past-limit]
alias H = vec4<u8>;
//             ^^ error: `u8` can only be the component type of a subgroup matrix [misused-name]

struct Holder { m: Left }
var<private> in_private: Left;
//                       ^^^^ error: `Left` (`subgroup_matrix_left<f32, 8, 8>`) cannot be in the `private` address space: subgroup matrices exist only in functions [wrong-address-space]
//| help: keep the numbers in an array, and use `subgroupMatrixLoad` and `subgroupMatrixStore`
var<workgroup> in_workgroup: array<Holder, 2>;
//                           ^^^^^^^^^^^^^^^^ error: `array<Holder, 2>` cannot be in the `workgroup` address space: subgroup matrices exist only in functions [wrong-address-space]
//| note -2 `Left`: it holds one in the member `m`
//| help: keep the numbers in an array, and use `subgroupMatrixLoad` and `subgroupMatrixStore`
@group(0) @binding(0) var<storage> in_storage: Holder;
//                                             ^^^^^^ error: `Holder` cannot be in the `storage` address space: subgroup matrices exist only in functions [wrong-address-space]
//| note -3 `Left`: it holds one in the member `m`
//| help: keep the numbers in an array, and use `subgroupMatrixLoad` and `subgroupMatrixStore`
const constant = Left();
//               ^^^^^^ error: the value of a `const` must be a constant [not-constant]
const constants = array<Left, 2>();
//                ^^^^^^^^^^^^^^^^ error: the value of a `const` must be a constant [not-constant]

fn expressions(m: Left) {
  var byte: Byte;
//          ^^^^ error: `Byte` (`u8`) can only be the component type of a subgroup matrix [misused-name]
  _ = i8(1);
//    ^^ error: `i8` can only be the component type of a subgroup matrix [misused-name]
  _ = m[0];
//    ^ error: `Left` (`subgroup_matrix_left<f32, 8, 8>`) cannot be indexed [not-indexable]
//| help: write it to an array with `subgroupMatrixStore`
  _ = m.x;
//      ^ error: `Left` (`subgroup_matrix_left<f32, 8, 8>`) has no member `x` [unknown-member]
  _ = m + m;
//    ^^^^^ error: `+` cannot be applied to `Left` (`subgroup_matrix_left<f32, 8, 8>`) and `Left` (`subgroup_matrix_left<f32, 8, 8>`) [operator-mismatch]
//| help: subgroup matrices have no operators; use `subgroupMatrixMultiplyAccumulate`, or a function with a scalar such as `subgroupMatrixScalarMultiply`
  _ = m == m;
//    ^^^^^^ error: `==` cannot be applied to `Left` (`subgroup_matrix_left<f32, 8, 8>`) and `Left` (`subgroup_matrix_left<f32, 8, 8>`) [operator-mismatch]
//| help: subgroup matrices have no operators; use `subgroupMatrixMultiplyAccumulate`, or a function with a scalar such as `subgroupMatrixScalarMultiply`
  _ = Left(1, 2);
//    ^^^^^^^^^^ error: a subgroup matrix is made from one scalar or from nothing, not 2 arguments [argument-count]
  _ = Left(m);
//         ^ error: expected `f32`, found `Left` (`subgroup_matrix_left<f32, 8, 8>`) [type-mismatch]
  _ = Left(1u);
//         ^^ error: expected `f32`, found `u32` [type-mismatch]
//| fix +0 `1u` -> `f32(1u)`: WGSL converts no numbers by itself; convert it
  _ = Bytes(-1);
//          ^^ error: -1 is out of the range of u32 [const-evaluation]
  let other: subgroup_matrix_right<f32, 8, 8> = m;
//                                              ^ error: expected `subgroup_matrix_right<f32, 8, 8>`, found `Left` (`subgroup_matrix_left<f32, 8, 8>`) [type-mismatch]
  let wider: subgroup_matrix_left<f32, 16, 8> = m;
//                                              ^ error: expected `subgroup_matrix_left<f32, 16, 8>`, found `Left` (`subgroup_matrix_left<f32, 8, 8>`) [type-mismatch]
  let same: subgroup_matrix_left<f32, 4 + 4, 8u> = m;
  _ = subgroupAdd(1);
}

@compute @workgroup_size(32) fn input(@location(0) m: Left) {}
//                                    ^^^^^^^^^ error: `@location` needs a numeric scalar or vector, not `subgroup_matrix_left<f32, 8, 8>` [location-type]
@fragment fn declares() { var m: Holder; }
//                            ^ error: `m` cannot be used in a fragment shader [wrong-stage]
//| note: only a compute shader has subgroup matrices
@fragment fn multiplies() { _ = subgroupMatrixScalarMultiply(Left(), 2); }
//                                                           ^^^^ error: `Left` cannot be used in a fragment shader [wrong-stage]
//| note: only a compute shader has subgroup matrices
