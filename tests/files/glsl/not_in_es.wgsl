// woad compile --format glsl
enable f16, subgroups;

@group(0) @binding(0) var shadows: texture_depth_cube_array;
@group(0) @binding(1) var less: sampler_comparison;
@group(0) @binding(2) var both_ways: texture_storage_2d<rgba8unorm, read_write>;
@group(0) @binding(3) var two_channels: texture_storage_2d<rg32float, write>;

@fragment fn main(@location(0) x: f32) -> @location(0) vec4f {
  let half = f16(x);
//           ^ error: f16 cannot be expressed in GLSL ES 3.10 [unsupported-by-target]
//| help: it can be in GLSL 4.60, and in GLSL for Vulkan
  let fine = dpdxFine(x);
//           ^ error: a fine derivative cannot be expressed in GLSL ES 3.10 [unsupported-by-target]
//| help: it can be in GLSL 4.60, and in GLSL for Vulkan
  let sum = subgroupAdd(x);
//          ^ error: a subgroup operation cannot be expressed in GLSL ES 3.10 [unsupported-by-target]
//| help: it can be in GLSL 4.60, and in GLSL for Vulkan
  let lit = textureSampleCompareLevel(shadows, less, vec3(x), 0, 0.5);
//          ^ error: `textureSampleCompareLevel` on a cube array cannot be expressed in GLSL ES 3.10 [unsupported-by-target]
//| help: it can be in GLSL 4.60, and in GLSL for Vulkan
  let texel = textureLoad(both_ways, vec2(0));
//            ^ error: a `read_write` texture that is not `r32float`, `r32sint` or `r32uint` cannot be expressed in GLSL ES 3.10 [unsupported-by-target]
//| help: it can be in GLSL 4.60, and in GLSL for Vulkan
  textureStore(two_channels, vec2(0), texel);
//^ error: a storage texture of an extended format cannot be expressed in GLSL ES 3.10 [unsupported-by-target]
//| help: it can be in GLSL 4.60, and in GLSL for Vulkan
  return vec4(f32(half), fine, sum, lit);
}
