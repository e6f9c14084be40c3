#version 450
// inexact
layout(binding = 0) buffer Result { vec4 result[]; };
layout(binding = 1) readonly buffer Data { vec4 a; };
layout(binding = 3) uniform texture2D picture;
layout(binding = 4) uniform sampler linear;
layout(binding = 5, r32f) uniform image2D canvas;

int n = 0;
void put(vec4 v) { result[n++] = v; }
vec4 look(texture2D t, sampler s, vec2 at) { return textureLod(sampler2D(t, s), at, 0.0); }
#define BOTH sampler2D(picture, linear)

void main() {
  vec2 at = a.xy * 0.13;
  ivec2 shift = ivec2(a.zw);
  put(look(picture, linear, at));
  put(textureLodOffset(BOTH, at, 0.0, ivec2(1, -2)));
  put(textureProjLod(BOTH, vec3(at, 2.0), 0.0));
  put(textureProjLod(BOTH, vec4(at, 9.0, 4.0), 0.0));
  put(textureGrad(BOTH, at, vec2(0.01), vec2(0.02)));
  put(textureGather(BOTH, at, 2));
  put(textureGatherOffset(BOTH, at, shift, 1));
  put(texelFetchOffset(BOTH, ivec2(1, 2), 0, ivec2(2, 3)));
  put(vec4(textureSize(BOTH, 0), imageSize(canvas)));
  put(vec4(textureQueryLevels(BOTH)));
  imageStore(canvas, ivec2(1, 2), imageLoad(canvas, ivec2(3, 0)) + a);
}
