// direct.wgsl, line for line, with the hints that GLSL has and WGSL lacks: `restrict` and `[[unroll]]`.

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

#define Left coopmat<float16_t, gl_ScopeSubgroup, SIDE, SIDE, gl_MatrixUseA>
#define Right coopmat<float16_t, gl_ScopeSubgroup, SIDE, SIDE, gl_MatrixUseB>
#define Sum coopmat<float, gl_ScopeSubgroup, SIDE, SIDE, gl_MatrixUseAccumulator>
const int ROW_MAJOR = gl_CooperativeMatrixLayoutRowMajor;

layout(local_size_x = SUBGROUPS.x * SUBGROUPS.y * SUBGROUP_SIZE) in;
layout(binding = 0) uniform Shape { uint m, k, n; } shape;
layout(binding = 1) restrict readonly buffer A { float16_t a[]; };
layout(binding = 2) restrict readonly buffer B { float16_t b[]; };
layout(binding = 3) restrict writeonly buffer C { float c[]; };

void main() {
  uvec2 subgroup = uvec2(gl_SubgroupID % SUBGROUPS.x, gl_SubgroupID / SUBGROUPS.x);
  uvec2 corner = (gl_WorkGroupID.xy * SUBGROUPS + subgroup) * PATCH * SIDE;

  Sum sums[PATCH.y][PATCH.x];
  [[unroll]] for (uint y = 0; y < PATCH.y; y++) {
    [[unroll]] for (uint x = 0; x < PATCH.x; x++) {
      sums[y][x] = Sum(0);
    }
  }
  for (uint depth = 0; depth < shape.k; depth += SIDE) {
    Right rights[PATCH.x];
    [[unroll]] for (uint x = 0; x < PATCH.x; x++) {
      coopMatLoad(rights[x], b, depth * shape.n + corner.x + x * SIDE, shape.n, ROW_MAJOR);
    }
    [[unroll]] for (uint y = 0; y < PATCH.y; y++) {
      Left left;
      coopMatLoad(left, a, (corner.y + y * SIDE) * shape.k + depth, shape.k, ROW_MAJOR);
      [[unroll]] for (uint x = 0; x < PATCH.x; x++) {
        sums[y][x] = coopMatMulAdd(left, rights[x], sums[y][x]);
      }
    }
  }

  [[unroll]] for (uint y = 0; y < PATCH.y; y++) {
    [[unroll]] for (uint x = 0; x < PATCH.x; x++) {
      uvec2 at = corner + uvec2(x, y) * SIDE;
      coopMatStore(sums[y][x], c, at.y * shape.n + at.x, shape.n, ROW_MAJOR);
    }
  }
}
