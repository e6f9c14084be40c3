#version 450
struct Pair { vec2 x; float y[2]; };
layout(location = 0) flat in mat3x2 matrix;
layout(location = 3) flat in Pair pair;
in Block { layout(location = 9) flat ivec2 whole; layout(location = 7) noperspective float smoothed; } block;
layout(location = 0) out vec4 color[1];

float picked() { return pair.y[int(gl_FragCoord.x) & 1] + pair.x.y; }

void main() {
  if (gl_FragCoord.x > 3.0) discard;
  color[0].xy = matrix[int(gl_FragCoord.x)];
  if (gl_FragCoord.y > 1.0) color[0].xy += vec2(block.whole);
  color[0].zw = vec2(picked(), block.smoothed);
  gl_SampleMask[0] = -1;
}
