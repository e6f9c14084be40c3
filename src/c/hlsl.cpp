#include "c/translation.hpp"

namespace woad::c {
namespace {

HlslOptions read_hlsl(const woad_pipeline_options& options) {
  const std::span inputs = items_of(options.fragment_inputs, options.fragment_input_count);
  if ((options.flags & WOAD_MATCH_FRAGMENT_INPUTS) != 0) return {std::vector(inputs.begin(), inputs.end())};
  if (!inputs.empty()) throw BadArgument{"`fragment_inputs` needs the flag WOAD_MATCH_FRAGMENT_INPUTS"};
  return {};
}

}  // namespace
}  // namespace woad::c

woad_result* woad_to_hlsl(const woad_module* module, const woad_pipeline_options* options) {
  return woad::c::make_result(module, options, [](const woad::c::PipelineRequest& request, woad_result& result) {
    woad::c::take_translation(request.module.to_hlsl(request.pipeline, woad::c::read_hlsl(request.given)), result);
  });
}
