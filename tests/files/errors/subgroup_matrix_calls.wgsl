// woad check
enable f16, chromium_experimental_subgroup_matrix;

alias Left = subgroup_matrix_left<f32, 4, 2>;
alias Right = subgroup_matrix_right<f32, 8, 4>;
alias Sum = subgroup_matrix_result<f32, 8, 2>;

@group(0) @binding(0) var<storage> input: array<f32>;
@group(0) @binding(1) var<uniform> constants: array<vec4f, 8>;
var<workgroup> eight: array<f32, 8>;
var<workgroup> seven: array<f32, 7>;
var<workgroup> pairs: array<vec2f, 4>;
var<workgroup> halves: array<f16, 64>;
var<workgroup> flags: array<bool, 64>;
var<workgroup> matrices: array<mat2x2f, 64>;
var<workgroup> bytes: buffer<32>;
struct Tail { count: u32, data: array<f32> }

fn memory(n: u32, m: Left) {
  _ = subgroupMatrixLoad<Left>(&input, 0, 4);
//    ^^^^^^^^^^^^^^^^^^ error: `subgroupMatrixLoad` takes 2 template arguments, not 1 [template-arguments]
//| help: write it as in `subgroupMatrixLoad<T, row_major>(&array, offset, stride)`
  _ = subgroupMatrixLoad<Left, row_major>(&input, 0, false, 4);
//    ^^^^^^^^^^^^^^^^^^ error: `subgroupMatrixLoad` takes 3 arguments, not 4 [argument-count]
//| help: write it as in `subgroupMatrixLoad<T, row_major>(&array, offset, stride)`
  _ = subgroupMatrixLoad<f32, row_major>(&input, 0, 4);
//                       ^^^ error: expected a subgroup matrix type, found `f32` [template-arguments]
  _ = subgroupMatrixLoad<Left, column_major>(&input, 0, 4);
//                             ^^^^^^^^^^^^ error: `column_major` is a reserved word in WGSL [reserved-word]
//| help: WGSL's matrices are always by column; a subgroup matrix's layout is spelled `col_major`
  _ = subgroupMatrixLoad<Left, read>(&input, 0, 4);
//                             ^^^^ error: expected a matrix layout, but `read` is an access mode [misused-name]
  _ = subgroupMatrixLoad<Left, row_major>(&input[0], 0, 4);
//                                        ^^^^^^^^^ error: argument 1 of `subgroupMatrixLoad` should be a `storage` or `workgroup` pointer to an array of numbers or vectors, not `ptr<storage, f32, read>` [wrong-argument]
  _ = subgroupMatrixLoad<Left, row_major>(&constants, 0, 4);
//                                        ^^^^^^^^^^ error: argument 1 of `subgroupMatrixLoad` should be a `storage` or `workgroup` pointer to an array of numbers or vectors, not `ptr<uniform, array<vec4f, 8>>` [wrong-argument]
  _ = subgroupMatrixLoad<Left, row_major>(&flags, 0, 4);
//                                        ^^^^^^ error: argument 1 of `subgroupMatrixLoad` should be a `storage` or `workgroup` pointer to an array of numbers or vectors, not `ptr<workgroup, array<bool, 64>>` [wrong-argument]
  _ = subgroupMatrixLoad<Left, row_major>(&matrices, 0, 4);
//                                        ^^^^^^^^^ error: argument 1 of `subgroupMatrixLoad` should be a `storage` or `workgroup` pointer to an array of numbers or vectors, not `ptr<workgroup, array<mat2x2f, 64>>` [wrong-argument]
  _ = subgroupMatrixLoad<Left, row_major>(&halves, 0, 8);
//                                        ^^^^^^^ error: the elements of this array, `f16`, are smaller than the components of the matrix, `f32` [wrong-argument]
  _ = subgroupMatrixLoad<Left, row_major>(&input, 0.5, 4);
//                                                ^^^ error: the offset must be `i32` or `u32`, not a float [not-integer]
//| guess +0 `0.5` -> `i32(0.5)`: convert it, which drops the fraction
  subgroupMatrixLoad<Left, row_major>(&input, 0, 4);
//^^^^^^^^^^^^^^^^^^ error: the result of `subgroupMatrixLoad` must be used [unused-result]
//| guess +0 `` -> `_ = `: assign it to something; `_` drops it on purpose
  subgroupMatrixStore<row_major>(&input, 0, m, 4);
//                               ^^^^^^ error: `subgroupMatrixStore` cannot write to a read-only buffer [read-only]
//| help: declare it as `var<storage, read_write>`
  subgroupMatrixStore<row_major>(&eight, 0, 1.0, 4);
//                                          ^^^ error: argument 3 of `subgroupMatrixStore` should be a subgroup matrix, not a float [wrong-argument]
  subgroupMatrixStore(&eight, 0, m, 4);
//^^^^^^^^^^^^^^^^^^^ error: `subgroupMatrixStore` takes 1 template argument, not 0 [template-arguments]
//| help: write it as in `subgroupMatrixStore<row_major>(&array, offset, matrix, stride)`
  var local: array<f32, 8>;
  subgroupMatrixStore<row_major>(&local, 0, m, 4);
//                               ^^^^^^ error: argument 1 of `subgroupMatrixStore` should be a `storage` or `workgroup` pointer to an array of numbers or vectors, not `ptr<function, array<f32, 8>>` [wrong-argument]
}

