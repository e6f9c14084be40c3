#version 450
// Arrays that take loops, push constants with arrays and gaps, and arguments of each kind.
layout(constant_id = 3) const int kCount = 5;
const uint kTwice = uint(kCount) * 2u;
struct Pair { float x; vec2 y; };
layout(binding = 0) buffer Result { float result[]; };
layout(binding = 2) uniform Wide { float wide[20]; Pair pairs[18]; };
layout(binding = 6, std140) buffer Copy { layout(offset = 32) float copy[20]; };
layout(push_constant, row_major) uniform Push { layout(offset = 8) float few[3]; mat2 turn; Pair two[2]; mat3x2 last; };
shared float cells[kTwice];

int n = 0;
void put(float x) { result[n++] = x; }
float halve(float x) { x /= 2.0; return x; }
void swap(inout float a, inout float b) { float t = a; a = b; b = t; }
void fill(out float all[20], float first[20]) { all = first; all[3] = halve(first[4]); }

void main() {
  int zero = int(gl_WorkGroupID.x);
  float own[20];
  fill(own, wide);
  swap(own[zero], own[7]);
  copy = own;
  Pair all[18] = pairs;
  put(all[zero + 17].y.y); put(pairs[zero + 2].x);
  put(few[zero + 2]); put(few[1]); put(turn[zero + 1].x); put(two[zero + 1].y[zero]); put(last[2][zero + 1]);
  for (uint i = 0; i < kTwice; i++) cells[i] = halve(own[i]);
  put(cells[kTwice - 1]); put(own[1]);
}
