// What is not in standard WGSL: something for each field of the reflection that describes it.
enable f16, chromium_experimental_subgroup_matrix, atomic_vec2u_min_max;
requires texel_buffers, sized_binding_array, chromium_print;

@group(0) @binding(0) var<storage, read_write> halves: array<f16>;
@group(0) @binding(1) var<storage, read_write> words: array<i32>;
@group(0) @binding(2) var<storage, read_write> nearest: atomic<vec2u>;
@group(1) @binding(0) var texels: texel_buffer<rgba32float, read_write>;
@group(1) @binding(1) var layers: binding_array<texture_2d<f32>, 3>;
@group(1) @binding(2) var samplers: binding_array<sampler, 2>;
@group(1) @binding(3) var images: binding_array<texture_storage_2d<r32float, read>, 4>;
@group(1) @binding(4) var tables: binding_array<texel_buffer<r32float, read>, 5>;

@compute @workgroup_size(64) fn multiply() {
  let left = subgroupMatrixLoad<subgroup_matrix_left<f16, 32, 16>, row_major>(&halves, 0, 32);
  let right = subgroupMatrixLoad<subgroup_matrix_right<f16, 8, 32>, col_major>(&halves, 512, 32);
  subgroupMatrixStore<row_major>(&halves, 0, subgroupMatrixMultiply<f16>(left, right), 8);

  let bytes = subgroupMatrixLoad<subgroup_matrix_left<i8, 16, 16>, row_major>(&words, 0, 4);
  let sum = subgroupMatrixMultiply<i32>(bytes, subgroup_matrix_right<i8, 16, 16>(2));
  subgroupMatrixStore<col_major>(&words, 0, sum, 16);
}

@compute @workgroup_size(64) fn look_up(@builtin(local_invocation_index) i: u32) {
  let color = textureSampleLevel(layers[i], samplers[i], vec2f(), 0);
  textureStore(texels, i, color * textureLoad(images[i], vec2(i)) + textureLoad(tables[i], i));
  atomicStoreMin(&nearest, vec2(i, u32(color.a)));
  print(color);
}
