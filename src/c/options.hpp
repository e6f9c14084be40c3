// C's options as C++'s. These throw BadArgument.
#pragma once

#include <span>

#include "c/result.hpp"

namespace woad::c {

struct CheckRequest {
  std::string_view file;
  CheckOptions options;
};
CheckRequest read_options(const woad_check_options* given);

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
