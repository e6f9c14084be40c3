// A pipeline in another shading language, and what its host must know. docs/targets.md describes it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "woad/options.hpp"

namespace woad {

enum class Stage : uint8_t { kVertex, kFragment, kCompute };

// Something that the host binds.
struct TargetResource {
  // "binding"; "plane1" or "parameters" of an external texture; "immediate"; "internal", for the internal values;
  // and in MSL "workgroup", for all workgroup variables, or "group", for an argument buffer.
  std::string role;
  std::string name;            // Of the WGSL variable, if there is one.
  std::optional<Slot> source;  // Its `@group` and `@binding`.
  std::string sampler;         // In OpenGL, the sampler that this texture is combined with, if any.
  std::optional<Slot> sampler_source;
  std::string target_name;
  std::string kind;  // Which of the target's tables it is in, such as "buffer" in MSL or "t" in HLSL.
  Slot slot;         // The index there. The group is a register space, a descriptor set or an argument buffer.
  uint32_t array_size = 1;
  uint32_t size = 0;  // In bytes, of workgroup memory in MSL.
};

// A `u32` that the host writes into the resource whose role is "internal".
struct InternalValue {
  std::string kind;      // Such as "buffer_size" or "first_vertex".
  std::string resource;  // The WGSL variable that it is about, if any.
  uint32_t offset = 0;   // In bytes.
};

// It lists what the code declares for this entry point, which may be less than the source reaches.
struct TargetEntryPoint {
  std::string name;
  std::string target_name;
  Stage stage = Stage::kCompute;
  std::array<uint32_t, 3> workgroup_size{};  // Of a compute shader.
  std::vector<TargetResource> resources;
  std::vector<InternalValue> internal_values;
  // Versions, extensions and compiler options, such as "GL_OES_sample_variables".
  std::vector<std::string> requirements;
};

struct Translation {
  std::string code;
  std::vector<TargetEntryPoint> entry_points;
};

}  // namespace woad
