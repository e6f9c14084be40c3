// woad check
const a = package::b::c;
//               ^^ error: WGSL has no `::` [foreign-syntax]
//| help: WESL, the language of `.wesl` files, has such paths
//| help: `--input-format wesl` reads any file as that
const d = lights::count;
//              ^^ error: WGSL has no `::` [foreign-syntax]
//| help: WESL, the language of `.wesl` files, has such paths
//| help: `--input-format wesl` reads any file as that
fn f() { super::g(); }
//            ^^ error: WGSL has no `::` [foreign-syntax]
//| help: WESL, the language of `.wesl` files, has such paths
//| help: `--input-format wesl` reads any file as that
