// woad check
@group(0) @binding(0) var<uniform> a: u32;
@group(0) @binding(0) var<uniform> b: u32;
//                                 ^ error: `a` and `b` are both `@group(0) @binding(0)` [binding-collision]
//| note -1 `a`: `a` is declared here
//| note +4 `together`: `together` uses both
var<immediate> c: u32;
var<immediate> d: u32;
//             ^ error: `c` and `d` are both `immediate` [binding-collision]
//| note -1 `c`: `c` is declared here
//| note +2 `together`: `together` uses both
@fragment fn apart() { _ = a; _ = c; }
@fragment fn together() { _ = a + b + c + d; }
