// Checking and compiling from C.
#include "c/options.hpp"

woad_result* woad_check(const char* source, size_t size, const woad_check_options* options, woad_module** module) {
  if (module != nullptr) *module = nullptr;
  return woad::c::make_result([&](woad_result& result) {
    const std::string_view text = woad::c::read_source(source, size);
    const woad::c::CheckRequest request = woad::c::read_options(options);
    woad::c::take_module(woad::Module::check(text, request.file, request.options), result, module);
  });
}

woad_result* woad_check_pipeline(const woad_module* module, const woad_pipeline_options* options) {
  return woad::c::make_result(module, options, [](const woad::c::PipelineRequest& request, woad_result& result) {
    woad::c::conclude(result, request.module.check_pipeline(request.pipeline));
  });
}

woad_result* woad_to_spirv(const woad_module* module, const woad_pipeline_options* options) {
  return woad::c::make_result(module, options, [](const woad::c::PipelineRequest& request, woad_result& result) {
    auto words = woad::c::take(request.module.to_spirv(request.pipeline, request.spirv), result);
    if (words) result.words = std::move(*words);
  });
}

void woad_module_free(woad_module* module) { delete module; }

// It is a view of a whole literal.
const char* woad_version() { return woad::version().data(); }
