// woad compile --format msl
enable chromium_experimental_subgroup_matrix, subgroup_size_control;
requires sized_binding_array;

@group(0) @binding(0) var<storage, read_write> numbers: array<f32>;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var samplers: binding_array<sampler, 17>;
//                        ^^^^^^^^ error: MSL has no room for `samplers` in its table of 16 samplers [unsupported-by-target]
//| help: use argument buffers

@compute @workgroup_size(32) @subgroup_size(32) fn multiply() {
//                                                 ^ error: `@subgroup_size` cannot be expressed in MSL [unsupported-by-target]
  subgroupMatrixStore<row_major>(&numbers, 0, subgroup_matrix_result<f32, 16, 16>(1), 16);
//                                            ^ error: a subgroup matrix that is not 8x8, of `f32` or `f16`, cannot be expressed in MSL [unsupported-by-target]
}

@vertex fn place(@location(31) position: vec4f) -> @builtin(position) vec4f { return position; }
//                             ^ error: a vertex attribute past `@location(30)` cannot be expressed in MSL [unsupported-by-target]

@fragment fn shade() -> @location(8) vec4f { return textureSample(image, samplers[16], vec2f()); }
//           ^ error: a fragment output past `@location(7)` cannot be expressed in MSL [unsupported-by-target]
