/* woad for C99. Check a module once, then reflect it and make any number of pipelines from it, on any thread.
 * docs/library.md is the guide.
 *
 * - Strings are UTF-8. Those without a size end in a zero byte.
 * - A call keeps no pointer that it is given. What a result gives lasts until the result is freed.
 * - Options may be NULL. In a struct of options, set `struct_size`; zero is the default of every other field.
 * - A later version may add fields to the end of options, and of the structs that woad gives by pointer. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "woad/export.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct woad_module woad_module;
typedef struct woad_result woad_result;
typedef struct woad_diagnostic woad_diagnostic;
typedef struct woad_reflection woad_reflection;   /* In woad/reflection.h. */
typedef struct woad_translation woad_translation; /* In woad/translation.h. */

/* Options. woad/options.hpp says more about each. */

typedef struct woad_check_options {
  size_t struct_size;
  const char* file; /* Only labels diagnostics and debug information. */
  /* What the module may use, as lists that end in NULL. No list allows all that woad has. */
  const char* const* enables;
  const char* const* language_features;
} woad_check_options;

typedef struct woad_override {
  const char* key; /* The override's name, or its `@id` in decimal. */
  double value;
} woad_override;

typedef struct woad_slot {
  uint32_t group;
  uint32_t binding;
} woad_slot;

typedef struct woad_remap {
  woad_slot from;
  woad_slot to;
} woad_remap;

typedef struct woad_external_texture {
  woad_slot from;
  woad_slot plane1;
  woad_slot parameters;
} woad_external_texture;

enum woad_flag {
  WOAD_STRIP = 1 << 0,
  WOAD_CLAMP_DEPTH = 1 << 1,
  WOAD_NO_POINT_SIZE = 1 << 2,
  /* Only for trusted shaders. */
  WOAD_NO_ROBUSTNESS = 1 << 3,
  WOAD_NO_WORKGROUP_INIT = 1 << 4,
  /* Only for a device that has the feature enabled. */
  WOAD_VULKAN_MEMORY_MODEL = 1 << 5,
  WOAD_NATIVE_DEMOTION = 1 << 6,
  WOAD_NATIVE_WORKGROUP_INIT = 1 << 7,
  WOAD_NATIVE_BUFFER_ROBUSTNESS = 1 << 8,
  WOAD_NATIVE_IMAGE_ROBUSTNESS = 1 << 9,
  /* An override that is given no value stays open, as a specialization constant. */
  WOAD_SPEC_CONSTANTS = 1 << 10,
  /* The source, lines, scopes and variables, under the name in `woad_check_options.file`. Not with WOAD_STRIP. */
  WOAD_DEBUG_INFO = 1 << 11,
  /* In MSL, each group is one argument buffer. */
  WOAD_ARGUMENT_BUFFERS = 1 << 12,
  /* In HLSL, a vertex shader has only the locations in `fragment_inputs`, which may be none. */
  WOAD_MATCH_FRAGMENT_INPUTS = 1 << 13,
  /* For WGSL; woad/wgsl.hpp says more. The last two need the first. */
  WOAD_MINIFY = 1 << 14,
  WOAD_RENAME_PUBLIC = 1 << 15,
  WOAD_KEEP_LAYOUTS = 1 << 16
};

typedef enum woad_glsl_version {
  WOAD_GLSL_310_ES = 0,
  WOAD_GLSL_460 = 1,
  WOAD_GLSL_VULKAN = 2,
  WOAD_GLSL_FORCE_32_BITS = 0x7FFFFFFF
} woad_glsl_version;

/* One of these can serve for all targets: each ignores the options that only others have. */
typedef struct woad_pipeline_options {
  size_t struct_size;
  const char* entry_point; /* NULL: all of them. */
  const woad_override* overrides;
  size_t override_count;
  const woad_remap* remaps;
  size_t remap_count;
  const woad_external_texture* external_textures;
  size_t external_texture_count;
  uint64_t flags;                  /* Of woad_flag. */
  uint32_t depth_range_offset;     /* With WOAD_CLAMP_DEPTH. */
  uint32_t spirv_version;          /* As in SPIR-V's header, from 0x10300 to 0x10600. 0 is 1.3. */
  const uint32_t* fragment_inputs; /* With WOAD_MATCH_FRAGMENT_INPUTS. */
  size_t fragment_input_count;
  uint32_t masked_samples; /* For MSL: the complement of the pipeline's sample mask. */
  woad_glsl_version glsl_version;
  const char* const* keep; /* With WOAD_MINIFY: declarations that stay as they are named. The list ends in NULL. */
} woad_pipeline_options;

/* Work. Each call gives a result to free, or NULL if memory ran out. The functions on results take that too. */

/* Sets `*module` to one to free, or to NULL on failure. `module` may be NULL. */
WOAD_API woad_result* woad_check(const char* source, size_t size, const woad_check_options* options,
                                 woad_module** module);
/* The same from the bytes of a SPIR-V binary, which need not be aligned. The module's source is the WGSL that the
 * binary becomes, which `woad_to_wgsl` gives. For WESL, see woad/project.h. */
WOAD_API woad_result* woad_lift_spirv(const void* binary, size_t size, const woad_check_options* options,
                                      woad_module** module);
