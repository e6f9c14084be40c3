#include "c/options.hpp"

namespace woad::c {
namespace {

std::string write(const Reflection& reflection, woad_format format) {
  switch (format) {
    case WOAD_FORMAT_JSON: return to_json(reflection);
    case WOAD_FORMAT_C: return host_structs(reflection, HostLanguage::kC);
    case WOAD_FORMAT_RUST: return host_structs(reflection, HostLanguage::kRust);
    case WOAD_FORMAT_TYPESCRIPT: return host_structs(reflection, HostLanguage::kTypeScript);
    default: throw BadArgument{"the format is none that this version of woad has"};
  }
}

}  // namespace
}  // namespace woad::c

woad_result* woad_reflect_as(const woad_module* module, woad_format format, const woad_pipeline_options* options) {
  return woad::c::make_result(module, options, [&](const woad::c::PipelineRequest& request, woad_result& result) {
    const auto reflection = woad::c::take(request.module.reflect(request.pipeline, request.spirv), result);
    if (reflection) result.text = woad::c::write(*reflection, format);
  });
}
