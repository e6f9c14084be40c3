// woad check
struct Light { color: vec3f }
override size = 4;
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var<storage, read_write> count: atomic<u32>;
fn nothing() {}
fn f(light: Light, i: i32, p: ptr<function, vec3f>) {
  _ = light.colour;
//          ^^^^^^ error: `Light` has no member `colour` [unknown-member]
//| guess +0 `colour` -> `color`: did you mean `color`?
  _ = light.color.xyw;
//                ^^^ error: `vec3f` has no swizzle `xyw` [bad-swizzle]
//| note: its components are `xyz`, or `rgb`
  _ = light.color.xg;
//                ^^ error: `vec3f` has no swizzle `xg` [bad-swizzle]
//| note: a swizzle takes its letters from `xyzw` or from `rgba`, but not from both
  _ = light.color[3];
//    ^^^^^^^^^^^^^^ error: the index 3 is out of the bounds of `vec3f` [const-evaluation]
  _ = light[0];
//    ^^^^^ error: `Light` cannot be indexed [not-indexable]
//| note: only arrays, vectors and matrices can
  _ = light.color * i;
//    ^^^^^^^^^^^^^^^ error: `*` cannot be applied to `vec3f` and `i32` [operator-mismatch]
//| fix +0 `i` -> `f32(i)`: WGSL converts no numbers by itself; convert it
  _ = mix(light.color, 1.0, 0.5);
//                     ^^^ error: argument 2 of `mix` should be `vec3f`, not a float [wrong-argument]
//| note: the nearest overload is `mix(vec3f, vec3f, f32)`
//| fix +0 `1.0` -> `vec3f(1.0)`: repeat it in each component
  _ = vec4f(light.color);
//    ^^^^^^^^^^^^^^^^^^ error: `vec4f` needs 4 components, not 3 [component-count]
  _ = Light(1, 2);
//    ^^^^^^^^^^^ error: `Light` takes 1 argument, not 2 [argument-count]
//| note -15 `Light`: it needs one for each member, in order, or none for all zeros
  _ = bitcast<vec2u>(i);
//    ^^^^^^^^^^^^^^^^^ error: `bitcast` takes one number or vector of the same size as `vec2u`, not `i32` [wrong-argument]
  _ = &p.x;
//    ^^^^ error: the components of a vector have no address [no-address]
//| help: take the address of the whole vector
  _ = &i;
//    ^^ error: `&` needs a `var`, or a part of one [no-address]
  _ = *i;
//    ^^ error: `*` needs a pointer, not `i32` [not-pointer]
  _ = count;
//    ^^^^^ error: `atomic<u32>` cannot be used as a value [not-loadable]
//| guess +0 `count` -> `atomicLoad(&count)`: read it with `atomicLoad`
  _ = nothing();
//    ^^^^^^^^^ error: `nothing` does not return a value [no-value]
  nothing(1);
//^^^^^^^^^^ error: `nothing` takes 0 arguments, not 1 [argument-count]
//| note -17 `nothing`: it is declared here
  min(1, 2);
//^^^ error: the result of `min` must be used [unused-result]
//| guess +0 `` -> `_ = `: assign it to something; `_` drops it on purpose
  _ = textureLoad(picture, vec2f(), 0);
//                         ^^^^^^^ error: the argument `coords` of `textureLoad` must be `vec2i` or `vec2u`, not `vec2f` [wrong-argument]
//| guess +0 `vec2f()` -> `vec2i(vec2f())`: convert it, which drops the fraction
  _ = textureSample(picture, linear);
//    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: on `texture_2d<f32>`, `textureSample` takes 3 or 4 arguments, not 2 [argument-count]
//| note: the nearest overload is `textureSample(t: texture_2d<f32>, s: sampler, coords: vec2f)`
  _ = textureSample(picture, linear, vec2f(), vec2(8));
//                                            ^^^^^^^ error: the offset must be from -8 to 7, not 8 [argument-range]
  _ = textureNumLayers(picture);
//                     ^^^^^^^ error: `textureNumLayers` cannot be used on `texture_2d<f32>` [wrong-texture]
//| note: that type works with `textureDimensions`, `textureGather`, `textureLoad`, `textureNumLevels`, `textureSample`, `textureSampleBias`, `textureSampleGrad`, `textureSampleLevel` and `textureSampleBaseClampToEdge`
  _ = subgroupAdd(i);
//    ^^^^^^^^^^^ error: `subgroupAdd` needs `enable subgroups;` [missing-enable]
//| fix -28 `` -> `enable subgroups;\n`: add `enable subgroups;` at the top of the file
  const early = size;
//              ^^^^ error: the value of a `const` must be a constant [not-constant]
//| note -28 `size`: `size` is an `override`, whose value the host sets later
//| guess +0 `const` -> `let`: declare it with `let`
  // One mistake gives one error.
  let unknown = missing;
//              ^^^^^^^ error: there is no variable or constant `missing` [unknown-name]
  _ = unknown + 1;
}
