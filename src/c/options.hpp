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

}  // namespace woad::c
