// woad check
struct Light { color: vec3f }
override size = 4;
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var<storage, read_write> count: atomic<u32>;
fn nothing() {}
fn f(light: Light, i: i32, p: ptr<function, vec3f>) {
  _ = light.colour;
//          ^ error: `Light` has no member `colour`
  _ = light.color.xyw;
//                ^ error: `xyw` is not a swizzle of `vec3<f32>`
  _ = light.color.xg;
//                ^ error: `xg` is not a swizzle of `vec3<f32>`
  _ = light.color[3];
//    ^ error: the index 3 is out of the bounds of `vec3<f32>`
  _ = light[0];
//    ^ error: `Light` cannot be indexed
  _ = light.color * i;
//    ^ error: `*` cannot be applied to `vec3<f32>`, `i32`
  _ = mix(light.color, 1.0, 0.5);
//    ^ error: `mix` cannot be called with (`vec3<f32>`, `abstract-float`, `abstract-float`)
  _ = vec4f(light.color);
//    ^ error: `vec4<f32>` needs 4 components, not 3
  _ = Light(1, 2);
//    ^ error: `Light` takes 1 argument, not 2
  _ = bitcast<vec2u>(i);
//    ^ error: `bitcast<vec2<u32>>` takes one number or vector of the same size, not (`i32`)
  _ = &p.x;
//    ^ error: the components of a vector have no address
  _ = &i;
//    ^ error: `&` needs a variable, or a part of one
  _ = *i;
//    ^ error: `*` needs a pointer, not `i32`
  _ = count;
//    ^ error: `atomic<u32>` cannot be used as a value; take its address with `&`, and pass that to an atomic function
  _ = nothing();
//    ^ error: `nothing` does not return a value
  nothing(1);
//^ error: `nothing` takes 0 arguments, not 1
  min(1, 2);
//^ error: the result of `min` must be used
  _ = textureLoad(picture, vec2f(), 0);
//                         ^ error: the argument `coords` must be `vec2<i32>` or `vec2<u32>`, not `vec2<f32>`
  _ = textureSample(picture, linear);
//    ^ error: on `texture_2d<f32>`, `textureSample` takes (t, s, coords, offset), of which the last may be left out
  _ = textureSample(picture, linear, vec2f(), vec2(8));
//                                            ^ error: the offset must be from -8 to 7, not 8
  _ = textureNumLayers(picture);
//                     ^ error: `textureNumLayers` cannot be used on `texture_2d<f32>`
  _ = subgroupAdd(i);
//    ^ error: `subgroupAdd` needs `enable subgroups;`
  const early = size;
//              ^ error: the value of a `const` must be a const-expression
  // One mistake gives one error.
  let unknown = missing;
//              ^ error: expected a value, but `missing` is not declared
  _ = unknown + 1;
}
//! note: it is declared as mix(vecN<T>, vecN<T>, vecN<T>), or the same on scalars, where T is f32 or f16
//! note: it is declared as mix(vecN<T>, vecN<T>, T), where T is f32 or f16
