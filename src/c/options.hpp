// C's options as C++'s. These throw BadArgument.
#pragma once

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
};
PipelineRequest read_options(const woad_module* module, const woad_pipeline_options* given);

// `work` takes the request and the result.
template <typename Work>
woad_result* make_result(const woad_module* module, const woad_pipeline_options* options, Work work) noexcept {
  return make_result([&](woad_result& result) { work(read_options(module, options), result); });
}

}  // namespace woad::c
