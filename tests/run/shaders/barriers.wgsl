// Each invocation passes a value to the one opposite it, through each kind of memory in turn. There are more
// invocations than lanes, so a missing barrier lets the first run ahead of the last.
const size = 64u;

// storage 0: 0*64
// -> 2*64
@group(0) @binding(0) var<storage, read_write> stored: array<u32, size>;
// texture 1: 0*64
// -> 3*64
@group(0) @binding(1) var image: texture_storage_2d<r32uint, read_write>;
// storage 2:
@group(0) @binding(2) var<storage, read_write> out: array<array<u32, size>>;

var<workgroup> slots: array<u32, size>;
var<workgroup> total: atomic<u32>;
var<workgroup> announced: u32;

@compute @workgroup_size(size)
fn main(@builtin(local_invocation_index) i: u32) {
  let opposite = size - 1 - i;

  slots[i] = 100 + i;
  workgroupBarrier();
  out[0][i] = slots[opposite] - opposite;  // -> 100*64

  stored[i] = 200 + i;
  storageBarrier();
  out[1][i] = stored[opposite] - opposite;  // -> 200*64
  storageBarrier();
  stored[i] = 2;

  textureStore(image, vec2(i, 0), vec4(300 + i));
  textureBarrier();
  out[2][i] = textureLoad(image, vec2(opposite, 0)).x - opposite;  // -> 300*64
  textureBarrier();
  textureStore(image, vec2(i, 0), vec4(3));

  atomicAdd(&total, i);
  out[3][i] = workgroupUniformLoad(&total);  // -> 2016*64

  // The load has a barrier on each side: it sees the store before it, and not the one after.
  if i == size - 1 { announced = 7; }
  out[4][i] = workgroupUniformLoad(&announced);  // -> 7*64
  if i == 0 { announced = 8; }
}
