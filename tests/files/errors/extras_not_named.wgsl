// woad check
// Each is reported once, and the names stay free for the module's own use.
diagnostic(off, subgroup_matrix_uniformity);
//              ^^^^^^^^^^^^^^^^^^^^^^^^^^ warning: there is no diagnostic rule `subgroup_matrix_uniformity` [unknown-rule]
//| note: the rules are `derivative_uniformity` and `subgroup_uniformity`

@group(0) @binding(0) var texels: texel_buffer<r32uint, read>;
//                                ^^^^^^^^^^^^ error: `texel_buffer` needs `requires texel_buffers;` [missing-requires]
//| note: this is not standard WGSL, so a browser may refuse it
//| fix -2 `` -> `requires texel_buffers;\n`: add `requires texel_buffers;` at the top of the file
@group(0) @binding(1) var more_texels: texel_buffer<r32uint, read>;
@group(0) @binding(2) var textures: binding_array<texture_2d<f32>, 2>;
//                                  ^^^^^^^^^^^^^ error: `binding_array` needs `requires sized_binding_array;` [missing-requires]
//| note: this is not standard WGSL, so a browser may refuse it
//| fix -4 `` -> `requires sized_binding_array;\n`: add `requires sized_binding_array;` at the top of the file
@group(0) @binding(3) var<storage, read_write> wide: atomic<vec2u>;
//                                                   ^^^^^^ error: `atomic<vec2u>` needs `enable atomic_vec2u_min_max;` [missing-enable]
//| note: this is not standard WGSL, so a browser may refuse it
//| fix -5 `` -> `enable atomic_vec2u_min_max;\n`: add `enable atomic_vec2u_min_max;` at the top of the file
const row_major = 1;
alias Byte = u8;
//           ^^ error: there is no type `u8` [unknown-name]
//| help: the integer types of WGSL are `i32` and `u32`

fn main() {
  print(row_major);
//^^^^^ error: `print` needs `requires chromium_print;` [missing-requires]
//| note: this is not standard WGSL, so a browser may refuse it
//| fix -10 `` -> `requires chromium_print;\n`: add `requires chromium_print;` at the top of the file
  atomicStoreMax(&wide, vec2u());
  let m = subgroup_matrix_left<u8, 8, 8>();
//        ^^^^^^^^^^^^^^^^^^^^ error: `subgroup_matrix_left` needs `enable chromium_experimental_subgroup_matrix;` [missing-enable]
//| note: this is not standard WGSL, so a browser may refuse it
//| fix -12 `` -> `enable chromium_experimental_subgroup_matrix;\n`: add `enable chromium_experimental_subgroup_matrix;` at the top of the file
  _ = subgroupMatrixScalarAdd(m, 1);
  let misspelled = prnt(1);
//                 ^^^^ error: there is no function `prnt` [unknown-name]
}
