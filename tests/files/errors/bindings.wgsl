// woad check
@group(0) @binding(0) var<uniform> a: u32;
@group(0) @binding(0) var<uniform> b: u32;
//                                 ^ error: `together` uses `a` and `b`, which are both `@group(0) @binding(0)`
var<immediate> c: u32;
var<immediate> d: u32;
//             ^ error: `together` uses `c` and `d`, which are both `immediate`
@fragment fn apart() { _ = a; _ = c; }
@fragment fn together() { _ = a + b + c + d; }
