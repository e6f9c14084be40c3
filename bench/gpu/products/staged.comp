// examples/matmul.wgsl, line for line, with the hints that GLSL has and WGSL lacks: `restrict` and `[[unroll]]`.

#version 460
#pragma use_vulkan_memory_model
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_basic : require

const uint SIDE = 16u;
const uint SUBGROUP_SIZE = 32u;

const uvec2 PATCH = uvec2(4, 4);
const uvec2 SUBGROUPS = uvec2(2, 2);
const uvec2 BLOCK = SUBGROUPS * PATCH * SIDE;
const uint DEPTH = 2 * SIDE;
const uint INVOCATIONS = SUBGROUPS.x * SUBGROUPS.y * SUBGROUP_SIZE;

#define Left coopmat<float16_t, gl_ScopeSubgroup, SIDE, SIDE, gl_MatrixUseA>
#define Right coopmat<float16_t, gl_ScopeSubgroup, SIDE, SIDE, gl_MatrixUseB>
#define Sum coopmat<float, gl_ScopeSubgroup, SIDE, SIDE, gl_MatrixUseAccumulator>
const int ROW_MAJOR = gl_CooperativeMatrixLayoutRowMajor;

const uint CHUNK = 8;
const uint A_WIDTH = DEPTH / CHUNK;
const uint B_WIDTH = BLOCK.x / CHUNK;
const uint A_STRIDE = A_WIDTH + 1;
const uint B_STRIDE = B_WIDTH + 1;

const uint A_SHARE = BLOCK.y * A_WIDTH / INVOCATIONS;
const uint B_SHARE = DEPTH * B_WIDTH / INVOCATIONS;
struct Share {
  uvec4 a[A_SHARE];
  uvec4 b[B_SHARE];
};

layout(local_size_x = INVOCATIONS) in;
layout(binding = 0) uniform Shape { uint m, k, n; } shape;
layout(binding = 1) restrict readonly buffer A { uvec4 a[]; };
layout(binding = 2) restrict readonly buffer B { uvec4 b[]; };
layout(binding = 3) restrict writeonly buffer C { float c[]; };

shared uvec4 a_slab[BLOCK.y * A_STRIDE];
shared uvec4 b_slab[DEPTH * B_STRIDE];

uint place(uint i, uint width, uint stride) {
  uint chunk = i * INVOCATIONS + gl_LocalInvocationIndex;
  return chunk / width * stride + chunk % width;
}

Share fetch(uvec2 block, uint depth) {
  uint a_start = (block.y * shape.k + depth) / CHUNK;
  uint b_start = (depth * shape.n + block.x) / CHUNK;
  Share share;
  [[unroll]] for (uint i = 0; i < A_SHARE; i++) {
    share.a[i] = a[a_start + place(i, A_WIDTH, shape.k / CHUNK)];
  }
  [[unroll]] for (uint i = 0; i < B_SHARE; i++) {
    share.b[i] = b[b_start + place(i, B_WIDTH, shape.n / CHUNK)];
  }
  return share;
}

void stage(Share share) {
  [[unroll]] for (uint i = 0; i < A_SHARE; i++) {
    a_slab[place(i, A_WIDTH, A_STRIDE)] = share.a[i];
  }
  [[unroll]] for (uint i = 0; i < B_SHARE; i++) {
    b_slab[place(i, B_WIDTH, B_STRIDE)] = share.b[i];
  }
  barrier();
}

void accumulate(inout Sum sums[PATCH.y][PATCH.x], uvec2 corner) {
  [[unroll]] for (uint depth = 0; depth < DEPTH; depth += SIDE) {
    Right rights[PATCH.x];
    [[unroll]] for (uint x = 0; x < PATCH.x; x++) {
      uint offset = depth * B_STRIDE + (corner.x + x * SIDE) / CHUNK;
      coopMatLoad(rights[x], b_slab, offset, B_STRIDE, ROW_MAJOR);
    }
    [[unroll]] for (uint y = 0; y < PATCH.y; y++) {
      uint offset = (corner.y + y * SIDE) * A_STRIDE + depth / CHUNK;
      Left left;
      coopMatLoad(left, a_slab, offset, A_STRIDE, ROW_MAJOR);
      [[unroll]] for (uint x = 0; x < PATCH.x; x++) {
        sums[y][x] = coopMatMulAdd(left, rights[x], sums[y][x]);
      }
    }
  }
}

void main() {
  uvec2 block = gl_WorkGroupID.xy * BLOCK;
  uvec2 corner = uvec2(gl_SubgroupID % SUBGROUPS.x, gl_SubgroupID / SUBGROUPS.x) * PATCH * SIDE;

  Sum sums[PATCH.y][PATCH.x];
  [[unroll]] for (uint y = 0; y < PATCH.y; y++) {
    [[unroll]] for (uint x = 0; x < PATCH.x; x++) {
      sums[y][x] = Sum(0);
    }
  }
  stage(fetch(block, 0));
  for (uint depth = DEPTH; depth < shape.k; depth += DEPTH) {
    Share next = fetch(block, depth);
    accumulate(sums, corner);
    barrier();
    stage(next);
  }
  accumulate(sums, corner);

  [[unroll]] for (uint y = 0; y < PATCH.y; y++) {
    [[unroll]] for (uint x = 0; x < PATCH.x; x++) {
      uvec2 at = block + corner + uvec2(x, y) * SIDE;
      coopMatStore(sums[y][x], c, at.y * shape.n + at.x, shape.n, ROW_MAJOR);
    }
  }
}
