// woad check
@compute @workgroup_size(1) fn step() { _ = package::a::f(); }
//                             ^^^^ error: the host knows this as `step`, but the linked module cannot call it that [name-clash]
//| note +2 `step`: the name has another meaning here
//| help: choose another name
//# a.wesl
fn f() -> f32 { return step(0.0, 1.0); }
