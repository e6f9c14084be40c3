// woad check --entry mian --override raduis=1 --override count=-1
override radius = 1.0;
override count = 1u;
//       ^^^^^ error: -1 is out of the range of `u32`, the type of the override `count` [bad-override-value]
@fragment fn main() {}
//! error: there is no entry point `mian` [unknown-entry-point]
//| note: the module's entry points are `main`
//| help: did you mean `main`?
//! error: there is no override `raduis` [unknown-override]
//| note: the module's overrides are `radius` and `count`
//| help: did you mean `radius`?
