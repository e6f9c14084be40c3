#version 450
layout(local_size_x = 12) in;
layout(binding = 0) buffer Result { uint result[]; };
layout(binding = 8) readonly buffer Numbers { uint numbers[]; };

uint n = gl_LocalInvocationIndex * 160;
void put(uint x) { result[n++] = x; }
void put(int x) { put(uint(x)); }
void put(bool x) { put(uint(x)); }

layout(constant_id = 0) const int kNegative = -3;
layout(constant_id = 1) const uint kCount = 30u;
const ivec4 kComputed = ivec4(kNegative << kCount, kNegative >> kCount, kNegative / int(kCount), uint(kNegative) % kCount);

void main() {
  uint a = numbers[gl_LocalInvocationIndex];
  int s = int(a);
  put(findLSB(a)); put(findMSB(a)); put(findMSB(s)); put(bitCount(a)); put(bitfieldReverse(s));
  put(bitfieldExtract(s, 3, 9)); put(bitfieldExtract(a, 28, 4)); put(bitfieldInsert(a, 5u, 4, 8));
  put(abs(s)); put(sign(s)); put(-a); put(s >> 3u); put(a >> 3); put(clamp(s, -5, 5)); put(min(a, 9u));
  for (int i = 0; i < 4; i++) put(kComputed[i]);
  put(isnan(uintBitsToFloat(a))); put(isinf(uintBitsToFloat(a))); put(numbers.length());
  for (int i = 1; i < 12; i++) {
    uint b = numbers[i], high, low;
    int signed_high, signed_low;
    put(uaddCarry(a, b, high)); put(high);
    put(usubBorrow(a, b, high)); put(high);
    umulExtended(a, b, high, low); put(high); put(low);
    imulExtended(s, int(b), signed_high, signed_low); put(signed_high);
    put(s < int(b)); put(a < b);
    if (int(b) > 0) put(s / int(b));
  }
}
