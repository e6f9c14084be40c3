#include "c/translation.hpp"

namespace woad::c {
namespace {

MslOptions read_msl(const woad_pipeline_options& options) {
  return {.argument_buffers = (options.flags & WOAD_ARGUMENT_BUFFERS) != 0,
          .point_size = (options.flags & WOAD_NO_POINT_SIZE) == 0,
          .sample_mask = ~options.masked_samples};
}

}  // namespace
}  // namespace woad::c

woad_result* woad_to_msl(const woad_module* module, const woad_pipeline_options* options) {
  return woad::c::make_result(module, options, [](const woad::c::PipelineRequest& request, woad_result& result) {
    woad::c::take_translation(request.module.to_msl(request.pipeline, woad::c::read_msl(request.given)), result);
  });
}
