// A seed for the fuzzer of the SPIR-V reader, with each kind of control flow.
#version 450
layout(constant_id = 0) const int laps = 3;
layout(location = 0) flat in int mode;
layout(location = 0) out vec4 color;

int search(inout int total) {
  for (int i = 0; i < laps; i++) {
    if (i == mode || total > 9) continue;
    switch (total) {
      case 1: total += 2;
      case 2: if (i > 1) return i;
      default: total *= mode > 0 ? 3 : i; break;
      case 5: continue;
    }
  }
  return -1;
}

void main() {
  int total = mode;
  do {
    if (search(total) > 0 && total < 4) break;
  } while (total++ < laps * 2);
  if (total == 7) discard;
  color = vec4(total / laps);
}
