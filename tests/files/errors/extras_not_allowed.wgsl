// woad check --enables none --language-features none
enable atomic_vec2u_min_max;
//     ^^^^^^^^^^^^^^^^^^^^ error: `atomic_vec2u_min_max` is not among the allowed extensions [unavailable-feature]
//| help: the device must be created with the matching feature
//| note: `--enables` and `--language-features` say what is allowed
requires chromium_print;
//       ^^^^^^^^^^^^^^ error: this module needs the language feature `chromium_print`, which is not among those allowed [unavailable-feature]
//| note: `--enables` and `--language-features` say what is allowed

@group(0) @binding(0) var texels: texel_buffer<r32uint, read>;
//                                ^^^^^^^^^^^^ error: `texel_buffer` needs `requires texel_buffers;` [missing-requires]
//| note: that language feature is not among those allowed
//| note: this is not standard WGSL, so a browser may refuse it
alias Left = subgroup_matrix_left<f32, 8, 8>;
//           ^^^^^^^^^^^^^^^^^^^^ error: `subgroup_matrix_left` needs `enable chromium_experimental_subgroup_matrix;` [missing-enable]
//| note: that extension is not among those allowed
//| note: this is not standard WGSL, so a browser may refuse it
