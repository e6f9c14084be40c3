// C's options as C++'s. These throw BadArgument.
#pragma once

#include <span>

#include "c/result.hpp"

namespace woad::c {

void copy_options(const void* given, size_t given_size, size_t first_size, void* copy, size_t size);

// The options at this version's size. `first_size` is that of the first version that had them.
template <typename Options>
Options copy_of(const Options* given, size_t first_size) {
  Options options{};
  if (given != nullptr) copy_options(given, given->struct_size, first_size, &options, sizeof options);
  return options;
}

template <typename T>
T* required(T* pointer, const char* message) {
  if (pointer == nullptr) throw BadArgument{message};
  return pointer;
}

std::string_view read_source(const char* source, size_t size);
// From a list that ends in NULL.
std::optional<std::vector<std::string>> read_names(const char* const* names);

struct CheckRequest {
  std::string_view file;
  CheckOptions options;
};
CheckRequest read_options(const woad_check_options* given, const char* unnamed = "shader.wgsl");

struct PipelineRequest {
  const Module& module;
  PipelineOptions pipeline;
  SpirvOptions spirv;
  woad_pipeline_options given;  // At this version's size. The other targets read theirs from it.
};
PipelineRequest read_options(const woad_module* module, const woad_pipeline_options* given);

template <typename T>
std::span<const T> items_of(const T* items, size_t count) {
  if (items == nullptr && count != 0) throw BadArgument{"a list in the options is NULL, but its count is not 0"};
  return {items, count};
}

// `work` takes the request and the result.
template <typename Work>
woad_result* make_result(const woad_module* module, const woad_pipeline_options* options, Work work) noexcept {
  return make_result([&](woad_result& result) { work(read_options(module, options), result); });
}

}  // namespace woad::c