fn bounds(n: u32, m: Left) {
  subgroupMatrixStore<row_major>(&eight, 0, m, 4);
  subgroupMatrixStore<col_major>(&eight, 0, m, 2);
  subgroupMatrixStore<row_major>(&pairs, 0, m, 2);
  subgroupMatrixStore<row_major>(&eight, n, m, n);
  subgroupMatrixStore<row_major>(&eight, 0, m, 3);
//^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: the stride is 3, but each row of the matrix takes 4 elements of the array [const-evaluation]
  subgroupMatrixStore<col_major>(&eight, 0, m, 1);
//^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: the stride is 1, but each column of the matrix takes 2 elements of the array [const-evaluation]
  subgroupMatrixStore<row_major>(&pairs, 0, m, 1);
//^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: the stride is 1, but each row of the matrix takes 2 elements of the array [const-evaluation]
  subgroupMatrixStore<row_major>(&eight, 1, m, n);
//^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: at offset 1 and stride 4 the matrix needs 9 elements, but the array has 8 [const-evaluation]
  subgroupMatrixStore<row_major>(&eight, n, m, 5);
//^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: at offset 0 and stride 5 the matrix needs 9 elements, but the array has 8 [const-evaluation]
  subgroupMatrixStore<row_major>(&seven, n, m, n);
//^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: at offset 0 and stride 4 the matrix needs 8 elements, but the array has 7 [const-evaluation]
  _ = subgroupMatrixLoad<Left, row_major>(&input, -1, 4);
//    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: the offset -1 is negative [const-evaluation]
  _ = subgroupMatrixLoad<Left, row_major>(&input, 0, -4);
//    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: the stride is -4, but each row of the matrix takes 4 elements of the array [const-evaluation]
  _ = subgroupMatrixLoad<Left, row_major>(bufferView<array<f32>>(&bytes, 0), 0, 4);
  let tail = bufferView<Tail>(&bytes, 0);
  _ = subgroupMatrixLoad<Left, row_major>(&tail.data, 0, 4);
//                                        ^^^^^^^^^^ error: the matrix needs 36 bytes, but the buffer behind this view has 32 [bad-view]
}