/* The errors that creating the pipeline would give, without making its code. */
WOAD_API woad_result* woad_check_pipeline(const woad_module* module, const woad_pipeline_options* options);
/* `woad_result_data` gives the words. */
WOAD_API woad_result* woad_to_spirv(const woad_module* module, const woad_pipeline_options* options);
/* `woad_result_data` gives the code, and `woad_result_translation` what the host must know of it. A GLSL file has one
 * entry point, so the options must name it unless the module has no other. */
WOAD_API woad_result* woad_to_msl(const woad_module* module, const woad_pipeline_options* options);
WOAD_API woad_result* woad_to_hlsl(const woad_module* module, const woad_pipeline_options* options);
WOAD_API woad_result* woad_to_glsl(const woad_module* module, const woad_pipeline_options* options);
/* `woad_result_data` gives one module of plain WGSL, for a browser. */
WOAD_API woad_result* woad_to_wgsl(const woad_module* module, const woad_pipeline_options* options);
/* `woad_result_data` gives woad's own form of the pipeline, for people to read. Its syntax is not stable. */
WOAD_API woad_result* woad_to_ir(const woad_module* module, const woad_pipeline_options* options);

/* `woad_result_reflection` describes what `woad_to_spirv` makes with the same options. Overrides may lack values. */
WOAD_API woad_result* woad_reflect(const woad_module* module, const woad_pipeline_options* options);

typedef enum woad_format {
  WOAD_FORMAT_JSON = 0,
  WOAD_FORMAT_C = 1, /* These three are host structs. */
  WOAD_FORMAT_RUST = 2,
  WOAD_FORMAT_TYPESCRIPT = 3,
  WOAD_FORMAT_FORCE_32_BITS = 0x7FFFFFFF
} woad_format;

/* `woad_result_data` gives the reflection as text. */
WOAD_API woad_result* woad_reflect_as(const woad_module* module, woad_format format,
                                      const woad_pipeline_options* options);

typedef enum woad_language {
  WOAD_LANGUAGE_WGSL = 0,
  WOAD_LANGUAGE_WESL = 1,
  WOAD_LANGUAGE_FORCE_32_BITS = 0x7FFFFFFF
} woad_language;

typedef struct woad_format_options {
  size_t struct_size;
  const char* file; /* Only labels diagnostics. */
  woad_language language;
} woad_format_options;

/* `woad_result_data` gives the source, laid out in woad's one style. It fails only for a syntax error. */
WOAD_API woad_result* woad_format_source(const char* source, size_t size, const woad_format_options* options);

WOAD_API void woad_module_free(woad_module* module);
WOAD_API void woad_result_free(woad_result* result);

/* Such as "0.1.0". */
WOAD_API const char* woad_version(void);

/* Results. */

WOAD_API bool woad_result_ok(const woad_result* result);
/* NULL if there is no output. Words are aligned, and text has a zero byte after it. */
WOAD_API const void* woad_result_data(const woad_result* result);
WOAD_API size_t woad_result_size(const woad_result* result); /* In bytes. */
WOAD_API const woad_reflection* woad_result_reflection(const woad_result* result);
WOAD_API const woad_translation* woad_result_translation(const woad_result* result);

/* A name that the host uses, and that WOAD_RENAME_PUBLIC has changed. */
typedef struct woad_renamed_item {
  const char* kind; /* "entry_point", "override" or "binding". */
  const char* name;
  const char* new_name;
} woad_renamed_item;

WOAD_API size_t woad_result_renamed_count(const woad_result* result);
/* NULL past the last. */
WOAD_API const woad_renamed_item* woad_result_renamed(const woad_result* result, size_t index);

/* Diagnostics. */

typedef enum woad_style {
  WOAD_STYLE_TEXT = 0,
  WOAD_STYLE_COLOR = 1, /* With ANSI escapes. */
  WOAD_STYLE_JSON = 2,  /* One on each line. */
  WOAD_STYLE_FORCE_32_BITS = 0x7FFFFFFF
} woad_style;

/* All of them, rendered; "" if there are none. Never NULL. */
WOAD_API const char* woad_result_messages(const woad_result* result, woad_style style);
WOAD_API size_t woad_result_diagnostic_count(const woad_result* result);
/* NULL past the last. */
WOAD_API const woad_diagnostic* woad_result_diagnostic(const woad_result* result, size_t index);

typedef enum woad_severity {
  WOAD_SEVERITY_ERROR,
  WOAD_SEVERITY_WARNING,
  WOAD_SEVERITY_INFO,
  WOAD_SEVERITY_FORCE_32_BITS = 0x7FFFFFFF
} woad_severity;

typedef struct woad_position {
  uint32_t offset; /* In bytes, from 0. */
  uint32_t line;   /* From 1; 0 if the cause is not in the source. */
  uint32_t column; /* From 1, in code points. */
} woad_position;

typedef struct woad_location {
  const char* file;
  woad_position begin;
  woad_position end;
} woad_location;

typedef struct woad_note {
  woad_location location;
  const char* message;
  bool is_help; /* It says what to do. */
} woad_note;

typedef struct woad_fix {
  woad_location location;
  const char* message;
  const char* replacement;
  bool is_certain;
} woad_fix;

struct woad_diagnostic {
  woad_severity severity;
  const char* code; /* Stable, such as "unknown-member". */
  woad_location location;
  const char* message;
  const woad_note* const* notes;
  size_t note_count;
  const woad_fix* const* fixes;
  size_t fix_count;
};

#ifdef __cplusplus
}
#endif
