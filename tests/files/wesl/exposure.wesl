// woad compile --format wgsl
public import package::passes::{run as main, data, size as SIZE};
//# passes.wesl
@group(0) @binding(0) public var<storage, read_write> data: f32;
public override size: u32;
@id(1 + (2)) override gain = 2.0;
@compute @workgroup_size(size) public fn run() { data *= gain; }
@compute @workgroup_size(1) public fn other() {}
//= @group(0) @binding(0) var<storage, read_write> data: f32;
//= override SIZE: u32;
//= override passes_gain = 2.0;
//= @compute @workgroup_size(SIZE) fn main() { data *= passes_gain; }
