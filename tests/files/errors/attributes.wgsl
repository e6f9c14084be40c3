// woad check
enable dual_source_blending;
diagnostic(off, derivative_uniformity);
diagnostic(error, derivative_uniformity);
//                ^^^^^^^^^^^^^^^^^^^^^ error: the rule `derivative_uniformity` already has a filter here [conflicting-filter]
//| note -1 `off`: this is the other
struct Blend { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4u }
//                                                                             ^ error: the two sources of a blend must have one type, not `vec4f` and `vec4u` [dual-source-blending]
struct Big { @location(4294967295u) a: f32 }
struct Both { @location(0) @builtin(position) only_wrong_as_io: vec4f }
//                                            ^^^^^^^^^^^^^^^^ error: `only_wrong_as_io` cannot have both `@location` and `@builtin` [attribute-combination]
//| note +2 `input`: the struct is an input of a fragment shader here
struct Odd { @location(0) @location(1) a: f32, @location b: f32, @invariant c: f32, @location(2) m: mat2x2f }
//                        ^^^^^^^^^ error: `@location` is given twice [duplicate-attribute]
//                                             ^^^^^^^^^ error: `@location` takes one argument [attribute-arguments]
//                                                               ^^^^^^^^^^ error: `@invariant` is allowed only on `@builtin(position)` [attribute-combination]
//                                                                                  ^^^^^^^^^ error: `@location` needs a numeric scalar or vector, not `mat2x2f` [location-type]
//| help: pass each column in a location of its own
@fragment fn both(input: Both) {}
@fragment fn twice(@builtin(position) a: vec4f, @builtin(position) b: vec4f) {}
//                                                                 ^ error: `@builtin(position)` is used twice [duplicate-builtin]
@workgroup_size(1) fn no_stage(@builtin(workgroup_id) id: vec3u) {}
//< error: `@workgroup_size` is allowed only on a compute shader [attribute-combination]
//| guess +0 `` -> `@compute `: make it one
@group(0) @binding(0) var<storage> bytes: buffer;
fn view() { _ = bufferView<bool>(&bytes, 0); var nothing; }
//              ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: a buffer cannot be viewed as `bool` [bad-view]
//                                               ^^^^^^^ error: `nothing` needs a type or an initializer [missing-initializer]
struct HalfKnown { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: Missing }
//                                                                                    ^^^^^^^ error: there is no type `Missing` [unknown-name]
struct Several { @location(-1) a: f32, @location(0) b: f32, @location(1) c: f32, @location(1) d: f32 }
//                         ^^ error: `@location` must be at least 0, not -1 [attribute-value]
//                                                                                            ^ error: two members have `@location(1)` [duplicate-location]
//| note +0 `c`: this is the other
@align(16) struct Decorated { a: f32 }
//< error: `struct` takes no attributes [misplaced-attribute]
fn on_statements(p: ptr<function, f32>) {
  @must_use _ = 1;
//^^^^^^^^^ error: this statement takes no attributes [misplaced-attribute]
  @must_use *p = 1;
//^^^^^^^^^ error: this statement takes no attributes [misplaced-attribute]
  @diagnostic(off, derivative_uniformity) return;
//^^^^^^^^^^^ error: `return` takes no attributes [misplaced-attribute]
}
