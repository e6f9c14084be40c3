enable f16, subgroups;
requires readonly_and_readwrite_storage_textures, packed_4x8_integer_dot_product,
    unrestricted_pointer_parameters;
diagnostic(off, derivative_uniformity);
alias Color = vec4<f32>;
struct Small {
    a: f32,
};
struct Vertex {
    @builtin(position) position: vec4f,

    @location(0) @interpolate(perspective, centroid)
    a_name_that_is_too_long_to_share_its_line: vec4<f32>,
    @size(16) größe: array<vec2<f32>, 2>,
}
@group(0) @binding(0) var<storage, read_write> cells: array<atomic<u32>>;
@group(0) @binding(1)
var directional_shadow_cascades_output: texture_storage_2d_array<rgba16float, write>;
@id(7) override scale: f32 = 1;
const_assert 1 < 2;
var<private> the_weights_of_all_the_samples_that_lie_along_the_rays_of_this_invocation:
    array<vec4<f32>, 64>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {}
@fragment
fn shade(@builtin(position) position: vec4f, @location(0) normal: vec3f) -> @location(0) vec4f {
    return position;
}
@must_use
fn a_function_with_no_parameters_and_a_name_that_leaves_no_room_at_all()
    -> array<vec4<f32>, 1024>
{}
fn attributed() @diagnostic(off, derivative_uniformity) {
    ;
}
