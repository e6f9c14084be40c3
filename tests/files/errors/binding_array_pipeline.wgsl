// woad compile --override index=4
requires sized_binding_array;

override index: u32;
@group(0) @binding(0) var textures: binding_array<texture_2d<f32>, 4>;
@fragment fn main() { _ = textures[index]; }
//                                      ^ error: with these overrides, the index 4 is out of the bounds of `binding_array<texture_2d<f32>, 4>` [override-evaluation]
