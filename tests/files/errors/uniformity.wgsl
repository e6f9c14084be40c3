// woad check
enable subgroups;
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@group(0) @binding(2) var<uniform> settings: u32;
@group(0) @binding(3) var<storage, read_write> shared_data: u32;
var<workgroup> tile: array<u32, 4>;
fn shade(uv: vec2f) -> vec4f { return textureSample(t, s, uv); }
//                                    ^^^^^^^^^^^^^^^^^^^^^^^ error: `textureSample` must be called in uniform control flow, but some invocations may not get here [derivative-uniformity]
//| note +4 `shade(uv)`: it is reached through this call of `shade`
//| note +3 `return`: some invocations may `return` here while others go on
//| note +3 `edge > 1`: control flow depends on this condition
//| note +2 `edge`: `edge` gets its value here
//| note +1 `uv`: the input `uv` may differ between invocations
//| help: sample before the branch, or use `textureSampleLevel`, which needs no derivatives
//| help: to allow it, put `@diagnostic(off, derivative_uniformity)` on the function that holds the call
@fragment fn early_return(@location(0) uv: vec2f) -> @location(0) vec4f {
  let edge = uv.x * 2;
  if edge > 1 { return vec4f(); }
  return shade(uv);
}
fn wait(count: u32) { for (var i = 0u; i < count; i++) { workgroupBarrier(); } }
//                                                       ^^^^^^^^^^^^^^^^^^ error: `workgroupBarrier` must be called in uniform control flow, but some invocations may not get here [barrier-uniformity]
//| note +0 `i < count`: when the loop ends depends on this condition
//| note +5 `lane`: that depends on this argument of `wait`
//| note +3 `lane`: the input `lane` may differ between invocations
//| help: every invocation of the workgroup must reach it; branch around the work, and not around the barrier
fn fetch() -> u32 { return shared_data; }
fn fill(p: ptr<function, u32>, value: u32) { *p = value; }
@compute @workgroup_size(64) fn values(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
  wait(group.x + settings + workgroupUniformLoad(&tile[0]));
  wait(lane);
  if fetch() > 0 { storageBarrier(); }
//                 ^^^^^^^^^^^^^^^^ error: `storageBarrier` must be called in uniform control flow, but some invocations may not get here [barrier-uniformity]
//| note +0 `fetch() > 0`: control flow depends on this condition
//| note +0 `fetch()`: the value comes out of this call of `fetch`
//| note -5 `shared_data`: this reads `storage, read_write` memory, which may differ between invocations
//| help: every invocation of the workgroup must reach it; branch around the work, and not around the barrier
  var x = 0u;
  fill(&x, lane);
  if x > 0 { storageBarrier(); }
//           ^^^^^^^^^^^^^^^^ error: `storageBarrier` must be called in uniform control flow, but some invocations may not get here [barrier-uniformity]
//| note +0 `x > 0`: control flow depends on this condition
//| note -1 `fill(&x, lane)`: the value comes out of this call of `fill`
//| note -6 `lane`: the input `lane` may differ between invocations
//| help: every invocation of the workgroup must reach it; branch around the work, and not around the barrier
  fill(&x, 1);
  if x > 0 { storageBarrier(); }
  if lane > 0 { x = 2; }
  switch x { default { storageBarrier(); } }
//                     ^^^^^^^^^^^^^^^^ error: `storageBarrier` must be called in uniform control flow, but some invocations may not get here [barrier-uniformity]
//| note +0 `x`: control flow depends on this selector
//| note -1 `x = 2`: `x` is assigned here
//| note -1 `lane > 0`: control flow depends on this condition
//| note -10 `lane`: the input `lane` may differ between invocations
//| help: every invocation of the workgroup must reach it; branch around the work, and not around the barrier
  var pair = vec2(lane);
  pair.x = 0;
  if pair.x > 0 { storageBarrier(); }
//                ^^^^^^^^^^^^^^^^ error: `storageBarrier` must be called in uniform control flow, but some invocations may not get here [barrier-uniformity]
//| note +0 `pair.x > 0`: control flow depends on this condition
//| note -1 `pair.x = 0`: a part of `pair` is assigned here, and a variable is uniform only as a whole
//| note -2 `pair`: `pair` gets its value here
//| note -13 `lane`: the input `lane` may differ between invocations
//| help: every invocation of the workgroup must reach it; branch around the work, and not around the barrier
  pair.yx = vec2(1);
  if pair.x > 0 { storageBarrier(); }
  _ = workgroupUniformLoad(&tile[lane]);
//                         ^^^^^^^^^^^ error: this argument of `workgroupUniformLoad` must be uniform, but it may differ between invocations [barrier-uniformity]
//| note -16 `lane`: the input `lane` may differ between invocations
  _ = tile[0] > 0 && workgroupUniformLoad(&tile[1]) > 0;
//                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: `workgroupUniformLoad` must be called in uniform control flow, but some invocations may not get here [barrier-uniformity]
//| note +0 `tile[0] > 0`: control flow depends on this condition
//| note +0 `tile[0]`: this reads `workgroup` memory, which may differ between invocations
//| help: `workgroupUniformLoad` reads it as a uniform value
//| help: every invocation of the workgroup must reach it; branch around the work, and not around the barrier
}
@compute @workgroup_size(64) fn loops(@builtin(local_invocation_index) lane: u32) {
  var carried = 0u;
  loop {
    if carried > 0 { workgroupBarrier(); }
//                   ^^^^^^^^^^^^^^^^^^ error: `workgroupBarrier` must be called in uniform control flow, but some invocations may not get here [barrier-uniformity]
//| note +0 `carried > 0`: control flow depends on this condition
//| note +1 `carried = lane`: `carried` is assigned here
//| note -3 `lane`: the input `lane` may differ between invocations
//| help: every invocation of the workgroup must reach it; branch around the work, and not around the barrier
    carried = lane;
    if settings > 0 { break; }
  }
  loop {
    workgroupBarrier();
//  ^^^^^^^^^^^^^^^^^^ error: `workgroupBarrier` must be called in uniform control flow, but some invocations may not get here [barrier-uniformity]
//| note +1 `break`: some invocations may `break` here while others go on
//| note +1 `lane > 0`: control flow depends on this condition
//| note -8 `lane`: the input `lane` may differ between invocations
//| help: every invocation of the workgroup must reach it; branch around the work, and not around the barrier
    if lane > 0 { break; }
  }
  workgroupBarrier();
  return;
  if lane > 0 { workgroupBarrier(); }
}
@compute @workgroup_size(64) fn subgroup(@builtin(subgroup_id) id: u32, @builtin(subgroup_invocation_id) lane: u32) {
  if subgroupAdd(id) > 0 { _ = subgroupElect(); }
  if id > 0 { workgroupBarrier(); }
//            ^^^^^^^^^^^^^^^^^^ error: `workgroupBarrier` must be called in uniform control flow, but some invocations may not get here [barrier-uniformity]
//| note +0 `id > 0`: control flow depends on this condition
//| note -2 `id`: the input `id` may differ between invocations
//| help: every invocation of the workgroup must reach it; branch around the work, and not around the barrier
  if lane > 0 { _ = subgroupElect(); }
//                  ^^^^^^^^^^^^^^^ error: `subgroupElect` must be called in uniform control flow, but some invocations may not get here [subgroup-uniformity]
//| note +0 `lane > 0`: control flow depends on this condition
//| note -3 `lane`: the input `lane` may differ between the invocations of a subgroup
//| help: to allow it, put `@diagnostic(off, subgroup_uniformity)` on the function that holds the call
  _ = subgroupShuffleUp(1, lane);
//                         ^^^^ error: this argument of `subgroupShuffleUp` must be uniform, but it may differ between the invocations of a subgroup [subgroup-uniformity]
//| note -4 `lane`: the input `lane` may differ between the invocations of a subgroup
//| help: to allow it, put `@diagnostic(off, subgroup_uniformity)` on the function that holds the call
}
@diagnostic(warning, derivative_uniformity) @fragment fn filters(@location(0) x: f32) {
  if x > 0 { _ = dpdx(x); }
//               ^^^^^^^ warning: `dpdx` must be called in uniform control flow, but some invocations may not get here [derivative-uniformity]
//| note +0 `x > 0`: control flow depends on this condition
//| note -1 `x`: the input `x` may differ between invocations
  if x > 0 @diagnostic(off, derivative_uniformity) { _ = dpdx(x); }
  @diagnostic(info, derivative_uniformity) if x > 0 { _ = dpdx(x); }
//                                                        ^^^^^^^ info: `dpdx` must be called in uniform control flow, but some invocations may not get here [derivative-uniformity]
//| note +0 `x > 0`: control flow depends on this condition
//| note -3 `x`: the input `x` may differ between invocations
  for (var i = x; i < 1; i += dpdx(x)) @diagnostic(off, derivative_uniformity) { _ = dpdy(x); }
//                            ^^^^^^^ warning: `dpdx` must be called in uniform control flow, but some invocations may not get here [derivative-uniformity]
//| note +0 `i < 1`: when the loop ends depends on this condition
//| note +0 `i`: `i` gets its value here
//| note -4 `x`: the input `x` may differ between invocations
}
// A type error elsewhere in the function does not hide it.
@fragment fn with_typo(@location(0) x: f32) { let y: u32 = x; if x > 0 { _ = fwidth(x); } }
//                                                         ^ error: expected `u32`, found `f32` [type-mismatch]
//| guess +0 `x` -> `u32(x)`: convert it, which drops the fraction
//                                                                           ^^^^^^^^^ error: `fwidth` must be called in uniform control flow, but some invocations may not get here [derivative-uniformity]
//| note +0 `x > 0`: control flow depends on this condition
//| note +0 `x`: the input `x` may differ between invocations
//| help: to allow it, put `@diagnostic(off, derivative_uniformity)` on the function that holds the call
// Nor does an error make up a false one: neither call below leaves `x` as it was.
fn broken_fill(p: ptr<function, u32>) { *p = 1 +; }
//                                              ^ error: expected an expression, found `;` [unexpected-token]
@compute @workgroup_size(64) fn after_errors(@builtin(local_invocation_index) lane: u32) {
  var x = lane;
  fill(&x, 1.5);
//         ^^^ error: expected `u32`, found a float [type-mismatch]
//| note -53 `u32`: the type is declared here
//| guess +0 `1.5` -> `u32(1.5)`: convert it, which drops the fraction
  if x == 0 { workgroupBarrier(); }
  x = lane;
  broken_fill(&x);
  if x == 0 { workgroupBarrier(); }
}
// Each call that is to blame is reported.
fn sync() { workgroupBarrier(); }
//          ^^^^^^^^^^^^^^^^^^ error: `workgroupBarrier` must be called in uniform control flow, but some invocations may not get here [barrier-uniformity]
//| note +2 `sync()`: it is reached through this call of `sync`
//| note +2 `lane == 0`: control flow depends on this condition
//| note +1 `lane`: the input `lane` may differ between invocations
//| help: every invocation of the workgroup must reach it; branch around the work, and not around the barrier
//          ^^^^^^^^^^^^^^^^^^ error: `workgroupBarrier` must be called in uniform control flow, but some invocations may not get here [barrier-uniformity]
//| note +3 `sync()`: it is reached through this call of `sync`
//| note +3 `lane == 1`: control flow depends on this condition
//| note +1 `lane`: the input `lane` may differ between invocations
//| help: every invocation of the workgroup must reach it; branch around the work, and not around the barrier
@compute @workgroup_size(64) fn callers(@builtin(local_invocation_index) lane: u32) {
  if lane == 0 { sync(); }
  if lane == 1 { sync(); }
}
// This loop never repeats, so its barrier is uniform.
@compute @workgroup_size(64) fn once(@builtin(local_invocation_index) lane: u32) {
  while settings == 1 { workgroupBarrier(); if lane == 0 { return; } break; }
}
// As in browsers, what a pointer parameter points to is only as uniform as the argument.
fn load_through(p: ptr<workgroup, u32>) { _ = workgroupUniformLoad(p); }
//                                                                 ^ error: this argument of `workgroupUniformLoad` must be uniform, but it may differ between invocations [barrier-uniformity]
//| note +3 `&tile[lane]`: that depends on this argument of `load_through`
//| note +1 `lane`: the input `lane` may differ between invocations
@compute @workgroup_size(4) fn pointers(@builtin(local_invocation_index) lane: u32) {
  load_through(&tile[0]);
  load_through(&tile[lane]);
}
