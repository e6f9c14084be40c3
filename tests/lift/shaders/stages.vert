#version 450
layout(binding = 2) uniform Data { mat3x2 m; vec4 a, b; };
struct Pair { vec2 x; float y[2]; };
layout(location = 0) flat out mat3x2 matrix;
layout(location = 3) flat out Pair pair;
out Block { layout(location = 9) flat ivec2 whole; layout(location = 7) noperspective float smoothed; } block;

void place() {
  gl_Position = vec4(vec2[](vec2(-1, -1), vec2(3, -1), vec2(-1, 3))[gl_VertexIndex], 0, 1);
  gl_PointSize = 1.0;
  block.smoothed = gl_Position.x;
}

void main() {
  place();
  matrix = m;
  pair = Pair(a.xy, float[](a.z, a.w));
  block.whole = ivec2(b.xy * 4.0);
}
