// woad check --package lib=lib
import lib::inside::{open, packaged, secret};
//                         ^^^^^^^^ error: `lib::inside::packaged` is visible only in its own package [visibility]
//| note +13 `packaged`: it is declared here
//| guess +13 `` -> `public `: make it `public`
//                                   ^^^^^^ error: `lib::inside::secret` is visible only in its own module [visibility]
//| note +14 `secret`: it is declared here
//| guess +14 `private` -> `public`: make it `public`
import lib::old::anything;
public import package::own::helper;
//                          ^^^^^^ error: `public import` needs `package::own::helper` to be `public` [visibility]
//| note +6 `helper`: it is declared here
//| guess +6 `` -> `public `: make it `public`

@fragment private fn main() { _ = open() + packaged + secret + anything; }
//        ^^^^^^^ error: the host must see `main`, so it cannot be `private` [visibility]
struct Hidden { a: u32 }
public alias Shown = Hidden;
//           ^^^^^ error: an alias cannot be more visible than its struct [visibility]
//| note -1 `Hidden`: the struct is declared here
//# own.wesl
fn helper() {}
//# lib/inside.wesl
@group(0) @binding(0) public var<uniform> data: u32;
override count: u32;
public fn open() -> u32 { return data + count; }
//                               ^^^^ error: the host must see `data`, but the root module does not expose it [visibility]
//| guess -13 `` -> `public import lib::inside::data;\n`: add a `public import` of it to the root
//                                      ^^^^^ error: the host must see `count`, but the root module does not expose it [visibility]
//| guess -13 `` -> `public import lib::inside::count;\n`: add a `public import` of it to the root
const packaged = 1u;
private const secret = 2u;
//# lib/old.wesl
@group(0) @binding(1) var<uniform> anything: u32;
