#version 450
// inexact
layout(binding = 0) buffer Result { vec4 result[]; };
layout(binding = 1) readonly buffer Data { mat4 m; vec4 a, b; };
layout(binding = 2, row_major) uniform Rows { mat4 rows; mat3x2 wide; mat2x3 tall; };

int n = 0;
void put(vec4 v) { result[n++] = v; }
void put(mat4 x) { for (int i = 0; i < 4; i++) put(x[i]); }

void main() {
  put(inverse(m)); put(mat4(inverse(mat3(m)))); put(mat4(inverse(mat2(m)))); put(inverse(rows));
  put(rows * a); put(a * rows); put(rows * m); put(rows * rows); put(mat4(wide * tall)); put(mat4(tall * wide));
  put(vec4(wide * a.xyz, a.xyz * tall)); put(transpose(rows) * b); put(rows * 2.0 - m);
  put(mat4(outerProduct(a.xyz, b.xy))); put(matrixCompMult(m, rows));
  put(mod(a, b)); put(mod(a, 0.75)); put(roundEven(a)); put(mix(a, b, lessThan(a, b)));
  put(vec4(normalize(a.x), faceforward(a.x, a.y, a.z), reflect(a.x, 1.0), refract(-0.75, 1.0, 0.5)));
  put(vec4(determinant(rows), refract(sign(a.x), -sign(a.x), abs(b.x)), unpackUnorm2x16(packUnorm2x16(b.xy))));
  vec4 whole;
  ivec4 exponent;
  put(modf(a, whole)); put(whole);
  put(frexp(b, exponent)); put(vec4(exponent)); put(ldexp(a, exponent));
  vec4 v = a;
  v.zx = b.xy;
  v[n & 3] = 9.0;
  put(v.wzyx);
}