fn arithmetic(l: Left, r: Right, sum: Sum) {
  let by_component: Sum = subgroupMatrixMultiply<f32>(l, r);
  let by_type: Sum = subgroupMatrixMultiply<Sum>(l, r);
  let added: Sum = subgroupMatrixMultiplyAccumulate<Sum>(l, r, subgroupMatrixMultiplyAccumulate(l, r, sum));
  _ = subgroupMatrixMultiply(l, r);
//    ^^^^^^^^^^^^^^^^^^^^^^ error: `subgroupMatrixMultiply` takes 1 template argument, not 0 [template-arguments]
//| help: write it as in `subgroupMatrixMultiply<f32>(left, right)`
  _ = subgroupMatrixMultiply<f32>(r, l);
//                                ^ error: argument 1 of `subgroupMatrixMultiply` should be a `subgroup_matrix_left`, not `Right` (`subgroup_matrix_right<f32, 8, 4>`) [wrong-argument]
  _ = subgroupMatrixMultiply<f32>(l, subgroup_matrix_right<f32, 4, 8>());
//                                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: argument 2 of `subgroupMatrixMultiply` should be `subgroup_matrix_right<f32, 4, 4>`, not `subgroup_matrix_right<f32, 4, 8>` [wrong-argument]
//| note: it needs the left one's component type, and a row for each of its columns; columns come first
  _ = subgroupMatrixMultiply<f32>(l, subgroup_matrix_right<f16, 8, 4>());
//                                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: argument 2 of `subgroupMatrixMultiply` should be `subgroup_matrix_right<f32, 8, 4>`, not `subgroup_matrix_right<f16, 8, 4>` [wrong-argument]
//| note: it needs the left one's component type, and a row for each of its columns; columns come first
  _ = subgroupMatrixMultiply<f16>(l, r);
//    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: a product of `f32` cannot be summed in `f16` [wrong-argument]
//| note: both must be floats or both integers, and the sum at least as wide
  _ = subgroupMatrixMultiply<i32>(l, r);
//    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: a product of `f32` cannot be summed in `i32` [wrong-argument]
//| note: both must be floats or both integers, and the sum at least as wide
  _ = subgroupMatrixMultiply<bool>(l, r);
//                           ^^^^ error: expected `f32`, `f16`, `i32`, `u32`, `i8` or `u8`, found `bool` [bad-element-type]
  _ = subgroupMatrixMultiply<Left>(l, r);
//                           ^^^^ error: the product of these matrices is a `subgroup_matrix_result<f32, 8, 2>`, not a `subgroup_matrix_left<f32, 4, 2>` [template-arguments]
  _ = subgroupMatrixMultiply<u8>(subgroup_matrix_left<u32, 8, 8>(), subgroup_matrix_right<u32, 8, 8>());
//    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: a product of `u32` cannot be summed in `u8` [wrong-argument]
//| note: both must be floats or both integers, and the sum at least as wide
  _ = subgroupMatrixMultiplyAccumulate(l, r, l);
//                                           ^ error: argument 3 of `subgroupMatrixMultiplyAccumulate` should be a `subgroup_matrix_result`, not `Left` (`subgroup_matrix_left<f32, 4, 2>`) [wrong-argument]
  _ = subgroupMatrixMultiplyAccumulate(l, r, subgroup_matrix_result<f32, 2, 8>());
//                                           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: argument 3 of `subgroupMatrixMultiplyAccumulate` should be `subgroup_matrix_result<f32, 8, 2>`, not `subgroup_matrix_result<f32, 2, 8>` [wrong-argument]
  _ = subgroupMatrixScalarAdd(l, 1u);
//                               ^^ error: expected `f32`, found `u32` [type-mismatch]
//| fix +0 `1u` -> `f32(1u)`: WGSL converts no numbers by itself; convert it
  _ = subgroupMatrixScalarSubtract(1.0, l);
//                                 ^^^ error: argument 1 of `subgroupMatrixScalarSubtract` should be a subgroup matrix, not a float [wrong-argument]
  _ = subgroupMatrixScalarMultiply(l);
//    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: `subgroupMatrixScalarMultiply` takes 2 arguments, not 1 [argument-count]
//| help: write it as in `subgroupMatrixScalarMultiply(matrix, scalar)`
}

fn copy(source: ptr<workgroup, array<f32, 8>>, destination: ptr<workgroup, array<f32, 8>>) {
  subgroupMatrixStore<row_major>(destination, 0, subgroupMatrixLoad<Left, row_major>(source, 0, 4), 4);
}
fn aliases() { copy(&eight, &eight); }
//                          ^^^^^^ error: this argument points to `eight`, which another argument points to as well [aliased-pointer]
//| note -2 `subgroupMatrixStore<row_major>(destination, 0, subgroupMatrixLoad<Left, row_major>(source, 0, 4), 4)`: `copy` writes it through `destination` here
//| note -2 `subgroupMatrixLoad<Left, row_major>(source, 0, 4)`: `copy` reads it through `source` here
//| help: memory that a function writes may have only one name in it; pass a value, or a pointer to a copy
