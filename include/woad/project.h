/* woad/project.hpp for C99: shaders in WESL, which adds imports and conditions to WGSL.
 *
 * A module is named by a package and a path, which is that of its file without the extension: `lights::point::shadow`
 * is "lights" and "point/shadow". The package's own module has the path "package". */
#pragma once

#include "woad/woad.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct woad_project woad_project;
typedef struct woad_reply woad_reply;

/* The host's files. woad opens none itself. A project makes one call at a time, and remembers each answer. A function
 * answers through `reply` before it returns, and must not use the project. No answer means that there is none. */
typedef struct woad_files {
  size_t struct_size;
  void* context; /* For the functions, which may be called until the project is freed. */
  /* But for those of a root, each part of `path` is an identifier, so it is never "..". May be NULL. */
  void (*read)(void* context, const char* package, const char* path, woad_reply* reply);
  /* What code in the package `from` means by `name`. NULL: each name is that of a package. */
  void (*find_package)(void* context, const char* from, const char* name, woad_reply* reply);
} woad_files;

/* These copy what they are given. The first two answer `read`, and the last `find_package`. */

/* `name` is what diagnostics, debug information and `woad_result_file` call it. */
WOAD_API void woad_reply_file(woad_reply* reply, const char* name, const char* text, size_t size);
/* A note for the error, such as "there is no `a/b.wesl` or `a/b.wgsl`". */
WOAD_API void woad_reply_why_not(woad_reply* reply, const char* note);
/* One package has one `name`, whatever its users call it. */
WOAD_API void woad_reply_package(woad_reply* reply, const char* name);

typedef struct woad_feature {
  const char* name;
  bool is_enabled;
} woad_feature;

/* Any module reads it as `constants::NAME`. */
typedef struct woad_host_constant {
  const char* name;
  const char* value; /* One WGSL expression, such as "4u" or "vec2(1.0, 0.5)". */
} woad_host_constant;

/* What it means to test a feature that is not listed. */
typedef enum woad_other_features {
  WOAD_OTHER_FEATURES_ERROR = 0,
  WOAD_OTHER_FEATURES_DISABLED = 1,
  WOAD_OTHER_FEATURES_ENABLED = 2,
  WOAD_OTHER_FEATURES_FORCE_32_BITS = 0x7FFFFFFF
} woad_other_features;

/* Of two features or constants with one name, the last holds. */
typedef struct woad_link_options {
  size_t struct_size;
  const woad_feature* features;
  size_t feature_count;
  woad_other_features other_features;
  /* WESL's rules of visibility hold for all modules, and not only for those that say `public` or `private`. */
  bool strict_visibility;
  const woad_host_constant* constants;
  size_t constant_count;
} woad_link_options;

/* A project parses each file once, for any number of roots and sets of features. Any thread may call any of these. */

/* Sets `*project` to one to free, or to NULL on failure. Without `files`, it has only the modules that are set. */
WOAD_API woad_result* woad_project_create(const woad_files* files, woad_project** project);
/* Gives a whole module, in place of what the files or an earlier call gave. */
WOAD_API woad_result* woad_project_set(woad_project* project, const char* package, const char* path, const char* name,
                                       const char* text, size_t size);
/* Drops what is known of a module, so that the files are asked again. */
WOAD_API woad_result* woad_project_forget(woad_project* project, const char* package, const char* path);

/* Links a root with what it uses, and checks the result. `module` is as for `woad_check`, and may outlive the project.
 * The files have their own names, so `options->file` is not used. */
WOAD_API woad_result* woad_project_check(const woad_project* project, const char* package, const char* path,
                                         const woad_link_options* link, const woad_check_options* options,
                                         woad_module** module);
/* Only links. `woad_result_data` gives plain WGSL that has not been checked. */
WOAD_API woad_result* woad_project_link(const woad_project* project, const char* package, const char* path,
                                        const woad_link_options* link);

WOAD_API void woad_project_free(woad_project* project);

/* The names of all the files that checking or linking needed, the root's first; also after an error. */
WOAD_API size_t woad_result_file_count(const woad_result* result);
/* NULL past the last. */
WOAD_API const char* woad_result_file(const woad_result* result, size_t index);

#ifdef __cplusplus
}
#endif
