// A buffer with an f16 view moves wider values as pairs of f16. Those that look like NaNs or subnormals must survive.
enable f16;

// storage 0: 0x7c01fc01 0x00018001 0x7fffffff
@group(0) @binding(0) var<storage, read_write> in: buffer;
// storage 1:
@group(0) @binding(1) var<storage, read_write> out: buffer;

var<workgroup> scratch: buffer<12>;

@compute @workgroup_size(1)
fn main() {
  *bufferView<vec3u>(&scratch, 0) = *bufferView<vec3u>(&in, 0);
  workgroupBarrier();
  *bufferView<vec3u>(&out, 0) = *bufferView<vec3u>(&scratch, 0) + 1;  // -> 0x7c01fc02 0x00018002 0x80000000
  *bufferView<vec2h>(&out, 12) = vec2(1, 2);                          // -> 1h 2h
}
