/* The C interface from strict C99. parity_test.cpp compares its output with that of C++. */
#include <stdio.h>
#include <string.h>

#include "woad/project.h"
#include "woad/translation.h"

static int failures = 0;

static void expect(bool holds, const char* condition, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: expected %s\n", __FILE__, line, condition);
  ++failures;
}
#define EXPECT(condition) expect(condition, #condition, __LINE__)

static bool equal(const char* a, const char* b) { return strcmp(a, b) == 0; }
static bool contains(const char* text, const char* part) { return strstr(text, part) != NULL; }

/* These two free the result. */
static bool succeeds(woad_result* result) {
  const bool ok = woad_result_ok(result);
  if (!ok) fputs(woad_result_messages(result, WOAD_STYLE_TEXT), stderr);
  woad_result_free(result);
  return ok;
}

static bool fails_with(woad_result* result, const char* code, const char* words) {
  const woad_diagnostic* first = woad_result_diagnostic(result, 0);
  const bool as_expected = !woad_result_ok(result) && first != NULL && equal(first->code, code) &&
                           contains(first->message, words) && woad_result_data(result) == NULL &&
                           woad_result_size(result) == 0 && woad_result_reflection(result) == NULL &&
                           woad_result_translation(result) == NULL;
  if (!as_expected) fputs(woad_result_messages(result, WOAD_STYLE_TEXT), stderr);
  woad_result_free(result);
  return as_expected;
}

static const char shader[] =
    "override width: u32 = 64;\n"
    "struct Cell { alive: u32 }\n"
    "@group(1) @binding(2) var<storage, read_write> cells: array<Cell>;\n"
    "@compute @workgroup_size(width) fn main() { cells[0].alive = 1; }\n";

static woad_result* check(const char* source, const woad_check_options* options) {
  return woad_check(source, strlen(source), options, NULL);
}

static woad_result* compile(const woad_module* module, woad_pipeline_options options) {
  options.struct_size = sizeof options;
  return woad_to_spirv(module, &options);
}

static void test_version(void) { EXPECT(equal(woad_version(), WOAD_EXPECTED_VERSION)); }

static void test_sources(void) {
  woad_module* module = NULL;
  EXPECT(succeeds(woad_check(NULL, 0, NULL, &module)));
  EXPECT(fails_with(woad_to_spirv(module, NULL), "no-entry-point", "nothing to compile"));
  woad_module_free(module);

  EXPECT(fails_with(woad_check(NULL, 1, NULL, &module), "bad-option", "source is NULL"));
  EXPECT(module == NULL);
  EXPECT(succeeds(woad_check("const a = 1; not WGSL", 12, NULL, NULL)));
  EXPECT(fails_with(woad_check("const a = 1;\0", 13, NULL, NULL), "bad-encoding", "NUL"));
}

static void test_allowed_features(void) {
  const char* const none[] = {NULL};
  const char* const two[] = {"subgroups", "f16", NULL};
  woad_check_options options = {.struct_size = sizeof options};
  EXPECT(succeeds(check("enable f16; requires pointer_composite_access;", &options)));
  options.enables = two;
  EXPECT(succeeds(check("enable f16;", &options)));
  options.enables = none;
  EXPECT(fails_with(check("enable f16;", &options), "unavailable-feature", "f16"));
  options.language_features = none;
  EXPECT(fails_with(check("requires pointer_composite_access;", &options), "unavailable-feature", "pointer_comp"));
}

