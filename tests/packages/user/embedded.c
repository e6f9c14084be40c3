/* Succeeds if the file that is named holds the words of one embedded shader, and not those of the other. */
#include <stdio.h>
#include <string.h>

#include "shaders/sea/main.spv.h"
#include "shaders/sky/main.spv.h"

int main(int argc, char** argv) {
  static char bytes[4096];
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (!file) return 2;
  const size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);
  const int is_sea = size == sizeof shaders_sea_main_spv && memcmp(bytes, shaders_sea_main_spv, size) == 0;
  const int is_sky = size == sizeof shaders_sky_main_spv && memcmp(bytes, shaders_sky_main_spv, size) == 0;
  return is_sea && !is_sky ? 0 : 1;
}
