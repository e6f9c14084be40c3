// woad check
var<workgroup> shared_value: u32;
fn helper() { _ = shared_value; }
//                ^^^^^^^^^^^^ error: `shared_value` cannot be used in a fragment shader [wrong-stage]
//| note +3 `helper`: the fragment shader `integers` reaches it through this call
//| note: only a compute shader has `workgroup` memory
struct Twice { @location(0) a: f32, @location(0) b: f32 }
//                                               ^ error: two members have `@location(0)` [duplicate-location]
//| note +0 `a`: this is the other
@vertex fn no_position(@builtin(front_facing) front: bool) {}
//         ^^^^^^^^^^^ error: a vertex shader must return `@builtin(position)` [missing-position]
//| help: return `@builtin(position) vec4f`, or a struct that has such a member
//                                            ^^^^^ error: `front_facing` is not an input of a vertex shader [wrong-stage-io]
//| note: it is an input of a fragment shader
@fragment fn integers(@location(0) id: u32, plain: f32) { helper(); }
//                                 ^^ error: `id` is an integer, so it needs `@interpolate(flat)` [missing-flat]
//| fix +0 `` -> `@interpolate(flat) `: add it
//                                          ^^^^^ error: `plain` needs `@location` or `@builtin` [missing-io-attribute]
//| help: give it a `@location` that no other input has
@fragment fn wrong_type(@builtin(position) at: vec2f) {}
//                               ^^^^^^^^ error: `position` must be `vec4f`, not `vec2f` [builtin-type]
@compute fn no_size() { discard; }
//          ^^^^^^^ error: a compute shader needs `@workgroup_size` [missing-workgroup-size]
//| guess +0 `` -> ` @workgroup_size(64)`: say how many invocations a workgroup has
//                      ^^^^^^^ error: `discard` cannot be used in a compute shader [wrong-stage]
@compute @workgroup_size(0) @fast fn zero() { integers(1, 2); }
//                       ^ error: the size must be at least 1, not 0 [bad-size]
//                          ^^^^^ error: there is no attribute `@fast` [unknown-attribute]
//| note: the attributes for this place are `vertex`, `fragment`, `compute`, `diagnostic`, `must_use`, `subgroup_size` and `workgroup_size`
//                                            ^^^^^^^^ error: `integers` is an entry point, so it cannot be called [called-entry-point]
//| help: move what both need into a function of its own
fn ordinary(@location(0) x: f32) {}
//          ^^^^^^^^^ error: `@location` is not allowed on a function that is not an entry point [misplaced-attribute]
//| note: it is for a parameter or result of a `@vertex`, `@fragment` or `@compute` function, or a member of a struct
