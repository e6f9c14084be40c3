// woad compile --format msl --remap 0:0=0:30 --remap 0:1=1:5 --remap 0:2=2:5
@group(0) @binding(0) var<storage, read_write> out: array<f32>;
//                                             ^^^ error: MSL has no room for `out` at `[[buffer(30)]]` [unsupported-by-target]
//| note: the indices are below 31, none is shared, and a binding array takes one for each element
@group(0) @binding(1) var<uniform> a: f32;
@group(0) @binding(2) var<uniform> b: f32;
//                                 ^ error: MSL has no room for `b` at `[[buffer(5)]]` [unsupported-by-target]
//| note: the indices are below 31, none is shared, and a binding array takes one for each element

@compute @workgroup_size(1) fn main() { out[1] = a + b; }