static void test_diagnostics(void) {
  const woad_check_options options = {.struct_size = sizeof options, .file = "a \"b\" \xc3\xa9.wgsl"};
  woad_result* result = check("fn f() {\r\n  let \xc3\xa9 = 1; \xc3\xa9 = 2;\r\n}\r\nconst c = missing;", &options);
  const woad_diagnostic* first = woad_result_diagnostic(result, 0);
  EXPECT(!woad_result_ok(result) && woad_result_diagnostic_count(result) == 2);
  EXPECT(woad_result_diagnostic(result, 2) == NULL && woad_result_diagnostic(result, SIZE_MAX) == NULL);

  EXPECT(first->severity == WOAD_SEVERITY_ERROR && equal(first->code, "not-assignable"));
  EXPECT(equal(first->location.file, options.file));
  EXPECT(first->location.begin.line == 2 && first->location.begin.column == 14 && first->location.begin.offset == 24);
  EXPECT(first->location.end.line == 2 && first->location.end.column == 15 && first->location.end.offset == 26);
  EXPECT(first->note_count > 0 && first->notes[0]->location.begin.line == 2);
  EXPECT(first->fix_count == 1 && equal(first->fixes[0]->replacement, "var"));
  EXPECT(first->fixes[0]->location.begin.offset == 12 && first->fixes[0]->location.end.offset == 15);

  const char* text = woad_result_messages(result, WOAD_STYLE_TEXT);
  const char* json = woad_result_messages(result, WOAD_STYLE_JSON);
  EXPECT(contains(woad_result_messages(result, WOAD_STYLE_COLOR), "\x1b[") && !contains(text, "\x1b"));
  EXPECT(contains(text, "\xc3\xa9.wgsl:2:14: error: ") && contains(text, first->message) && contains(text, "missing"));
  EXPECT(contains(json, "\"a \\\"b\\\" \xc3\xa9.wgsl\"") && contains(json, "}\n{"));
  EXPECT(woad_result_messages(result, WOAD_STYLE_TEXT) == text);
  EXPECT(equal(woad_result_messages(result, (woad_style)99), text));
  woad_result_free(result);
}

static void test_a_warning_is_no_failure(void) {
  woad_result* result = check("diagnostic(off, no_such_rule);", NULL);
  EXPECT(woad_result_ok(result) && woad_result_diagnostic_count(result) == 1);
  EXPECT(woad_result_diagnostic(result, 0)->severity == WOAD_SEVERITY_WARNING);
  woad_result_free(result);
}

/* NULL is what a call gives when memory has run out. */
static void test_null_result(void) {
  EXPECT(fails_with(NULL, "out-of-memory", "memory"));
  EXPECT(woad_result_diagnostic_count(NULL) == 1 && woad_result_diagnostic(NULL, 1) == NULL);
  EXPECT(contains(woad_result_messages(NULL, WOAD_STYLE_TEXT), "[out-of-memory]"));
  EXPECT(contains(woad_result_messages(NULL, WOAD_STYLE_JSON), "\"code\":\"out-of-memory\""));
  woad_module_free(NULL);
}

static void test_formats(const woad_module* module) {
  static const char* const expected[] = {[WOAD_FORMAT_JSON] = "\"entry_points\"",
                                         [WOAD_FORMAT_C] = "uint32_t alive;",
                                         [WOAD_FORMAT_RUST] = "pub alive: u32",
                                         [WOAD_FORMAT_TYPESCRIPT] = "alive: number"};
  for (woad_format format = WOAD_FORMAT_JSON; format <= WOAD_FORMAT_TYPESCRIPT; ++format) {
    woad_result* result = woad_reflect_as(module, format, NULL);
    const char* text = woad_result_data(result);
    EXPECT(text != NULL && contains(text, expected[format]) && strlen(text) == woad_result_size(result));
    woad_result_free(result);
  }

  woad_result* result = woad_to_spirv(module, NULL);
  const uint32_t* words = woad_result_data(result);
  EXPECT(words[0] == 0x07230203 && words[1] == 0x10300 && woad_result_size(result) % 4 == 0);
  EXPECT(equal(woad_result_messages(result, WOAD_STYLE_TEXT), "") && woad_result_reflection(result) == NULL);
  woad_result_free(result);

  result = woad_to_ir(module, NULL);
  EXPECT(contains(woad_result_data(result), "fn @main"));
  woad_result_free(result);

  result = woad_check_pipeline(module, NULL);
  EXPECT(woad_result_data(result) == NULL && woad_result_size(result) == 0);
  EXPECT(succeeds(result));
  EXPECT(fails_with(woad_reflect_as(module, (woad_format)99, NULL), "bad-option", "format"));
}

