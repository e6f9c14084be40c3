#version 450
layout(local_size_x = 16) in;
struct Cell { int plain; int least; uvec2 pair; };
layout(binding = 0) buffer Result { uint total; uint once; Cell cells[2]; Cell copied; uint laps[]; };
layout(binding = 8) readonly buffer Numbers { int numbers[]; };
shared uint counts[4];
shared uint limit;

// Its barrier is in control flow that WGSL must see to be uniform.
void wait_in_first_group() {
  if (gl_WorkGroupID.x == 0) barrier();
}

void main() {
  uint i = gl_LocalInvocationIndex;
  if (i < 4) counts[i] = 0;
  if (i == 0) limit = 3;
  memoryBarrierShared();
  barrier();
  uint first = limit - 3;
  for (uint lap = first; lap < limit; lap++) {
    atomicAdd(counts[i & 3], i);
    wait_in_first_group();
    laps[lap * 16 + i] = counts[(i + 1) & 3];
    barrier();
  }
  atomicMin(cells[i & 1].least, numbers[i]);
  atomicXor(cells[1].pair[i & 1], i * 77u);
  if (atomicCompSwap(once, 0, 5) == 0) atomicAdd(total, 1000);
  atomicAdd(total, i);
  groupMemoryBarrier();
  barrier();
  if (i == 0) copied = cells[1];
}
