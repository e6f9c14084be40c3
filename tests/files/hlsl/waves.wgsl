// woad compile --format hlsl
// A wave size needs Shader Model 6.6, and the waves of a group count themselves.
enable subgroups, subgroup_size_control;
@group(0) @binding(0) var image: texture_storage_2d<bgra8unorm, write>;
@group(0) @binding(1) var counts: texture_storage_1d<r32sint, read>;

@compute @workgroup_size(64) @subgroup_size(32) fn main(@builtin(subgroup_id) wave: u32) {
  let sum = subgroupInclusiveAdd(textureLoad(counts, wave).x) + subgroupAdd(1);
  textureStore(image, vec2(0, sum), vec4(1, 0.5, 0, 1));
}
//= // dxc -E main -T cs_6_6 -HV 2021
//=
//= groupshared uint woad_subgroup_count;
//=
//= uint2 woad_number_subgroups(uint thread) {
//= if (thread == 0u) woad_subgroup_count = 0u;
//= GroupMemoryBarrierWithGroupSync();
//= uint id = 0u;
//= if (WaveIsFirstLane()) InterlockedAdd(woad_subgroup_count, 1u, id);
//= GroupMemoryBarrierWithGroupSync();
//= return uint2(WaveReadLaneFirst(id), woad_subgroup_count);
//= }
//=
//= uint woad_inclusive_sum(uint x) {
//= return WavePrefixSum(x) + x;
//= }
//=
//= Texture1D<int4> counts : register(t1, space0);
//=
//= uint woad_size(Texture1D<int4> image) {
//= uint width;
//= image.GetDimensions(width);
//= return width;
//= }
//=
//= uint2 woad_size(RWTexture2D<unorm float4> image) {
//= uint width, height;
//= image.GetDimensions(width, height);
//= return uint2(width, height);
//= }
//=
//= RWTexture2D<unorm float4> image : register(u0, space0);
//=
//= [WaveSize(32)]
//= [numthreads(64, 1, 1)]
//= void main(uint local_invocation_index : SV_GroupIndex) {
//= uint2 woad_subgroups = woad_number_subgroups(local_invocation_index);
//= uint wave = woad_subgroups.x;
//= int sum = int(uint(int(woad_inclusive_sum(uint(counts[min(wave, woad_size(counts) - 1u)].x)))) + uint(WaveActiveSum(int(1))));
//= int2 value = int2(0, sum);
//= if (all(uint2(value) < woad_size(image))) {
//= image[value] = float4(1.0f, 0.5f, 0.0f, 1.0f);
//= }
//= }
