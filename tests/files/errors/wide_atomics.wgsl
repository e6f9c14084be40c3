// woad check
enable atomic_vec2u_min_max;

alias Wide = atomic<vec2u>;
alias A = atomic<vec2i>;
//               ^^^^^ error: expected `i32`, `u32` or `vec2u`, found `vec2i` [bad-element-type]
alias B = atomic<vec3u>;
//               ^^^^^ error: expected `i32`, `u32` or `vec2u`, found `vec3u` [bad-element-type]
struct Depths { narrow: atomic<u32>, wide: Wide }
@group(0) @binding(0) var<storage, read_write> depths: Depths;
@group(0) @binding(1) var<storage> read_only: Wide;
//                                            ^^^^ error: `Wide` (`atomic<vec2u>`) cannot be in the `storage` address space: a 64-bit atomic needs `storage, read_write` [wrong-address-space]
var<workgroup> in_workgroup: Depths;
//                           ^^^^^^ error: `Depths` cannot be in the `workgroup` address space: a 64-bit atomic needs `storage, read_write` [wrong-address-space]
//| note -3 `Wide`: it holds one in the member `wide`
fn takes(p: ptr<workgroup, Wide>) {}
//                         ^^^^ error: `Wide` (`atomic<vec2u>`) cannot be in the `workgroup` address space: a 64-bit atomic needs `storage, read_write` [wrong-address-space]

fn calls() {
  atomicStoreMin(&depths.wide, vec2(1, 2));
  atomicStoreMin(&depths.narrow, vec2u());
//               ^^^^^^^^^^^^^^ error: `atomicStoreMin` cannot be used on `atomic<u32>` [wrong-argument]
//| note: `atomicStoreMin` and `atomicStoreMax` are for `atomic<vec2u>`, which has no other functions
  atomicStoreMin(&depths.wide, 1u);
//                             ^^ error: argument 2 of `atomicStoreMin` should be `vec2u`, not `u32` [wrong-argument]
//| note: the nearest overload is `atomicStoreMin(&atomic, vec2u)`
//| guess +0 `1u` -> `vec2(1u, 0)`: the low half comes first
  atomicStoreMax(&depths, vec2u());
//               ^^^^^^^ error: `atomicStoreMax` needs a pointer to an atomic, not `ptr<storage, Depths, read_write>` [wrong-argument]
//| help: declare the memory as `atomic<vec2u>`, and pass its address with `&`
  _ = atomicStoreMax(&depths.wide, vec2u());
//    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: `atomicStoreMax` does not return a value [no-value]
  _ = atomicLoad(&depths.wide);
//               ^^^^^^^^^^^^ error: `atomicLoad` cannot be used on `atomic<vec2u>` [wrong-argument]
//| note: `atomicStoreMin` and `atomicStoreMax` are for `atomic<vec2u>`, which has no other functions
  atomicMax(&depths.wide, vec2u());
//          ^^^^^^^^^^^^ error: `atomicMax` cannot be used on `atomic<vec2u>` [wrong-argument]
//| note: `atomicStoreMin` and `atomicStoreMax` are for `atomic<vec2u>`, which has no other functions
  let value = depths.wide;
//            ^^^^^^^^^^^ error: `Wide` (`atomic<vec2u>`) cannot be used as a value [not-loadable]
//| note: a shader can only write a 64-bit atomic; to read it, bind the buffer again as `vec2u`
}

@vertex fn vertex() -> @builtin(position) vec4f {
  atomicStoreMax(&depths.wide, vec2u());
//                ^^^^^^ error: `depths` cannot be used in a vertex shader [wrong-stage]
//| note: only a compute shader has `workgroup` memory, and a vertex shader cannot have buffers or textures that are writable
  return vec4f();
}
