// The JavaScript reads and writes the structs of C as 32-bit words. This holds them to the order that it assumes.
#include "woad/project.h"
#include "woad/translation.h"

#ifdef __wasm32__

#define WOAD_WORD(type, field, index) static_assert(offsetof(type, field) == (index) * sizeof(uint32_t))

// src/arguments.ts
WOAD_WORD(woad_check_options, file, 1);
WOAD_WORD(woad_check_options, enables, 2);
WOAD_WORD(woad_check_options, language_features, 3);
WOAD_WORD(woad_pipeline_options, entry_point, 1);
WOAD_WORD(woad_pipeline_options, overrides, 2);
WOAD_WORD(woad_pipeline_options, remaps, 4);
WOAD_WORD(woad_pipeline_options, external_textures, 6);
WOAD_WORD(woad_pipeline_options, flags, 8);
WOAD_WORD(woad_pipeline_options, depth_range_offset, 10);
WOAD_WORD(woad_pipeline_options, spirv_version, 11);
WOAD_WORD(woad_pipeline_options, fragment_inputs, 12);
WOAD_WORD(woad_pipeline_options, masked_samples, 14);
WOAD_WORD(woad_pipeline_options, glsl_version, 15);
WOAD_WORD(woad_pipeline_options, keep, 16);
WOAD_WORD(woad_override, value, 2);
static_assert(sizeof(woad_override) == 16 && sizeof(woad_remap) == 16 && sizeof(woad_external_texture) == 24);

// src/format.ts
WOAD_WORD(woad_format_options, file, 1);
WOAD_WORD(woad_format_options, language, 2);

// src/project.ts
WOAD_WORD(woad_link_options, features, 1);
WOAD_WORD(woad_link_options, other_features, 3);
WOAD_WORD(woad_link_options, strict_visibility, 4);
WOAD_WORD(woad_link_options, constants, 5);
WOAD_WORD(woad_feature, is_enabled, 1);
WOAD_WORD(woad_host_constant, value, 1);
static_assert(sizeof(woad_feature) == 8 && sizeof(woad_host_constant) == 8);

// src/wgsl.ts
WOAD_WORD(woad_renamed_item, name, 1);
WOAD_WORD(woad_renamed_item, new_name, 2);

// src/diagnostics.ts
WOAD_WORD(woad_position, line, 1);
WOAD_WORD(woad_position, column, 2);
WOAD_WORD(woad_location, begin, 1);
WOAD_WORD(woad_location, end, 4);
WOAD_WORD(woad_note, message, 7);
WOAD_WORD(woad_note, is_help, 8);
WOAD_WORD(woad_fix, message, 7);
WOAD_WORD(woad_fix, replacement, 8);
WOAD_WORD(woad_fix, is_certain, 9);
WOAD_WORD(woad_diagnostic, code, 1);
WOAD_WORD(woad_diagnostic, location, 2);
WOAD_WORD(woad_diagnostic, message, 9);
WOAD_WORD(woad_diagnostic, notes, 10);
WOAD_WORD(woad_diagnostic, fixes, 12);

// src/translation.ts
WOAD_WORD(woad_target_resource, name, 1);
WOAD_WORD(woad_target_resource, source, 2);
WOAD_WORD(woad_target_resource, sampler, 3);
WOAD_WORD(woad_target_resource, sampler_source, 4);
WOAD_WORD(woad_target_resource, target_name, 5);
WOAD_WORD(woad_target_resource, kind, 6);
WOAD_WORD(woad_target_resource, slot, 7);
WOAD_WORD(woad_target_resource, array_size, 9);
WOAD_WORD(woad_target_resource, size, 10);
WOAD_WORD(woad_internal_value, resource, 1);
WOAD_WORD(woad_internal_value, offset, 2);
WOAD_WORD(woad_target_entry_point, target_name, 1);
WOAD_WORD(woad_target_entry_point, stage, 2);
WOAD_WORD(woad_target_entry_point, workgroup_size, 3);
WOAD_WORD(woad_target_entry_point, resources, 6);
WOAD_WORD(woad_target_entry_point, internal_values, 8);
WOAD_WORD(woad_target_entry_point, requirements, 10);

#endif
