/* Checks a shader, compiles it with an override, and prints what a host must bind. */
#include <stdio.h>
#include <string.h>
#include <woad/reflection.h>
#include <woad/woad.h>

static const char source[] =
    "override width = 64u;\n"
    "@group(0) @binding(0) var<uniform> gain: f32;\n"
    "@group(0) @binding(1) var<storage, read_write> samples: array<vec2f>;\n"
    "@compute @workgroup_size(width)\n"
    "fn amplify(@builtin(global_invocation_id) id: vec3u) { samples[id.x] *= gain; }\n";

/* Prints warnings too. */
static bool report(const woad_result* result) {
  fputs(woad_result_messages(result, WOAD_STYLE_TEXT), stderr);
  return woad_result_ok(result);
}

static void print(const woad_entry_point* entry) {
  printf("%s has workgroups of %u\n", entry->name, entry->workgroup_size[0]);
  for (size_t i = 0; i < entry->binding_count; ++i) {
    const woad_binding* binding = entry->bindings[i];
    printf("  set %u, binding %u: %s is %s, of at least %u bytes\n", binding->targets[0].group,
           binding->targets[0].binding, binding->name, binding->type->name, binding->min_size);
  }
}

int main(void) {
  const woad_override width = {"width", 128};
  const woad_pipeline_options options = {
      .struct_size = sizeof options, .entry_point = "amplify", .overrides = &width, .override_count = 1};

  /* A call with a NULL module just fails, so one test at the end will do. */
  woad_module* module = NULL;
  woad_result* checked = woad_check(source, strlen(source), NULL, &module);
  woad_result* spirv = woad_to_spirv(module, &options);
  woad_result* reflected = woad_reflect(module, &options);
  const bool ok = report(checked) && report(spirv) && report(reflected);
  if (ok) {
    /* `woad_result_data(spirv)` has the words for vkCreateShaderModule. */
    printf("woad %s made %zu bytes of SPIR-V\n", woad_version(), woad_result_size(spirv));
    print(woad_result_reflection(reflected)->entry_points[0]);
  }

  woad_result_free(reflected);
  woad_result_free(spirv);
  woad_result_free(checked);
  woad_module_free(module);
  return ok ? 0 : 1;
}
