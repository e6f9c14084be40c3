// woad check --package lib=lib
import package::a::{thing, lightt, hidden, borrowed};
//                         ^^^^^^ error: `a.wesl` does not declare `lightt` [unknown-name]
//| guess +0 `lightt` -> `light`: did you mean `light`?
//                                 ^^^^^^ error: `a.wesl` does not declare `hidden` [unknown-name]
//| note +19 `hidden`: a false condition leaves this one out
//                                         ^^^^^^^^ error: `a.wesl` does not declare `borrowed` [unknown-name]
//| note +14 `borrowed`: it imports one, but not with `public import`
import package::nowhere::x;
//     ^^^^^^^^^^^^^^^^ error: there is no module `package::nowhere` [unknown-module]
//| note: there is no `nowhere.wesl` or `nowhere.wgsl`; the folder has `a.wesl`, `main.wesl`
import nobody::y;
//     ^^^^^^ error: there is no package `nobody` [unknown-module]
//| help: name its folder with `--package NAME=DIR`, or list it in `wesl.toml`
import a::z;
//     ^ error: there is no package `a` [unknown-module]
//| help: name its folder with `--package NAME=DIR`, or list it in `wesl.toml`
//| guess +0 `` -> `package::`: a module of this package starts with `package::`
import lib;
//     ^^^ error: `lib` is imported as a package, but used as an item [unknown-name]
//| help: name an item in it, or start the path with `package::`
import super::super::w;
//            ^^^^^ error: this `super` would leave the package [bad-path]
import package::a::thing as twice;
import package::a::light as twice;
//                          ^^^^^ error: `twice` is already imported [redeclared]
//| note -1 `twice`: it is first imported here
//| help: give one of them another name, with `as`
import package::a::light as mine;
import package::a::around;
const mine = 1;
//    ^^^^ error: `mine` is already imported [redeclared]
//| note -2 `mine`: it is imported here
//| help: give the import another name, with `as`

const all = array(thing, lightt, hidden, borrowed, x, x, y, z, lib, w, around, constants::N, light, package::a::light);
//                                                                             ^^^^^^^^^ error: there is no package `constants` [unknown-module]
//| note: it holds the host's constants, and the host has given none
//| help: give each with `--constant NAME=VALUE`
//                                                                                           ^^^^^ error: `light` is neither declared nor imported here [unknown-name]
//| guess -13 `` -> `import package::a::light;\n`: import it
//# a.wesl
import package::main::mine as borrowed;
public import package::a::about as around;
public import package::a::around as about;
//                                  ^^^^^ error: this import leads back to itself, or through more than 64 others [cycle]
public const thing = unknown;
//                   ^^^^^^^ error: there is no variable or constant `unknown` [unknown-name]
const light = 1;
@if(false) const hidden = 1;
//# lib/package.wesl
