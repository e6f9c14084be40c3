/* woad/reflection.hpp for C99, field for field: see there, and docs/reflection.md.
 *
 * Lists of structs hold pointers, so that a later version can add fields. A string that does not apply is "". */
#pragma once

#include "woad/woad.h"

/* In place of an index, location or id that is absent. */
#define WOAD_NONE UINT32_MAX

typedef struct woad_strings {
  const char* const* items;
  size_t count;
} woad_strings;

/* Each is a bit of `visibility`, and has the value of WebGPU's GPUShaderStage. */
typedef enum woad_stage {
  WOAD_STAGE_VERTEX = 1,
  WOAD_STAGE_FRAGMENT = 2,
  WOAD_STAGE_COMPUTE = 4,
  WOAD_STAGE_FORCE_32_BITS = 0x7FFFFFFF
} woad_stage;

/* A scalar, in both forms. A bool is 0 or 1, and `integer` is 0 for a float. */
typedef struct woad_number {
  int64_t integer;
  double real;
} woad_number;

typedef struct woad_type woad_type;

typedef struct woad_member {
  const char* name;
  const woad_type* type;
  uint32_t offset;
  uint32_t size;
  uint32_t align;
} woad_member;

typedef enum woad_type_kind {
  WOAD_TYPE_SCALAR,
  WOAD_TYPE_VECTOR,
  WOAD_TYPE_MATRIX,
  WOAD_TYPE_ATOMIC,
  WOAD_TYPE_ARRAY,
  WOAD_TYPE_STRUCT,
  WOAD_TYPE_BUFFER,
  WOAD_TYPE_POINTER,
  WOAD_TYPE_SAMPLER,
  WOAD_TYPE_TEXTURE,
  WOAD_TYPE_BINDING_ARRAY,
  WOAD_TYPE_SUBGROUP_MATRIX,
  WOAD_TYPE_FORCE_32_BITS = 0x7FFFFFFF
} woad_type_kind;

struct woad_type {
  woad_type_kind kind;
  const char* name;
  const woad_type* element; /* May be NULL. */
  uint32_t count;
  uint32_t size;
  uint32_t align;
  uint32_t stride;
  bool is_runtime_sized;
  bool is_host_shareable;
  const woad_member* const* members;
  size_t member_count;
  uint32_t line;
  const char* file;
};

typedef enum woad_binding_kind {
  WOAD_BINDING_UNIFORM_BUFFER,
  WOAD_BINDING_STORAGE_BUFFER,
  WOAD_BINDING_READ_ONLY_STORAGE_BUFFER,
  WOAD_BINDING_SAMPLER,
  WOAD_BINDING_COMPARISON_SAMPLER,
  WOAD_BINDING_TEXTURE,
  WOAD_BINDING_STORAGE_TEXTURE,
  WOAD_BINDING_EXTERNAL_TEXTURE,
  WOAD_BINDING_TEXEL_BUFFER,
  WOAD_BINDING_FORCE_32_BITS = 0x7FFFFFFF
} woad_binding_kind;

typedef struct woad_binding {
  const char* name;
  uint32_t line;
  const woad_type* type;
  woad_binding_kind kind;
  woad_slot slot;           /* In the source. */
  const woad_slot* targets; /* In the output: where the host binds it. */
  size_t target_count;
  uint32_t visibility; /* Of woad_stage. */
  uint32_t min_size;
  const char* sample_type;
  const char* view_dimension;
  bool is_multisampled;
  const char* access;
  const char* format;
  woad_strings texture_functions;
  uint32_t array_size;
  const woad_slot* split_from; /* May be NULL. */
  const char* file;
} woad_binding;

typedef struct woad_texture_sampler_pair {
  const woad_binding* texture;
  const woad_binding* sampler;
} woad_texture_sampler_pair;

typedef struct woad_variable {
  const char* name;
  const woad_type* type;
  const char* builtin;
  uint32_t location; /* These two may be WOAD_NONE. So may a real location: go by `builtin`. */
  uint32_t blend_src;
  const char* interpolation;
  const char* sampling;
  bool is_invariant;
} woad_variable;

typedef struct woad_override_declaration {
  const char* name;
  uint32_t line;
  const woad_type* type;
  uint32_t id; /* May be WOAD_NONE. */
  bool has_default;
  bool has_value;
  woad_number value;
  uint32_t spec_id;
  const char* file;
} woad_override_declaration;

typedef struct woad_subgroup_matrix_config {
  const char* component_type;
  const char* result_component_type;
  uint32_t m;
  uint32_t n;
  uint32_t k;
} woad_subgroup_matrix_config;

typedef struct woad_declaration {
  const char* name;
  uint32_t line;
  const woad_type* type;
  const char* file;
} woad_declaration;

typedef struct woad_entry_point {
  const char* name;
  uint32_t line;
  woad_stage stage;
  uint32_t workgroup_size[3]; /* Zeros if absent. */
  bool has_workgroup_memory;
  uint64_t workgroup_memory;
  uint32_t subgroup_size; /* 0 if absent. */
  const woad_variable* const* inputs;
  size_t input_count;
  const woad_variable* const* outputs;
  size_t output_count;
  const woad_override_declaration* const* overrides;
  size_t override_count;
  const woad_binding* const* bindings;
  size_t binding_count;
  const woad_texture_sampler_pair* const* texture_sampler_pairs;
  size_t texture_sampler_pair_count;
  const woad_declaration* immediate; /* May be NULL. */
  uint32_t immediate_size;
  woad_strings builtin_functions;
  woad_strings vulkan_features;
  const woad_subgroup_matrix_config* const* subgroup_matrix_configs;
  size_t subgroup_matrix_config_count;
  const char* file;
} woad_entry_point;

typedef struct woad_constant {
  const char* name;
  uint32_t line;
  const woad_type* type;
  const woad_number* scalars;
  size_t scalar_count;
  const char* file;
} woad_constant;

typedef struct woad_parameter {
  const char* name;
  const woad_type* type;
} woad_parameter;

typedef struct woad_function {
  const char* name;
  uint32_t line;
  const woad_parameter* const* parameters;
  size_t parameter_count;
  const woad_type* result; /* May be NULL. */
  /* Indices in the reflection's `functions`, `bindings` and `overrides`. */
  const uint32_t* calls;
  size_t call_count;
  const uint32_t* bindings;
  size_t binding_count;
  const uint32_t* overrides;
  size_t override_count;
  bool is_used;
  const char* file;
} woad_function;

struct woad_reflection {
  const woad_entry_point* const* entry_points;
  size_t entry_point_count;
  const woad_binding* const* bindings;
  size_t binding_count;
  const woad_override_declaration* const* overrides;
  size_t override_count;
  const woad_declaration* const* immediates;
  size_t immediate_count;
  const woad_constant* const* constants;
  size_t constant_count;
  const woad_declaration* const* aliases;
  size_t alias_count;
  const woad_function* const* functions;
  size_t function_count;
  const woad_type* const* types;
  size_t type_count;
  woad_strings enables;
  woad_strings requirements;
};
