// WGSL has no combined image-samplers, so the text of a lifted module cannot say which its bindings came from.
#pragma once

#include <cstdint>
#include <span>

namespace woad {
struct Reflection;
}

namespace woad::reflect {

struct SplitSampler {
  uint32_t group;
  uint32_t texture_binding;
  uint32_t sampler_binding;
};

// Fills in each `Binding::split_from`.
void mark_split_samplers(std::span<const SplitSampler> splits, Reflection& reflection);

}  // namespace woad::reflect
