// A workgroup buffer, sized by an override, is split in two and shared between invocations.
// override invocations: 4
override invocations: u32 = 1;
var<workgroup> scratch: buffer<invocations * 12>;

// storage 0:
@group(0) @binding(0) var<storage, read_write> out: array<array<u32, 4>>;

fn length_of(p: ptr<workgroup, buffer>) -> u32 { return bufferLength(p); }

@compute @workgroup_size(invocations)
fn main(@builtin(local_invocation_index) i: u32) {
  let pairs = bufferArrayView<array<vec2u>>(&scratch, 0, invocations * 8);
  let floats = bufferView<array<f32>>(&scratch, invocations * 8);
  out[0][i] = pairs[i].y + u32(floats[i]);  // -> 0*4
  pairs[i] = vec2(i, 10 + i);
  floats[i] = f32(i);
  workgroupBarrier();

  out[1][i] = pairs[3 - i].y;                          // -> 13 12 11 10
  out[2][i] = *bufferView<u32>(&scratch, 32 + 4 * i);  // -> 0f 1f 2f 3f
  out[3][i] = array(bufferLength(&scratch), length_of(&scratch), arrayLength(pairs), arrayLength(floats))[i];
  // -> 48 48 4 4
}
