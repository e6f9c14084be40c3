#include "c/options.hpp"

#include <algorithm>
#include <cstring>
#include <span>

namespace woad::c {
namespace {

constexpr uint64_t kKnownFlags = (uint64_t{WOAD_KEEP_LAYOUTS} << 1) - 1;
constexpr size_t kLargestOptions = 4096;

Slot read_slot(woad_slot slot) { return {slot.group, slot.binding}; }

PipelineOptions read_pipeline(const woad_pipeline_options& options) {
  PipelineOptions pipeline = {.robustness = (options.flags & WOAD_NO_ROBUSTNESS) == 0,
                              .workgroup_init = (options.flags & WOAD_NO_WORKGROUP_INIT) == 0};
  if (options.entry_point != nullptr) pipeline.entry_point = options.entry_point;
  if ((options.flags & WOAD_CLAMP_DEPTH) != 0) {
    pipeline.depth_range_offset = options.depth_range_offset;
  } else if (options.depth_range_offset != 0) {
    throw BadArgument{"`depth_range_offset` needs the flag WOAD_CLAMP_DEPTH"};
  }
  for (const woad_override& item : items_of(options.overrides, options.override_count)) {
    pipeline.overrides.push_back({required(item.key, "the key of an override is NULL"), item.value});
  }
  for (const woad_remap& item : items_of(options.remaps, options.remap_count)) {
    pipeline.remaps.push_back({read_slot(item.from), read_slot(item.to)});
  }
  for (const woad_external_texture& item : items_of(options.external_textures, options.external_texture_count)) {
    pipeline.external_textures.push_back({read_slot(item.from), read_slot(item.plane1), read_slot(item.parameters)});
  }
  return pipeline;
}

SpirvOptions read_spirv(const woad_pipeline_options& options) {
  const auto has = [&](woad_flag flag) { return (options.flags & flag) != 0; };
  const uint32_t version = options.spirv_version == 0 ? 0x10300 : options.spirv_version;
  if ((version & 0xFF) != 0 || version < 0x10300 || version > 0x10600) {
    throw BadArgument{"`spirv_version` must be 0, or from 0x10300 to 0x10600"};
  }
  return {.version = static_cast<SpirvVersion>(version >> 8 & 0xFF),
          .strip = has(WOAD_STRIP),
          .point_size = !has(WOAD_NO_POINT_SIZE),
          .vulkan_memory_model = has(WOAD_VULKAN_MEMORY_MODEL),
          .native_demotion = has(WOAD_NATIVE_DEMOTION),
          .native_workgroup_init = has(WOAD_NATIVE_WORKGROUP_INIT),
          .native_buffer_robustness = has(WOAD_NATIVE_BUFFER_ROBUSTNESS),
          .native_image_robustness = has(WOAD_NATIVE_IMAGE_ROBUSTNESS),
          .spec_constants = has(WOAD_SPEC_CONSTANTS),
          .debug_info = has(WOAD_DEBUG_INFO)};
}

}  // namespace

// An older caller's struct is shorter, and the rest is zero. A newer one's is longer, and must not ask for anything
// there, since to ignore an option could be unsafe.
void copy_options(const void* given, size_t given_size, size_t first_size, void* copy, size_t size) {
  if (given_size < first_size || given_size > kLargestOptions) {
    throw BadArgument{"`struct_size` must be set to the `sizeof` of the options"};
  }
  const std::span bytes(static_cast<const char*>(given), given_size);
  const size_t known = std::min(given_size, size);
  if (std::ranges::any_of(bytes.subspan(known), [](char byte) { return byte != 0; })) {
    throw BadArgument{"the options set a field that this version of woad does not have"};
  }
  std::memcpy(copy, given, known);
}

std::string_view read_source(const char* source, size_t size) {
  if (source == nullptr && size != 0) throw BadArgument{"the source is NULL, but its size is not 0"};
  return {source, size};
}

std::optional<std::vector<std::string>> read_names(const char* const* names) {
  if (names == nullptr) return std::nullopt;
  std::vector<std::string> list;
  for (; *names != nullptr; ++names) list.emplace_back(*names);
  return list;
}

CheckRequest read_options(const woad_check_options* given, const char* unnamed) {
  const auto options = copy_of(given, offsetof(woad_check_options, language_features) + sizeof(void*));
  return {options.file != nullptr ? options.file : unnamed,
          {read_names(options.enables), read_names(options.language_features)}};
}

PipelineRequest read_options(const woad_module* module, const woad_pipeline_options* given) {
  required(module, "the module is NULL, as it is after `woad_check` has failed");
  const auto options = copy_of(given, offsetof(woad_pipeline_options, spirv_version) + sizeof(uint32_t));
  if ((options.flags & ~kKnownFlags) != 0) {
    throw BadArgument{"`flags` has a bit that this version of woad does not know"};
  }
  return {module->module, read_pipeline(options), read_spirv(options), options};
}

}  // namespace woad::c