static void test_translations(const woad_module* module) {
  woad_pipeline_options options = {.struct_size = sizeof options, .flags = WOAD_STRIP | WOAD_ARGUMENT_BUFFERS};
  woad_result* result = woad_to_hlsl(module, &options); /* Neither flag is for HLSL. */
  const woad_target_resource* cells = woad_result_translation(result)->entry_points[0]->resources[0];
  EXPECT(equal(cells->name, "cells") && equal(cells->kind, "u") && cells->slot.group == 1 && cells->slot.binding == 2);
  EXPECT(contains(woad_result_data(result), "register(u2, space1)"));
  EXPECT(strlen(woad_result_data(result)) == woad_result_size(result));
  woad_result_free(result);

  const uint32_t location = 0;
  options.fragment_input_count = 1;
  EXPECT(fails_with(woad_to_hlsl(module, &options), "bad-option", "NULL"));
  options.fragment_inputs = &location;
  EXPECT(fails_with(woad_to_hlsl(module, &options), "bad-option", "WOAD_MATCH_FRAGMENT_INPUTS"));
  options.glsl_version = (woad_glsl_version)3;
  EXPECT(fails_with(woad_to_glsl(module, &options), "bad-option", "`glsl_version`"));
  EXPECT(fails_with(woad_to_msl(NULL, NULL), "bad-option", "module is NULL"));

  /* The fields for these targets are past the end of an older caller's options. */
  options.struct_size = offsetof(woad_pipeline_options, fragment_inputs);
  EXPECT(succeeds(woad_to_glsl(module, &options)));
}

static void test_bad_arguments(const woad_module* module) {
  const woad_override nameless = {NULL, 1};
  const woad_override zero = {"width", 0};
  typedef woad_pipeline_options options;
  EXPECT(fails_with(woad_to_spirv(NULL, NULL), "bad-option", "module is NULL"));
  EXPECT(fails_with(woad_reflect(NULL, NULL), "bad-option", "module is NULL"));
  EXPECT(fails_with(compile(module, (options){.override_count = 1}), "bad-option", "NULL"));
  EXPECT(fails_with(compile(module, (options){.depth_range_offset = 16}), "bad-option", "WOAD_CLAMP_DEPTH"));
  EXPECT(fails_with(compile(module, (options){.remap_count = 1}), "bad-option", "NULL"));
  EXPECT(fails_with(compile(module, (options){.external_texture_count = 1}), "bad-option", "NULL"));
  EXPECT(fails_with(compile(module, (options){.overrides = &nameless, .override_count = 1}), "bad-option", "key"));
  EXPECT(fails_with(compile(module, (options){.overrides = &zero, .override_count = 1}), "override-size", "is 0"));
  EXPECT(fails_with(compile(module, (options){.entry_point = "mian"}), "unknown-entry-point", "mian"));
  EXPECT(fails_with(compile(module, (options){.flags = UINT64_C(1) << 63}), "bad-option", "`flags`"));

  const uint32_t versions[] = {3, 0x10200, 0x10700, 0x10301, 0x20300};
  for (size_t i = 0; i < sizeof versions / sizeof *versions; ++i) {
    EXPECT(fails_with(compile(module, (options){.spirv_version = versions[i]}), "bad-option", "must be"));
  }
}

