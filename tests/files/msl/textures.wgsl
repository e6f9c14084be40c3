// woad compile --format msl --disable-robustness
requires texel_buffers;

@group(0) @binding(0) var smooth_sampler: sampler;
@group(0) @binding(1) var comparison: sampler_comparison;
@group(0) @binding(2) var line: texture_1d<f32>;
@group(0) @binding(3) var layers: texture_2d_array<f32>;
@group(0) @binding(4) var sky: texture_cube<f32>;
@group(0) @binding(5) var shadow: texture_depth_2d;
@group(0) @binding(6) var samples: texture_multisampled_2d<u32>;
@group(0) @binding(7) var volume: texture_storage_3d<r32sint, read_write>;
@group(0) @binding(8) var screen: texture_storage_2d<bgra8unorm, write>;
@group(0) @binding(9) var texels: texel_buffer<rgba8unorm, read>;

@fragment fn main(@location(0) p: vec3f, @location(1) @interpolate(flat) i: i32) -> @location(0) vec4f {
  var sum = textureSampleLevel(line, smooth_sampler, p.x, p.y);
  sum += textureSampleBias(layers, smooth_sampler, p.xy, i, p.z, vec2(1, 2));
  sum += textureGather(2, layers, smooth_sampler, p.xy, -1);
  sum += textureGather(1, sky, smooth_sampler, p);
  sum += textureSampleGrad(sky, smooth_sampler, p, p.yzx, p.zxy);
  sum += textureGatherCompare(shadow, comparison, p.xy, p.z);
  sum += textureSampleCompareLevel(shadow, comparison, p.xy, p.z, vec2(1, 2));
  sum += textureSampleLevel(shadow, smooth_sampler, p.xy, i);
  sum += textureLoad(layers, vec2(i), i + 1, 2);
  sum += vec4f(textureLoad(samples, textureDimensions(layers, i), textureNumSamples(samples)));
  textureStore(volume, vec3(i), textureLoad(volume, vec3(0)));
  textureStore(screen, vec2(i), textureLoad(texels, i));
  return sum;
}
//= #include <metal_stdlib>
//=
//= struct main_in {
//= float3 p [[user(locn0)]];
//= int i [[user(locn1), flat]];
//= };
//=
//= struct main_out {
//= float4 result [[color(0)]];
//= };
//=
//= fragment main_out main_1(
//= main_in in [[stage_in]],
//= metal::sampler smooth_sampler [[sampler(0)]],
//= metal::sampler comparison [[sampler(1)]],
//= metal::texture1d<float> line [[texture(0)]],
//= metal::texture2d_array<float> layers [[texture(1)]],
//= metal::texturecube<float> sky [[texture(2)]],
//= metal::depth2d<float> shadow [[texture(3)]],
//= metal::texture2d_ms<uint> samples [[texture(4)]],
//= metal::texture3d<int, metal::access::read_write> volume [[texture(5)]],
//= metal::texture2d<float, metal::access::write> screen [[texture(6)]],
//= metal::texture_buffer<float, metal::access::read> texels [[texture(7)]]) {
//= main_out out = {};
//= float4 sum = line.sample(smooth_sampler, in.p.x);
//= sum += layers.sample(smooth_sampler, in.p.xy, uint(metal::max(in.i, 0)), metal::bias(metal::clamp(in.p.z, -16.0f, 15.99f)), int2(1, 2));
//= sum += layers.gather(smooth_sampler, in.p.xy, 0u, int2(0), metal::component::z);
//= sum += sky.gather(smooth_sampler, in.p, metal::component::y);
//= sum += sky.sample(smooth_sampler, in.p, metal::gradientcube(in.p.yzx, in.p.zxy));
//= sum += shadow.gather_compare(comparison, in.p.xy, in.p.z);
//= sum += shadow.sample_compare(comparison, in.p.xy, in.p.z, metal::level(0.0f), int2(1, 2));
//= sum += shadow.sample(smooth_sampler, in.p.xy, metal::level(float(in.i)));
//= int2 value = int2(in.i);
//= sum += layers.read(uint2(value), uint(in.i) + 1u, 2u);
//= sum += float4(samples.read(uint2(layers.get_width(uint(in.i)), layers.get_height(uint(in.i))), samples.get_num_samples()));
//= int3 value_1 = int3(in.i);
//= int4 value_2 = volume.read(uint3(int3(0)));
//= volume.fence();
//= volume.write(value_2, uint3(value_1));
//= volume.fence();
//= screen.write(texels.read(uint(in.i)), uint2(value));
//= out.result = sum;
//= return out;
//= }
