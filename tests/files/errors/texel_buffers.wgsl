// woad check
requires texel_buffers;

@group(0) @binding(0) var input: texel_buffer<rgba8unorm, read>;
@group(0) @binding(1) var output: texel_buffer<r32uint, read_write>;
@group(0) @binding(2) var linear: sampler;
@group(0) @binding(3) var write_only: texel_buffer<r32uint, write>;
//                                                          ^^^^^ error: a texel buffer is either `read` or `read_write` [bad-access-mode]
@group(0) @binding(4) var no_access: texel_buffer<r32uint>;
//                                   ^^^^^^^^^^^^ error: `texel_buffer` takes 2 template arguments [template-arguments]
//| help: write it as in `texel_buffer<rgba8unorm, read>`
@group(0) @binding(5) var no_format: texel_buffer<f32, read>;
//                                                ^^^ error: expected a texel format, but `f32` is a type [misused-name]
var<private> in_private: texel_buffer<r32uint, read>;
//                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: `texel_buffer<r32uint, read>` cannot be in the `private` address space: textures and samplers have no address space [wrong-address-space]
//| help: declare it at module scope with a plain `var`, and pass it by value or name it with `let`
struct Holder { texels: texel_buffer<r32uint, read> }
//                      ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: `texel_buffer<r32uint, read>` cannot be a member of a struct [bad-member-type]
//| help: declare each texture and sampler as a `var` of its own

fn calls(texels: texel_buffer<r32uint, read_write>) {
  let size: u32 = textureDimensions(texels);
  let texel: vec4f = textureLoad(input, 1i);
  textureStore(input, 0, vec4f());
//             ^^^^^ error: `textureStore` cannot be used on `texel_buffer<rgba8unorm, read>` [wrong-texture]
//| note: that type works with `textureDimensions` and `textureLoad`
//| help: only a storage texture with `write` or `read_write` can be written
  textureStore(output, 0, vec4f());
//                        ^^^^^^^ error: the argument `value` of `textureStore` must be `vec4u`, not `vec4f` [wrong-argument]
//| guess +0 `vec4f()` -> `vec4u(vec4f())`: convert it, which drops the fraction
  _ = textureLoad(input, vec2(0, 0));
//                       ^^^^^^^^^^ error: the argument `coords` of `textureLoad` must be `i32` or `u32`, not a `vec2` of integers [wrong-argument]
//| guess +0 `vec2(0, 0)` -> `vec2(0, 0).x`: pick a component
  _ = textureLoad(input, 0, 0);
//    ^^^^^^^^^^^^^^^^^^^^^^^^ error: on `texel_buffer<rgba8unorm, read>`, `textureLoad` takes 2 arguments, not 3 [argument-count]
//| note: the nearest overload is `textureLoad(t: texel_buffer<rgba8unorm, read>, coords: i32)`
  _ = textureDimensions(input, 0);
//    ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: on `texel_buffer<rgba8unorm, read>`, `textureDimensions` takes 1 argument, not 2 [argument-count]
//| note: the nearest overload is `textureDimensions(t: texel_buffer<rgba8unorm, read>)`
  _ = textureSampleLevel(input, linear, 0.5, 0);
//                       ^^^^^ error: `textureSampleLevel` cannot be used on `texel_buffer<rgba8unorm, read>` [wrong-texture]
//| note: that type works with `textureDimensions` and `textureLoad`
}

@vertex fn vertex() -> @builtin(position) vec4f { return vec4f(textureLoad(output, 0)); }
//                                                                         ^^^^^^ error: `output` cannot be used in a vertex shader [wrong-stage]
//| note: only a compute shader has `workgroup` memory, and a vertex shader cannot have buffers or textures that are writable

@compute @workgroup_size(2) fn compute() {
  if textureLoad(input, 0).x == 0 { textureBarrier(); }
  if textureLoad(output, 0).x == 0 { textureBarrier(); }
//                                   ^^^^^^^^^^^^^^^^ error: `textureBarrier` must be called in uniform control flow, but some invocations may not get here [barrier-uniformity]
//| note +0 `textureLoad(output, 0).x == 0`: control flow depends on this condition
//| note +0 `textureLoad(output, 0)`: the result of `textureLoad` may differ between invocations
//| help: every invocation of the workgroup must reach it; branch around the work, and not around the barrier
}