/* As callers that were built with other versions of the header would pass them. */
static void test_options_of_other_sizes(const woad_module* module) {
  struct {
    woad_pipeline_options known;
    uint64_t later;
  } pipeline = {{.struct_size = sizeof pipeline, .entry_point = "mian"}, 0};
  struct {
    woad_check_options known;
    uint64_t later;
  } checking = {{.struct_size = sizeof checking}, 0};
  EXPECT(fails_with(woad_reflect(module, &pipeline.known), "unknown-entry-point", "mian"));
  EXPECT(succeeds(check(shader, &checking.known)));

  pipeline.later = checking.later = UINT64_C(1) << 63;
  EXPECT(fails_with(woad_reflect(module, &pipeline.known), "bad-option", "a field that this version"));
  EXPECT(fails_with(check(shader, &checking.known), "bad-option", "a field that this version"));

  pipeline.known.struct_size = sizeof pipeline.known;
  EXPECT(fails_with(woad_reflect(module, &pipeline.known), "unknown-entry-point", "mian"));

  /* No version had options as small as these. */
  const size_t sizes[] = {0, sizeof(void*), sizeof checking.known - 1, SIZE_MAX};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; ++i) {
    pipeline.known.struct_size = checking.known.struct_size = sizes[i];
    EXPECT(fails_with(woad_reflect(module, &pipeline.known), "bad-option", "`struct_size`"));
    EXPECT(fails_with(check(shader, &checking.known), "bad-option", "`struct_size`"));
  }
}

static void test_nothing_is_borrowed(void) {
  char source[sizeof shader];
  char file[] = "cells.wgsl";
  char name[] = "mian";
  woad_module* module = NULL;
  memcpy(source, shader, sizeof shader);
  EXPECT(
      succeeds(woad_check(source, strlen(source), &(woad_check_options){sizeof(woad_check_options), file}, &module)));
  memset(source, '?', sizeof source);
  file[0] = '?';

  woad_result* reflected = woad_reflect(module, NULL);
  woad_result* refused = compile(module, (woad_pipeline_options){.entry_point = name});
  name[0] = '?';
  woad_module_free(module);

  const woad_entry_point* entry = woad_result_reflection(reflected)->entry_points[0];
  EXPECT(equal(entry->name, "main") && entry->workgroup_size[0] == 64 && entry->stage == WOAD_STAGE_COMPUTE);
  EXPECT(equal(entry->bindings[0]->type->element->members[0]->name, "alive"));
  EXPECT(contains(woad_result_messages(refused, WOAD_STYLE_TEXT), "cells.wgsl: error: there is no entry point `mian`"));
  EXPECT(woad_result_diagnostic(refused, 0)->location.begin.line == 0);
  woad_result_free(reflected);
  woad_result_free(refused);
}

static void test_other_inputs(void) {
  woad_format_options options = {.struct_size = sizeof options};
  woad_result* result = woad_format_source(NULL, 0, NULL);
  EXPECT(woad_result_data(result) != NULL && woad_result_size(result) == 0 && woad_result_file_count(result) == 0);
  EXPECT(woad_result_renamed(result, 0) == NULL && succeeds(result));
  EXPECT(fails_with(woad_format_source(NULL, 1, &options), "bad-option", "source is NULL"));
  EXPECT(fails_with(woad_lift_spirv(NULL, 4, NULL, NULL), "bad-option", "source is NULL"));
  options.language = (woad_language)2;
  EXPECT(fails_with(woad_format_source("", 0, &options), "bad-option", "`language`"));
}

/* Each module is `const value = N;`, where N counts the calls. The module `bad` gets a wrong reply. */
static void read_count(void* context, const char* package, const char* path, woad_reply* reply) {
  char name[32];
  char text[32];
  snprintf(name, sizeof name, "%s/%s.wesl", package, path);
  snprintf(text, sizeof text, "const value = %d;", ++*(int*)context);
  woad_reply_file(reply, equal(path, "bad") ? NULL : name, text, strlen(text));
  memset(text, '?', sizeof text);
}

static bool links_with(const woad_project* project, const char* part) {
  woad_result* result = woad_project_link(project, "app", "a-b/main", NULL);
  const bool found = woad_result_ok(result) && contains(woad_result_data(result), part);
  return succeeds(result) && found;
}

