// woad compile --format msl --sample-mask 0xF
enable f16, clip_distances, dual_source_blending, primitive_index;

struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @builtin(clip_distances) planes: array<f32, 2>,
  @location(3) @interpolate(linear, centroid) uv: vec2h,
  @location(1) @interpolate(flat) material: u32,
}

@vertex fn place(@location(2) position: vec4f, @builtin(instance_index) instance: u32) -> Varyings {
  return Varyings(position, array(position.x, 1), vec2h(position.zw), instance);
}

struct Blended {
  @location(0) @blend_src(0) color: vec4f,
  @location(0) @blend_src(1) weight: vec4f,
  @builtin(sample_mask) mask: u32,
}

@fragment fn blend(@location(3) @interpolate(perspective, sample) uv: vec2f, @builtin(front_facing) is_front: bool,
                   @builtin(primitive_index) primitive: u32) -> Blended {
  if !is_front { discard; }
  return Blended(uv.xyxy, dpdxFine(uv).xxyy, primitive | 1);
}

@fragment fn depth(@builtin(position) position: vec4f, @builtin(sample_index) index: u32)
    -> @builtin(frag_depth, less) f32 {
  return position.z / 2;
}
//= #include <metal_stdlib>
//=
//= struct place_in {
//= float4 position [[attribute(2)]];
//= };
//=
//= struct place_out {
//= float4 position [[position, invariant]];
//= float clip_distances [[clip_distance]] [2];
//= float2 uv [[user(locn3), centroid_no_perspective]];
//= uint material [[user(locn1), flat]];
//= float point_size [[point_size]];
//= };
//=
//= struct blend_in {
//= float2 uv [[user(locn3), sample_perspective]];
//= };
//=
//= struct blend_out {
//= float4 color [[color(0), index(0)]];
//= float4 weight [[color(0), index(1)]];
//= uint sample_mask [[sample_mask]];
//= };
//=
//= struct depth_out {
//= float frag_depth [[depth(less)]];
//= uint woad_sample_mask [[sample_mask]];
//= };
//=
//= vertex place_out place(
//= place_in in [[stage_in]],
//= uint instance_index [[instance_id]]) {
//= place_out out = {};
//= uint instance = instance_index;
//= out.point_size = 1.0f;
//= metal::array<float, 2> value = metal::array<float, 2>{in.position.x, 1.0f};
//= out.position = in.position;
//= out.clip_distances[0] = value[0];
//= out.clip_distances[1] = value[1];
//= out.uv = float2(half2(in.position.zw));
//= out.material = instance;
//= return out;
//= }
//=
//= fragment blend_out blend(
//= blend_in in [[stage_in]],
//= bool front_facing [[front_facing]],
//= uint primitive_index [[primitive_id]]) {
//= blend_out out = {};
//= bool is_front = front_facing;
//= uint primitive = primitive_index;
//= if (!is_front) {
//= metal::discard_fragment();
//= }
//= float2 value = metal::dfdx(in.uv);
//= out.color = in.uv.xyxy;
//= out.weight = value.xxyy;
//= out.sample_mask = (primitive | 1u) & 15u;
//= return out;
//= }
//=
//= fragment depth_out depth(
//= float4 position [[position]],
//= uint sample_index [[sample_id]]) {
//= depth_out out = {};
//= out.woad_sample_mask = 15u;
//= out.frag_depth = position.z / 2.0f;
//= return out;
//= }
