#include "c/options.hpp"

namespace woad::c {
namespace {

WgslOptions read_wgsl(const woad_pipeline_options& options) {
  return {.minify = (options.flags & WOAD_MINIFY) != 0,
          .rename_public = (options.flags & WOAD_RENAME_PUBLIC) != 0,
          .keep_layouts = (options.flags & WOAD_KEEP_LAYOUTS) != 0,
          .keep = read_names(options.keep).value_or(std::vector<std::string>())};
}

woad_renamed_item convert_renamed(const RenamedItem& item) {
  return {item.kind.c_str(), item.name.c_str(), item.new_name.c_str()};
}

}  // namespace
}  // namespace woad::c

woad_result* woad_to_wgsl(const woad_module* module, const woad_pipeline_options* options) {
  return woad::c::make_result(module, options, [](const woad::c::PipelineRequest& request, woad_result& result) {
    auto wgsl = woad::c::take(request.module.to_wgsl(request.pipeline, woad::c::read_wgsl(request.given)), result);
    if (!wgsl) return;
    result.text = std::move(wgsl->code);
    result.renamed = std::move(wgsl->renamed);
    result.c_renamed = result.arena.values(result.renamed, woad::c::convert_renamed);
  });
}

size_t woad_result_renamed_count(const woad_result* result) { return result != nullptr ? result->renamed.size() : 0; }

const woad_renamed_item* woad_result_renamed(const woad_result* result, size_t index) {
  return index < woad_result_renamed_count(result) ? &result->c_renamed[index] : nullptr;
}
