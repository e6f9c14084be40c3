// woad check
var<workgroup> shared_value: u32;
fn helper() { _ = shared_value; }
//                ^ error: `shared_value` cannot be used in a fragment shader, which cannot have `workgroup` memory
struct Twice { @location(0) a: f32, @location(0) b: f32 }
//                                               ^ error: two members have `@location(0)`
@vertex fn no_position(@builtin(front_facing) front: bool) {}
//                                            ^ error: `front_facing` is not an input of a vertex shader
//         ^ error: a vertex shader must return `@builtin(position)`
@fragment fn integers(@location(0) id: u32, plain: f32) { helper(); }
//                                 ^ error: `id` is an integer, so it needs `@interpolate(flat)`
//                                          ^ error: `plain` needs `@location` or `@builtin`
//           ^ note: the fragment shader `integers` reaches it
@fragment fn wrong_type(@builtin(position) at: vec2f) {}
//                               ^ error: `position` must be `vec4<f32>`, not `vec2<f32>`
@compute fn no_size() { discard; }
//          ^ error: a compute shader needs `@workgroup_size`
//                      ^ error: `discard` cannot be used in a compute shader
//          ^ note: the compute shader `no_size` reaches it
@compute @workgroup_size(0) @fast fn zero() { integers(1, 2); }
//                           ^ error: unknown attribute `@fast`
//                       ^ error: the size must be at least 1, not 0
//                                            ^ error: `integers` is an entry point, so it cannot be called
fn ordinary(@location(0) x: f32) {}
//           ^ error: `@location` is not allowed on a function that is not an entry point
