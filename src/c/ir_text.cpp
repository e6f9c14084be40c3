#include "c/options.hpp"

woad_result* woad_to_ir(const woad_module* module, const woad_pipeline_options* options) {
  return woad::c::make_result(module, options, [](const woad::c::PipelineRequest& request, woad_result& result) {
    result.text = woad::c::take(request.module.lowered_ir(request.pipeline, request.spirv), result);
  });
}
