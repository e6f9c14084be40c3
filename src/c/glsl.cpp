#include "c/translation.hpp"

namespace woad::c {
namespace {

GlslOptions read_glsl(const woad_pipeline_options& options) {
  static_assert(WOAD_GLSL_460 == int(GlslVersion::k460) && WOAD_GLSL_VULKAN == int(GlslVersion::kVulkan));
  if (options.glsl_version > WOAD_GLSL_VULKAN) {
    throw BadArgument{"`glsl_version` is none that this version of woad has"};
  }
  return {.version = static_cast<GlslVersion>(options.glsl_version),
          .point_size = (options.flags & WOAD_NO_POINT_SIZE) == 0};
}

}  // namespace
}  // namespace woad::c

woad_result* woad_to_glsl(const woad_module* module, const woad_pipeline_options* options) {
  return woad::c::make_result(module, options, [](const woad::c::PipelineRequest& request, woad_result& result) {
    woad::c::take_translation(request.module.to_glsl(request.pipeline, woad::c::read_glsl(request.given)), result);
  });
}
