#include <stdio.h>
#include <string.h>
#include <woad/reflection.h>
#include <woad/woad.h>

static const char source[] = "@compute @workgroup_size(1) fn main() {}";

int main(void) {
  woad_module* module = NULL;
  woad_result* checked = woad_check(source, strlen(source), NULL, &module);
  fputs(woad_result_messages(checked, WOAD_STYLE_TEXT), stderr);
  woad_result_free(checked);
  if (!module) return 1;

  woad_result* compiled = woad_to_spirv(module, NULL);
  const uint32_t* words = woad_result_data(compiled);
  if (words && words[0] == 0x07230203) printf("woad %s compiled a shader\n", woad_version());
  woad_result_free(compiled);
  woad_module_free(module);
  return 0;
}
