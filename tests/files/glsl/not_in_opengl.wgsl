// woad compile --format glsl --glsl-version 460
enable f16, atomic_vec2u_min_max, chromium_experimental_subgroup_matrix, subgroup_size_control;
requires sized_binding_array, chromium_print;

@group(0) @binding(0) var textures: binding_array<texture_2d<f32>, 2>;
@group(0) @binding(1) var samplers: binding_array<sampler, 2>;
@group(0) @binding(2) var<storage, read_write> wide: atomic<vec2u>;
@group(0) @binding(3) var<storage, read_write> out: array<f32, 64>;

@compute @workgroup_size(32) @subgroup_size(32) fn main(@builtin(local_invocation_index) i: u32) {
//                                                 ^ error: `@subgroup_size` cannot be expressed in GLSL 4.60 [unsupported-by-target]
//| help: it can be in GLSL for Vulkan
  out[0] = textureSampleLevel(textures[0], samplers[1], vec2(0), 0).x;
//         ^ error: a binding array of samplers cannot be expressed in GLSL 4.60 [unsupported-by-target]
//| help: it can be in GLSL for Vulkan
  out[1] = textureLoad(textures[i], vec2(0), 0).x;
//         ^ error: an index into a binding array that is not constant cannot be expressed in GLSL 4.60 [unsupported-by-target]
//| help: it can be in GLSL for Vulkan
  out[2] = f32(subgroupAdd(f16(i)));
//             ^ error: a subgroup operation on f16 cannot be expressed in GLSL 4.60 [unsupported-by-target]
//| help: it can be in GLSL for Vulkan
  atomicStoreMax(&wide, vec2(i));
//^ error: `atomic<vec2u>` cannot be expressed in GLSL 4.60 [unsupported-by-target]
//| help: it can be in GLSL for Vulkan
  subgroupMatrixStore<row_major>(&out, 0, subgroup_matrix_result<f32, 8, 8>(1), 8);
//                                        ^ error: a subgroup matrix cannot be expressed in GLSL 4.60 [unsupported-by-target]
//| help: it can be in GLSL for Vulkan
  print(i);
//^ error: `print` cannot be expressed in GLSL 4.60 [unsupported-by-target]
//| help: it can be in GLSL for Vulkan
}
