#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Result { uint result[]; };
layout(binding = 8) readonly buffer Numbers { uint numbers[]; };

uint n = gl_LocalInvocationIndex * 32;
void put(uint x) { result[n++] = x; }
void put(bool x) { put(uint(x)); }

void put_bits(uvec4 ballot) {
  put(subgroupBallotBitCount(ballot)); put(subgroupBallotInclusiveBitCount(ballot));
  put(subgroupBallotExclusiveBitCount(ballot)); put(subgroupInverseBallot(ballot));
  put(subgroupBallotBitExtract(ballot, 2)); put(subgroupBallotFindLSB(ballot)); put(subgroupBallotFindMSB(ballot));
}

void main() {
  uint x = numbers[gl_LocalInvocationIndex];
  bool odd = (x & 1) != 0;
  put_bits(subgroupBallot(odd || gl_SubgroupInvocationID == 2));
  put(gl_SubgroupEqMask.x); put(gl_SubgroupLtMask.x); put(gl_SubgroupLeMask.x);
  put(gl_SubgroupGeMask.x); put(gl_SubgroupGtMask.x); put(gl_SubgroupID);
  put(subgroupMin(int(x))); put(subgroupMax(x)); put(subgroupExclusiveAdd(x)); put(subgroupInclusiveMul(x | 1));
  put(subgroupXor(odd)); put(subgroupOr(odd)); put(subgroupAllEqual(x)); put(subgroupAllEqual(gl_SubgroupID));
  put(subgroupBroadcast(odd, 1)); put(subgroupShuffleXor(x, 1)); put(subgroupQuadSwapVertical(x));
}
