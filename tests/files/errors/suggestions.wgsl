// woad check
enable subgroup;
//     ^^^^^^^^ error: `subgroup` is not an extension [unknown-extension]
//| guess +0 `subgroup` -> `subgroups`: did you mean `subgroups`?
requires f16;
//       ^^^ error: `f16` belongs after `enable` [unknown-extension]
diagnostic(of, derivative_uniformty);
//         ^^ error: `of` is not a severity [attribute-value]
//| help: use `error`, `warning`, `info` or `off`
//             ^^^^^^^^^^^^^^^^^^^^ warning: there is no diagnostic rule `derivative_uniformty` [unknown-rule]
//| note: the rules are `derivative_uniformity` and `subgroup_uniformity`
//| guess +0 `derivative_uniformty` -> `derivative_uniformity`: did you mean `derivative_uniformity`?
struct Camera { view_proj: mat4x4f, position: vec3f }
@group(0) @bindng(0) var<unifrom> bad: Camera;
//        ^^^^^^^ error: there is no attribute `@bindng` [unknown-attribute]
//| guess +0 `bindng` -> `binding`: did you mean `binding`?
//                       ^^^^^^^ error: there is no address space `unifrom` [unknown-name]
//| guess +0 `unifrom` -> `uniform`: did you mean `uniform`?
@group(0) @binding(1) var<uniform> camera: Camera;
@group(0) @binding(2) var image: texture_storage_2d<rgba8norm, write>;
//                                                  ^^^^^^^^^ error: there is no texel format `rgba8norm` [unknown-name]
//| guess +0 `rgba8norm` -> `rgba8snorm`: did you mean `rgba8snorm`?
@fragmnet fn f(@builtin(postion) at: vec4f, @location(0) @interpolate(smooth) x: f32) {}
//< error: there is no attribute `@fragmnet` [unknown-attribute]
//| guess +0 `fragmnet` -> `fragment`: did you mean `fragment`?
//                      ^^^^^^^ error: `postion` is not a built-in value [unknown-builtin-value]
//| guess +0 `postion` -> `position`: did you mean `position`?
//                                                                    ^^^^^^ error: `smooth` is not a type of interpolation [attribute-value]
//| help: use `perspective`, `linear` or `flat`
fn g(brightness: f32, c: Camra) {
//                       ^^^^^ error: there is no type `Camra` [unknown-name]
//| guess +0 `Camra` -> `Camera`: did you mean `Camera`?
  _ = brigthness;
//    ^^^^^^^^^^ error: there is no variable or constant `brigthness` [unknown-name]
//| guess +0 `brigthness` -> `brightness`: did you mean `brightness`?
  _ = camera.viewProj;
//           ^^^^^^^^ error: `Camera` has no member `viewProj` [unknown-member]
//| guess +0 `viewProj` -> `view_proj`: did you mean `view_proj`?
  _ = camera.zoom;
//           ^^^^ error: `Camera` has no member `zoom` [unknown-member]
//| note: it has `view_proj` and `position`
  _ = position;
//    ^^^^^^^^ error: there is no variable or constant `position` [unknown-name]
//| guess +0 `position` -> `camera.position`: did you mean `camera.position`?
  _ = normalise(vec3F());
//    ^^^^^^^^^ error: there is no function `normalise` [unknown-name]
//| guess +0 `normalise` -> `normalize`: did you mean `normalize`?
//              ^^^^^ error: there is no function `vec3F` [unknown-name]
//| guess +0 `vec3F` -> `vec3f`: did you mean `vec3f`?
  _ = smoothStep(0.0, 1.0, brightness);
//    ^^^^^^^^^^ error: there is no function `smoothStep` [unknown-name]
//| guess +0 `smoothStep` -> `smoothstep`: did you mean `smoothstep`?
  { let inner = 1; }
  _ = inner;
//    ^^^^^ error: there is no variable or constant `inner` [unknown-name]
//| note -1 `inner`: this declaration holds only within its own block
  _ = later;
//    ^^^^^ error: there is no variable or constant `later` [unknown-name]
//| note +1 `later`: it can be used only after its declaration
  let later = True;
//            ^^^^ error: there is no variable or constant `True` [unknown-name]
//| guess +0 `True` -> `true`: did you mean `true`?
  let length = 2.0;
  _ = length(camera.position);
//    ^^^^^^ error: expected a function, but `length` is a value [misused-name]
//| note -1 `length`: this declaration hides the built-in `length`; rename it
  _ = f;
//    ^ error: expected a value, but `f` is a function [misused-name]
//| note -14 `f`: it is declared here
//| help: to get a value, call it: `f(...)`
}
