// woad check --entry main --override n=0
override n: i32;
var<workgroup> tile: array<u32, n>;
//             ^^^^ error: with these overrides, the size of `tile` is 0, and must be at least 1 [override-size]
@compute @workgroup_size(n) fn main() { tile[0] = 1; }
//                             ^^^^ error: with these overrides, the workgroup size of `main` is 0, and must be at least 1 [override-size]