static void test_projects(void) {
  int reads = 0;
  const woad_files files = {.struct_size = sizeof files, .context = &reads, .read = read_count};
  const char root[] = "@compute @workgroup_size(sizes::deep::group::value) fn main() {}";
  woad_project* project = NULL;
  EXPECT(succeeds(woad_project_create(&files, &project)));
  EXPECT(succeeds(woad_project_set(project, "app", "a-b/main", "root", root, strlen(root))));
  EXPECT(links_with(project, "= 1;") && links_with(project, "= 1;") && reads == 1);
  EXPECT(succeeds(woad_project_forget(project, "sizes", "deep/group")) && links_with(project, "= 2;"));

  woad_module* module = NULL;
  woad_result* result = woad_project_check(project, "app", "a-b/main", NULL, NULL, &module);
  EXPECT(succeeds(woad_project_set(project, "sizes", "deep/group", "set", "const value = 9;", 16)));
  EXPECT(links_with(project, "= 9;") && reads == 2);
  EXPECT(fails_with(woad_project_link(project, "app", "bad", NULL), "bad-option", "name of a file is NULL"));
  woad_project_free(project);

  EXPECT(woad_result_file_count(result) == 2 && woad_result_file(result, 2) == NULL);
  EXPECT(equal(woad_result_file(result, 0), "root") && equal(woad_result_file(result, 1), "sizes/deep/group.wesl"));
  woad_result_free(result);
  result = woad_reflect(module, NULL);
  EXPECT(woad_result_reflection(result)->entry_points[0]->workgroup_size[0] == 2);
  woad_result_free(result);
  woad_module_free(module);
}

static woad_result* link_with(const woad_project* project, woad_link_options options) {
  options.struct_size = sizeof options;
  return woad_project_link(project, "app", "package", &options);
}

static void test_bad_arguments_of_projects(void) {
  typedef woad_link_options options;
  const woad_feature nameless = {NULL, true};
  const woad_host_constant valueless = {"N", NULL};
  woad_project* project = NULL;
  EXPECT(fails_with(woad_project_create(NULL, NULL), "bad-option", "`project` is NULL"));
  EXPECT(fails_with(woad_project_create(&(woad_files){0}, &project), "bad-option", "`struct_size`"));
  EXPECT(fails_with(link_with(project, (options){0}), "bad-option", "project is NULL"));

  EXPECT(succeeds(woad_project_create(NULL, &project)));
  EXPECT(succeeds(woad_project_set(project, "app", "package", "", NULL, 0)));
  EXPECT(succeeds(link_with(project, (options){0})));
  EXPECT(fails_with(link_with(project, (options){.feature_count = 1}), "bad-option", "NULL"));
  EXPECT(fails_with(link_with(project, (options){.features = &nameless, .feature_count = 1}), "bad-option", "name"));
  EXPECT(
      fails_with(link_with(project, (options){.constants = &valueless, .constant_count = 1}), "bad-option", "value"));
  EXPECT(fails_with(link_with(project, (options){.other_features = (woad_other_features)3}), "bad-option", "`other_"));
  EXPECT(fails_with(woad_project_forget(project, NULL, "a"), "bad-option", "package is NULL"));
  EXPECT(fails_with(woad_project_forget(project, "app", NULL), "bad-option", "path is NULL"));
  const char* const paths[] = {"", "/a", "a/", "a//b"};
  for (size_t i = 0; i < sizeof paths / sizeof *paths; ++i) {
    EXPECT(fails_with(woad_project_forget(project, "app", paths[i]), "bad-option", "a path must be"));
  }
  woad_project_free(project);
  woad_project_free(NULL);
}

int main(void) {
  woad_module* module = NULL;
  EXPECT(succeeds(woad_check(shader, strlen(shader), NULL, &module)));
  test_version();
  test_sources();
  test_allowed_features();
  test_diagnostics();
  test_a_warning_is_no_failure();
  test_null_result();
  test_formats(module);
  test_translations(module);
  test_bad_arguments(module);
  test_options_of_other_sizes(module);
  test_nothing_is_borrowed();
  test_other_inputs();
  test_projects();
  test_bad_arguments_of_projects();
  woad_module_free(module);
  return failures != 0;
}
