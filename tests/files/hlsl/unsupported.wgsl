// woad compile --format hlsl
enable chromium_experimental_subgroup_matrix;
requires chromium_print, sized_binding_array;
@group(0) @binding(0) var<storage, read_write> numbers: array<f32>;
@group(0) @binding(1) var images: binding_array<texture_2d<f32>, 4>;
@group(0) @binding(4) var within: texture_2d<f32>;
@group(100) @binding(1) var<uniform> taken: u32;
@group(4294967280u) @binding(0) var<uniform> reserved: f32;
//                                           ^ error: a group from 4294967280 up cannot be expressed in HLSL [unsupported-by-target]
//| help: remap it: Direct3D keeps those spaces

@compute @workgroup_size(32) fn multiply() {
  subgroupMatrixStore<row_major>(&numbers, 0, subgroup_matrix_left<f32, 8, 8>(), 8);
//^ error: a subgroup matrix cannot be expressed in HLSL [unsupported-by-target]
  print(1);
//^ error: `print` cannot be expressed in HLSL [unsupported-by-target]
}
@compute @workgroup_size(1) fn overlap() {
//                             ^^^^^^^ error: in HLSL, `images` and `within` would share register t4 of space 0 [unsupported-by-target]
//| help: remap one of them
  numbers[0] = f32(textureNumLevels(images[0]) + textureNumLevels(within));
}
@vertex fn internal(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
//         ^^^^^^^^ error: in HLSL, `taken` and the internal values would share register b1 of space 100 [unsupported-by-target]
//| help: remap one of them
  return vec4(f32(index + taken));
}
@fragment fn ninth() -> @location(8) vec4f { return vec4(reserved); }
//           ^ error: a fragment output past `@location(7)` cannot be expressed in HLSL [unsupported-by-target]
