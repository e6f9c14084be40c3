// woad check --feature SHADOWS --constant COUNT=1
import util::math::sq;
//     ^^^^ error: there is no package `util` [unknown-module]
//| help: name its folder with `--package NAME=DIR`, or list it in `wesl.toml`
//| guess +0 `` -> `package::`: a module of this package starts with `package::`
import package::{
  util::maths::cube,
//^^^^^^^^^^^ error: there is no module `package::util::maths` [unknown-module]
//| note: there is no `util/maths.wesl` or `util/maths.wgsl`; the folder has `math.wesl`
};
import package::util::math::{half, radius};
fn f() {
  _ = raduis + half();
//    ^^^^^^ error: `raduis` is neither declared nor imported here [unknown-name]
//| guess +0 `raduis` -> `radius`: did you mean `radius`?
  if SHADOWS { _ = sq(COUNT) + cube(constants::CUONT); }
//   ^^^^^^^ error: `SHADOWS` is neither declared nor imported here [unknown-name]
//| help: only a condition can test a feature, as in `@if(SHADOWS)`
//                    ^^^^^ error: `COUNT` is neither declared nor imported here [unknown-name]
//| guess +0 `` -> `constants::`: the host's constant starts with `constants::`
//                                             ^^^^^ error: the host has given no constant `CUONT` [unknown-name]
//| guess +0 `CUONT` -> `COUNT`: did you mean `COUNT`?
}
//# util/math.wesl
const radius = 1;
const diameter = 2;
fn half() -> i32 { return diamter / 2; }
//                        ^^^^^^^ error: `diamter` is neither declared nor imported here [unknown-name]
//| guess +0 `diamter` -> `diameter`: did you mean `diameter`?
