// woad compile --format msl --argument-buffers
requires sized_binding_array;

@group(0) @binding(0) var images: binding_array<texture_2d<f32>, 4>;
@group(0) @binding(3) var linear: sampler;
//                        ^^^^^^ error: MSL has no room for `linear` at `[[id(3)]]` [unsupported-by-target]
//| note: the indices are below 500000, none is shared, and a binding array takes one for each element
@group(31) @binding(0) var<uniform> uv: vec2f;
//                                  ^^ error: MSL has no room for `uv` at `[[buffer(31)]]` [unsupported-by-target]
//| note: the indices are below 31, none is shared, and a binding array takes one for each element

@fragment fn main() -> @location(0) vec4f { return textureSample(images[1], linear, uv); }
