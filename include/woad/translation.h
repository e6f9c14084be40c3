/* woad/translation.hpp for C99, field for field: see there, and docs/targets.md. `woad_result_data` gives the code.
 *
 * Lists of structs hold pointers, so that a later version can add fields. A string that does not apply is "". */
#pragma once

#include "woad/reflection.h"

typedef struct woad_target_resource {
  const char* role;
  const char* name;
  const woad_slot* source; /* May be NULL. */
  const char* sampler;
  const woad_slot* sampler_source; /* May be NULL. */
  const char* target_name;
  const char* kind;
  woad_slot slot;
  uint32_t array_size;
  uint32_t size;
} woad_target_resource;

typedef struct woad_internal_value {
  const char* kind;
  const char* resource;
  uint32_t offset;
} woad_internal_value;

typedef struct woad_target_entry_point {
  const char* name;
  const char* target_name;
  woad_stage stage;
  uint32_t workgroup_size[3];
  const woad_target_resource* const* resources;
  size_t resource_count;
  const woad_internal_value* const* internal_values;
  size_t internal_value_count;
  woad_strings requirements;
} woad_target_entry_point;

struct woad_translation {
  const woad_target_entry_point* const* entry_points;
  size_t entry_point_count;
};
