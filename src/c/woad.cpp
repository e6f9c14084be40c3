// Checking and compiling from C.
#include "c/options.hpp"

namespace woad::c {
namespace {

template <typename T>
std::optional<T> take(Result<T> from, woad_result& result) {
  conclude(result, std::move(from.diagnostics));
  return std::move(from.value);
}

// The reflection, as host structs or else as JSON.
void describe(const PipelineRequest& request, std::optional<HostLanguage> language, woad_result& result) {
  const auto reflection = take(request.module.reflect(request.pipeline, request.spirv), result);
  if (reflection) result.text = language ? host_structs(*reflection, *language) : to_json(*reflection);
}

void compile(const PipelineRequest& request, woad_format format, woad_result& result) {
  const auto& [module, pipeline, spirv] = request;
  switch (format) {
    case WOAD_FORMAT_NONE: return conclude(result, module.check_pipeline(pipeline));
    case WOAD_FORMAT_SPIRV:
      if (auto words = take(module.to_spirv(pipeline, spirv), result)) result.words = std::move(*words);
      return;
    case WOAD_FORMAT_IR: result.text = take(module.lowered_ir(pipeline, spirv), result); return;
    case WOAD_FORMAT_JSON: return describe(request, std::nullopt, result);
    case WOAD_FORMAT_C: return describe(request, HostLanguage::kC, result);
    case WOAD_FORMAT_RUST: return describe(request, HostLanguage::kRust, result);
    case WOAD_FORMAT_TYPESCRIPT: return describe(request, HostLanguage::kTypeScript, result);
    default: throw BadArgument{"the format is none that this version of woad has"};
  }
}

}  // namespace
}  // namespace woad::c

woad_result* woad_check(const char* source, size_t size, const woad_check_options* options, woad_module** module) {
  if (module != nullptr) *module = nullptr;
  return woad::c::make_result([&](woad_result& result) {
    if (source == nullptr && size != 0) throw woad::c::BadArgument{"the source is NULL, but its size is not 0"};
    const woad::c::CheckRequest request = woad::c::read_options(options);
    auto checked = woad::c::take(woad::Module::check({source, size}, request.file, request.options), result);
    if (checked && module != nullptr) *module = new woad_module{std::move(*checked)};
  });
}

woad_result* woad_compile(const woad_module* module, woad_format format, const woad_pipeline_options* options) {
  return woad::c::make_result(
      [&](woad_result& result) { woad::c::compile(woad::c::read_options(module, options), format, result); });
}

void woad_module_free(woad_module* module) { delete module; }

// It is a view of a whole literal.
const char* woad_version() { return woad::version().data(); }
