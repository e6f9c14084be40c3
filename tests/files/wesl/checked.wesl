// woad check
// The checker's errors are in the author's files, and quote the author's text.
import package::a::{Data, take as give};

struct Mine { x: u32 }
const x = package::b::Data();
fn f() { give(x); }
//            ^ error: expected `Data`, found `Data` [type-mismatch]
//| note +4 `Data`: the type is declared here
//| note +3 `Data`: two modules have a struct of this name; this one is expected
//| note +7 `Data`: and this one is found
const h: package::a::Half = 1;
//# a.wesl
struct Data { x: u32 }
fn take(data: Data) { let wrong: u32 = data; }
//                                     ^^^^ error: expected `u32`, found `Data` [type-mismatch]
alias Half = f16;
//           ^^^ error: `f16` needs `enable f16;` [missing-enable]
//| fix -7 `` -> `enable f16;\n`: add `enable f16;` at the top of the file
//# b.wesl
struct Data { x: u32 }
